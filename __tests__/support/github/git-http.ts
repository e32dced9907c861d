import { spawn } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { gitAccount } from "./accounts.ts";

/** Answers one request of git's smart HTTP protocol, by running the real CGI program on `gitDir`. */
export async function serveGit(gitDir, service, { method, url, headers, body }) {
  if (!gitAccount(headers.authorization)) {
    return { status: 401, headers: { "www-authenticate": 'Basic realm="GitHub"' }, body: Buffer.alloc(0) };
  }
  const backend = spawn("git", ["http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: gitDir,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_CONFIG_PARAMETERS: "'uploadpack.allowFilter=true' 'uploadpack.allowAnySHA1InWant=true'",
      GIT_PROTOCOL: headers["git-protocol"],
      PATH_INFO: service,
      REQUEST_METHOD: method,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers["content-type"],
      HTTP_CONTENT_ENCODING: headers["content-encoding"],
    },
  });
  // The backend reads no input for a GET, and may be gone before it is closed.
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  const split = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, split).toString().split("\r\n");
  const { Status = "200", ...replyHeaders } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return { status: Number.parseInt(Status, 10), headers: replyHeaders, body: output.subarray(split + 4) };
}
