// Starts the bundled app and signs webhooks for it. The app's tests use this too.
import { spawn } from "node:child_process";
import { createHmac, generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

export const WEBHOOK_SECRET = "a-secret-for-loopback";
export const PRIVATE_KEY = generateKeyPairSync("rsa", { modulusLength: 2048 })
  .privateKey.export({ type: "pkcs1", format: "pem" })
  .toString();

export const ABOUT = {
  installation: { id: 100 },
  repository: { id: 500, name: "shop", owner: { login: "acme" } },
};
export const pushTo = (number: number) => ({ ...ABOUT, action: "synchronize", pull_request: { number } });

export async function until<T>(look: () => T | Promise<T>, mostMs = 50_000): Promise<NonNullable<T>> {
  for (const end = Date.now() + mostMs; Date.now() < end; await pause(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${look}`);
}

export type App = Awaited<ReturnType<typeof startApp>>;

/** `dir` is its working and data folder. */
export async function startApp(cli: string, dir: string, apiUrl: string, env: object = {}, args: string[] = []) {
  const settings = { APP_ID: "1", PRIVATE_KEY, WEBHOOK_SECRET, HOST: "127.0.0.1", PORT: "0", DIFFHALO_DATA_DIR: dir };
  const child = spawn(process.execPath, [cli, "serve", ...args], {
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: dir, GITHUB_API_URL: apiUrl, ...settings, ...env },
  });
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", (line) => lines.push(line));
  const closed = once(child, "close").then(([status]) => status as number | null);
  const logged = (message: string): Record<string, string>[] =>
    lines.filter((line) => line.includes(`"msg":"${message}"`)).map((line) => JSON.parse(line));
  const started = await Promise.race([until(() => logged("listening")[0] ?? child.stderr.closed), closed]);
  if (typeof started !== "object" || !started) throw new Error(`exit ${await closed}: ${lines.join("\n")}`);
  const url = `http://127.0.0.1:${started.port}`;

  return {
    url,
    lines,
    logged,
    /** Gives the exit status. */
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return closed;
    },
    /** Gives the HTTP status. */
    async deliver(event: string, payload: object, id: string = randomUUID(), secret = WEBHOOK_SECRET) {
      const body = JSON.stringify(payload);
      const headers = {
        "content-type": "application/json",
        "x-github-event": event,
        "x-github-delivery": id,
        "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
      };
      const response = await fetch(`${url}/api/github/webhooks`, { method: "POST", headers, body });
      await response.text();
      return response.status;
    },
  };
}
