import { spawn } from "node:child_process";

/** Just enough of the Language Server Protocol to ask questions, one at a time. */
export function startLanguageServer(script: string, cwd: string) {
  const child = spawn(process.execPath, [script, "--stdio"], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  let waiting: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  let pending = Buffer.alloc(0);
  let lastId = 0;
  const send = (message: object) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  child.on("exit", (code) => waiting?.reject(new Error(`the language server exited with ${code}`)));
  child.stdout.on("data", (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    for (let gap = pending.indexOf("\r\n\r\n"); gap >= 0; gap = pending.indexOf("\r\n\r\n")) {
      const end = gap + 4 + Number(/Content-Length: (\d+)/.exec(pending.toString("latin1", 0, gap))?.[1]);
      if (pending.length < end) return;
      const { id, method, result, error } = JSON.parse(pending.toString("utf8", gap + 4, end));
      pending = pending.subarray(end);
      if (id === undefined) continue;
      if (method) send({ id, result: null });
      else if (error) waiting?.reject(new Error(error.message));
      else waiting?.resolve(result);
    }
  });
  return {
    tell: (method: string, params: object) => send({ method, params }),
    ask: (method: string, params: object) =>
      new Promise<unknown>((resolve, reject) => {
        waiting = { resolve, reject };
        send({ id: ++lastId, method, params });
      }),
    stop: () => child.kill(),
  };
}
