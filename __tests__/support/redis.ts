// A real Redis on loopback, for one test's own use.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { scratchDir } from "./repository.ts";

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** `admin` holds its commands until the server is up. */
export function startRedis(settings) {
  const all = { bind: "127.0.0.1", save: "", requirepass: "a-password", ...settings };
  const args = Object.entries(all).flatMap(([key, value]) => [`--${key}`, value]);
  const server = spawn("redis-server", args, { cwd: scratchDir(), stdio: "ignore" });
  const url = `redis://:a-password@127.0.0.1:${settings.port}`;
  const admin = new Redis(url).on("error", () => {});
  const stop = () => {
    admin.disconnect();
    server.kill();
  };
  return { url, admin, stop };
}
