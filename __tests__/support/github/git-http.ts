import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { gitAccount } from "./accounts.ts";
import { hasLoose } from "./objects.ts";

const SETTINGS = ["-c", "uploadpack.allowFilter=true", "-c", "uploadpack.allowAnySHA1InWant=true"];
const replies = new Map();

/** Answers one request of git's smart HTTP protocol, version 2, with what the real `git upload-pack` says. */
export async function serveGit(origin, service, { headers, body }, admits = gitAccount) {
  if (!admits(headers.authorization)) {
    return { status: 401, headers: { "www-authenticate": 'Basic realm="GitHub"' }, body: Buffer.alloc(0) };
  }
  if (headers["git-protocol"] !== "version=2") throw new Error("not version 2 of git's protocol");
  const isGreeting = service === "/info/refs";
  const input = headers["content-encoding"] === "gzip" ? gunzipSync(body) : body;
  const key = isGreeting ? readFileSync(join(origin.dir, ".git/config"), "utf8") : keyOfFetch(origin, String(input));
  const reply = replies.get(key) ?? uploadPack(origin, isGreeting ? ["--advertise-refs"] : [], input);
  if (key) replies.set(key, reply);
  const type = `application/x-git-upload-pack-${isGreeting ? "advertisement" : "result"}`;
  return { status: 200, headers: { "Content-Type": type }, body: await reply };
}

/** A fetch names objects by id alone, so every repository that has them answers it alike. */
function keyOfFetch(origin, request) {
  const ids = [...request.matchAll(/(?:want|have|shallow) ([\da-f]{40,})/g)];
  return request.includes("command=fetch") && ids.every(([, id]) => hasLoose(origin, id)) ? request : undefined;
}

function uploadPack({ dir }, flags, input) {
  const git = spawn("git", [...SETTINGS, "upload-pack", "--stateless-rpc", ...flags, join(dir, ".git")], {
    stdio: ["pipe", "pipe", "ignore"],
    env: { PATH: process.env.PATH, GIT_PROTOCOL: "version=2" },
  });
  // Git reads no input for a greeting, and may be gone before it is closed.
  git.stdin.on("error", () => {}).end(input);
  return buffer(git.stdout);
}
