// As much of GitHub as the load benchmark needs. It never blocks, since the same process times the webhooks.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { git, gitLines } from "./git.ts";

const BOT = { login: "diffhalo[bot]", type: "Bot" };
/** These changes raise no lead, and each is to get a comment. */
const CONFIG = { type: "file", encoding: "base64", content: btoa("comment-on: changes\n") };

const file = (path: string, text: string) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`;
const commit = (ref: string) => `commit ${ref}\ncommitter load <load@example.invalid> 0 +0000\ndata 0\n`;
const price = (n: number, version: number) =>
  file(`src/price${n}.ts`, `export function price${n}(amount: number) {\n  return amount + ${version};\n}\n`);
const caller = (n: number) =>
  file(`src/cart${n}.ts`, `import { price${n} } from "./price${n}";\nexport const cart${n} = () => price${n}(1);\n`);

/** Makes every commit beforehand, and gives each pull request's heads, oldest first. */
function createOrigin(dir: string, pulls: number, pushes: number) {
  const numbers = Array.from({ length: pulls }, (_, index) => index + 1);
  const history = (n: number) =>
    Array.from({ length: pushes }, (_, index) => {
      const parent = index === 0 ? "from refs/heads/main\n" : "";
      return commit(`refs/pull/${n}/head`) + parent + price(n, index + 1);
    });
  const main = [commit("refs/heads/main"), ...numbers.map((n) => price(n, 0) + caller(n))];
  git(dir, ["init", "--quiet", "--bare", "--initial-branch=main"]);
  git(dir, ["fast-import", "--quiet"], [...main, ...numbers.flatMap(history)].join(""));
  const heads = (n: number) => gitLines(dir, "rev-list", "--reverse", `main..refs/pull/${n}/head`);
  return { base: git(dir, ["rev-parse", "main"]), upcoming: new Map(numbers.map((n) => [n, heads(n)])) };
}

function serveGit(dir: string, request: IncomingMessage, body: Buffer, response: ServerResponse): void {
  const advertising = request.method === "GET";
  const args = ["upload-pack", "--stateless-rpc", ...(advertising ? ["--advertise-refs"] : []), dir];
  const child = spawn("git", args, { env: { PATH: process.env.PATH, GIT_PROTOCOL: "version=2" } });
  response.setHeader("content-type", `application/x-git-upload-pack-${advertising ? "advertisement" : "result"}`);
  child.stdin.on("error", () => {}).end(request.headers["content-encoding"] === "gzip" ? gunzipSync(body) : body);
  child.stdout.pipe(response);
}

export async function startGitHub(dir: string, pulls: number, pushes: number) {
  const { base, upcoming } = createOrigin(dir, pulls, pushes);
  const heads = new Map<number, string>();
  const comments: { id: number; number: number; body: string }[] = [];
  const checkRuns: { id: number; head_sha: string; conclusion?: string }[] = [];
  const add = <T>(list: T[], fields: object) => list[list.push({ id: list.length, ...fields } as T) - 1];
  const listOf = (runs: unknown[]) => ({ total_count: runs.length, check_runs: runs });
  const pull = (number: number) => ({
    state: "open",
    labels: [],
    base: { ref: "main", sha: base, repo: { html_url: `${url}/acme/shop`, clone_url: `${url}/acme/shop.git` } },
    head: { sha: heads.get(number) },
  });
  const routes: [RegExp, (id: string, json: object) => unknown][] = [
    [/^POST .*\/access_tokens$/, () => ({ token: "ghs_load" })],
    [/^GET \/app\/installations$/, () => []],
    [/^POST \/graphql$/, () => ({ data: { viewer: BOT } })],
    [/^GET .*\/pulls\/(\d+)$/, (number) => pull(+number)],
    [/^GET .*\/contents\/\.github.*diffhalo\.yml$/, () => CONFIG],
    [/^GET .*\/compare\//, () => ({ base_commit: { sha: base }, merge_base_commit: { sha: base } })],
    [/^GET .*\/issues\/(\d+)\/comments$/, (number) => comments.filter((comment) => comment.number === +number)],
    [/^POST .*\/issues\/(\d+)\/comments$/, (number, json) => add(comments, { ...json, number: +number, user: BOT })],
    [/^PATCH .*\/comments\/(\d+)$/, (id, json) => Object.assign(comments[+id] ?? {}, json)],
    [/^GET .*\/(\w+)\/check-runs$/, (sha) => listOf(checkRuns.filter((run) => run.head_sha === sha))],
    [/^POST .*\/check-runs$/, (_, json) => add(checkRuns, json)],
    [/^PATCH .*\/check-runs\/(\d+)$/, (id, json) => Object.assign(checkRuns[+id] ?? {}, json)],
  ];

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const line = `${request.method} ${request.url?.split("?")[0]}`;
    if (line.includes(".git/")) return serveGit(dir, request, body, response);
    const [pattern, answer] = routes.find(([candidate]) => candidate.test(line)) ?? [];
    const reply = answer?.(pattern?.exec(line)?.[1] ?? "", JSON.parse(body.toString() || "{}"));
    response.writeHead(reply ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(reply ?? { message: "Not Found" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const push = (number: number) => heads.set(number, upcoming.get(number)?.shift() ?? "");
  return { url, heads, comments, checkRuns, push, close: () => server.close().closeAllConnections() };
}
