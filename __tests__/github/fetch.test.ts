import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { handleTrigger } from "../../src/pull/flow.ts";
import { fetchCommits, RETRY_WAITS_MS, remoteWith, startFetch } from "../../src/repo/fetch.ts";
import { Git } from "../../src/repo/git.ts";
import { readHistory } from "../../src/repo/history.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { serveGit } from "../support/github/git-http.ts";
import { refusal } from "../support/github/replies.ts";
import { listen } from "../support/github/server.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

const basic = (token) => Buffer.from(`x-access-token:${token}`).toString("base64");
const remote = (github, token) => ({ url: `${github.repositoryUrl}.git`, authorization: `Basic ${basic(token)}` });

test("fetches two commits without the history between them, and stores no credential", async () => {
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "between" });
  const commits = [github.pull.baseSha, github.push({ "a.txt": "head" })];
  const dir = join(scratchDir(), "new");
  await fetchCommits(dir, remote(github, ACCOUNTS.fork.token), commits);

  const git = (...args) => execFileSync("git", ["-C", dir, ...args], { encoding: "utf8" });
  expect(commits.map((commit) => git("show", `${commit}:a.txt`))).toEqual(["base", "head"]);
  expect(git("rev-list", "--count", ...commits).trim()).toBe("2");
  expect(readFileSync(join(dir, "config"), "utf8")).not.toMatch(/http|authorization/i);
});

test("a redirect does not take the token to another server", async () => {
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "head" });
  const seen = [];
  const other = await listen(async (request) => {
    seen.push(request.headers.authorization);
    return serveGit(github.origin, request.url.pathname.replace("/a.git", ""), request, () => true);
  });
  const named = await listen(async ({ url }) => ({
    status: 302,
    headers: { location: other + url.pathname + url.search },
  }));
  const failure = await fetchCommits(scratchDir(), remoteWith(`${named}/a.git`, "me", "secret"), [
    github.firstHead,
  ]).catch((error) => error);
  expect(seen.filter(Boolean)).toEqual([]);
  expect(failure).toMatchObject({ code: "fetch-failed", message: expect.stringContaining("redirects") });
  await fetchCommits(scratchDir(), { url: `${named}/a.git` }, [github.firstHead]);
});

/** Commits for `git fast-import`. Each merges a branch of `size` commits, begun `age` merges earlier. */
function mergedBranches({ merges, age, size }) {
  const commit = (ref, rest) => `commit refs/heads/${ref}\n${rest}`;
  const signed = (text) => `committer t <t@example.invalid> 0 +0000\ndata <<.\n${text}\n.\n`;
  const merge = (n) => [
    `reset refs/heads/side\nfrom :${Math.max(1, n - age)}\n`,
    commit("side", signed(`Work on ${n}`)).repeat(size),
    commit("trunk", `mark :${n}\n${signed(`Merge ${n}`)}merge refs/heads/side\n`),
  ];
  const rest = Array.from({ length: merges }, (_, index) => merge(index + 2));
  return [commit("trunk", `mark :1\n${signed("Begin")}`), ...rest.flat()].join("");
}

test.each([
  ["leaves out the distant past", { merges: 5000, age: 70, size: 1 }, false],
  ["is whole when it is short", { merges: 2, age: 1, size: 150 }, true],
])("a history of merges keeps its depth, and %s", async (_, shape, isWhole) => {
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "head" });
  const origin = new Git(github.origin.dir);
  await origin.bytes(["fast-import", "--quiet"], { input: mergedBranches(shape) });
  const base = await origin.text(["rev-parse", "trunk"]);
  const wanted = { base, head: github.firstHead, count: 1500, hasMerges: true };
  const { fetched } = await startFetch(scratchDir(), remote(github, ACCOUNTS.fork.token), wanted);
  const clone = new Git((await fetched).repo);

  expect(await readHistory(clone, base, wanted.count)).toEqual(await readHistory(origin, base, wanted.count));
  const count = (git) => git.text(["rev-list", "--count", base]);
  expect((await count(clone)) === (await count(origin))).toBe(isWhole);
});

test("a refused token gives one line that does not repeat it", async () => {
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "head" });
  const error = await fetchCommits(scratchDir(), remote(github, "expired"), [github.firstHead]).catch((error) => error);
  expect(error.message).toMatch(/^Could not fetch from \S+shop\.git: .* `contents: read`, then try again\.$/);
  expect(error.message).not.toMatch(new RegExp(`expired|${basic("expired")}`));
});

const GREETING = /info\/refs$/;
const CUT_SHORT = async (proceed) => {
  const reply = await proceed();
  return { ...reply, body: reply.body.subarray(0, -40) };
};

test.each([403, 404])("a refusal with %d is not repeated", async (status) => {
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "head" });
  github.interceptOnce(GREETING, () => refusal(status, "No"));
  const fetching = fetchCommits(scratchDir(), remote(github, ACCOUNTS.fork.token), [github.firstHead]);
  await expect(fetching).rejects.toThrow("`contents: read`");
});

test("a fetch is repeated after a passing fault, and one that lasts is not blamed on the token", async () => {
  const waits = [...RETRY_WAITS_MS];
  RETRY_WAITS_MS.fill(0);
  onTestFinished(() => void Object.assign(RETRY_WAITS_MS, waits));
  const github = await startGitHub({ "a.txt": "base" }, { "a.txt": "head" });
  const dir = scratchDir();
  const fetching = () => fetchCommits(dir, remote(github, ACCOUNTS.fork.token), [github.firstHead]);
  for (const status of [502, 429, 503]) github.interceptOnce(GREETING, () => refusal(status, "Not now"));
  await expect(fetching()).rejects.toThrow(/error: 503\. Try again later\./);

  github.interceptOnce(/git-upload-pack$/, CUT_SHORT);
  await fetching();
  expect(execFileSync("git", ["-C", dir, "show", `${github.firstHead}:a.txt`], { encoding: "utf8" })).toBe("head");
});

test.each([
  ["sha256", "sha1"],
  ["sha1", "sha256"],
])("a %s repository is read twice where git prefers %s and wants bare repositories named", async (hash, preferred) => {
  vi.stubEnv("GIT_DEFAULT_HASH", hash);
  const github = await startGitHub(SHOP, priceChange());
  const base = github.origin.commit(priceChange("amount + 1"), "Add a fee");
  const config = join(scratchDir(), "config");
  writeFileSync(config, "[safe]\nbareRepository = explicit\n");
  vi.stubEnv("GIT_DEFAULT_HASH", preferred).stubEnv("GIT_CONFIG_GLOBAL", config);

  const host = { token: ACCOUNTS.app.token, gitDir: scratchDir(), comment: false };
  execFileSync("git", ["init", "--quiet", "--bare", host.gitDir]);
  for (const change of ["amount * 2", "amount * 3"]) {
    const head = github.push(priceChange(change), base);
    const { analysis } = await handleTrigger(github.forge(), { kind: "manual", ...github.address }, host);
    expect(analysis.context.result.head).toBe(head);
    expect(analysis.context.markdown).toContain("src/checkout.ts");
    expect(analysis.context.markdown).toContain("Add a fee");
  }
});
