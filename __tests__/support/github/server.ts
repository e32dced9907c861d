import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { refusal } from "./replies.ts";

/** Serves on loopback until the test ends. If `answer` throws, the test fails, even when the client carries on. */
export async function listen(answer) {
  const mistakes = [];
  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, url), body: await buffer(incoming) };
    const reply = await answer(request).catch((error) => {
      mistakes.push(`${method} ${incoming.url}: ${error.message}`);
      return refusal(400, error.message);
    });
    // A reply that is lost on its way.
    if (!reply) return void response.destroy();
    response.writeHead(reply.status, reply.headers?.["Content-Type"] ? reply.headers : jsonHeaders(reply));
    response.end(Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body));
  });
  // An analysis in the test's process holds up this timer, which would then close a connection as it is reused.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (mistakes.length > 0) throw new Error(`The fake server rejected:\n${mistakes.join("\n")}`);
  });
  return url;
}

function jsonHeaders({ headers }) {
  return { "Content-Type": "application/json; charset=utf-8", ...headers };
}
