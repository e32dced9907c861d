// Preloaded into what is installed. It notes each connection, and lets none leave loopback.
const { appendFileSync } = require("node:fs");
const { Socket } = require("node:net");

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [target] = args.flat();
  const { host, port } = typeof target === "object" ? target : { port: target, host: args[1] };
  appendFileSync(process.env.DIFFHALO_TEST_CONNECTIONS, `${host}:${port}\n`);
  if (host !== "127.0.0.1") throw new Error(`an installed diffhalo connected to ${host}`);
  return connect.apply(this, args);
};
