import { expect, test } from "vitest";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { NOT_FOUND, refusal } from "../support/github/replies.ts";

const start = () => startGitHub({ "a.txt": "a" }, { "a.txt": "b" });
const resolve = (github) => resolvePullRequest(github.forge(), github.address);

test("a base that has moved on is compared from the branch point", async () => {
  const github = await start();
  const baseTip = github.origin.commit({ "later.txt": "later" });
  expect(await resolve(github)).toMatchObject({ head: github.firstHead, mergeBase: github.pull.baseSha, baseTip });
});

test("once the base is in the branch, a stale base.sha is ignored", async () => {
  const github = await start();
  const baseTip = github.origin.commit({ "later.txt": "later" });
  const head = github.push({ "a.txt": "b" }, "main");
  expect(await resolve(github)).toMatchObject({ head, mergeBase: baseTip });
});

test("the base branch's name may hold a slash, a hash and CJK", async () => {
  const github = await start();
  const baseTip = github.origin.commit({ "later.txt": "later" });
  github.pull.base = "release/版#2";
  github.origin.git("branch", github.pull.base);
  expect(await resolve(github)).toMatchObject({ baseTip });
});

test("a merged pull request keeps its changes", async () => {
  const github = await start();
  github.origin.git("merge", "--no-ff", "--no-edit", github.firstHead);
  github.pull.state = "closed";
  expect(await resolve(github)).toMatchObject({ head: github.firstHead, mergeBase: github.pull.baseSha });
});

test("the comparison's first page, with its patches, is read only where there is no second", async () => {
  const github = await start();
  github.interceptOnce(/compare/, (proceed, { url }) =>
    Number(url.searchParams.get("page")) > 1 ? proceed() : refusal(500, "This diff is taking too long to generate"),
  );
  expect(await resolve(github)).toMatchObject({ mergeBase: github.pull.baseSha });
  github.interceptOnce(/compare/, () => NOT_FOUND);
  expect(await resolve(github)).toMatchObject({ mergeBase: github.pull.baseSha });
});

test("a rejected token is told what it needs", async () => {
  const github = await start();
  await expect(resolvePullRequest(github.forge({ token: "expired" }), github.address)).rejects.toThrow(
    /^Could not read pull request 7 of acme\/shop \(HTTP 401\): Bad credentials\. Use a token that/,
  );
});

test("a rate limit is not blamed on the token", async () => {
  const github = await start();
  github.interceptOnce(/compare/, () => refusal(403, "API rate limit exceeded"));
  await expect(resolve(github)).rejects.toThrow(/rate limit exceeded\. Try again later\.$/);
});
