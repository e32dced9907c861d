// The cap on what one pull request spends. The model's every answer costs 1,234 tokens.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { handleTrigger } from "../../src/pull/flow.ts";
import { appFor } from "../app/in-process.ts";
import { SHOP } from "../app/support.ts";
import { callCli } from "../cli/call-cli.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { startModel } from "../support/github/model.ts";
import { refusal } from "../support/github/replies.ts";
import { runAction } from "../support/github/runner.ts";
import { priceChange } from "../support/github/shop.ts";
import { testWithSignals } from "../support/platform.ts";
import { scratchDir } from "../support/repository.ts";

async function pullRequest() {
  const github = await startGitHub(SHOP, priceChange());
  const model = await startModel([]);
  let pushes = 0;
  const push = () => github.push(priceChange(`amount + ${++pushes}`));
  const notices = () => github.comments.filter(({ body }) => body.includes("reached the cap"));
  const gitDir = scratchDir();
  const run = (maxPullTokens, trigger = { kind: "push" }, more = {}) => {
    const review = { settings: { ...model.settings, maxPullTokens }, post: true };
    const host = { token: ACCOUNTS.workflow.token, gitDir, review, ...more };
    return handleTrigger(github.forge(), { ...github.address, ...trigger }, host);
  };
  return { github, model, push, notices, run };
}

test("the cap is announced once, a writer may still ask, and raising it brings reviews back", async () => {
  const { github, model, push, notices, run } = await pullRequest();
  await run(2000);
  expect(notices()).toEqual([]);
  push();
  await run(2000);
  expect(notices()).toMatchObject([{ body: expect.stringMatching(/2,000 tokens.*context review.*model-pull-tokens/) }]);
  push();
  expect((await run(2000)).review).toEqual({ status: "not-posted", reason: expect.stringContaining("cap of 2,000") });
  expect([model.requests.length, notices().length]).toEqual([2, 1]);

  github.permissions.set("mona", "write");
  const commentId = github.addComment(ACCOUNTS.person, "/context review").id;
  expect((await run(2000, { kind: "command", login: "mona", text: "review", commentId })).review.status).toBe("posted");
  push();
  expect((await run(3 * 1234)).review.status).toBe("not-posted");
  expect((await run(9000)).review.status).toBe("posted");
});

test.each([true, false])("failed, overtaken and refused reviews count (context comment: %s)", async (comment) => {
  const { github, model, push, run } = await pullRequest();
  const review = async (cap = 4 * 1234) => (await run(cap, undefined, { comment })).review.status;
  model.answer = "Nice code!";
  expect([await review(), await review()]).toEqual(["posted", "already-posted"]);
  push();
  Object.assign(model, { answer: [], onRequest: push });
  expect(await review()).toBe("superseded");
  model.onRequest = undefined;
  github.interceptOnce(/^POST .*\/reviews$/, () => refusal(422, "No"));
  await review(9000);
  expect([github.reviews.length, github.comments.length]).toEqual([1, 1]);
  expect(github.comments[0].body).toContain("unposted-tokens=3702");
  expect(readMarkdown(github.comments[0].body).prose).not.toContain("3702");
  expect([await review(), model.requests.length]).toEqual(["not-posted", 4]);
});

test("the first release's reviews count, and a stranger's words do not", async () => {
  const { github, push, run } = await pullRequest();
  const [old] = JSON.parse(readFileSync("__tests__/released/0.1.0/posted.json", "utf8")).reviews;
  github.reviews.push({ ...old, user: { login: "mona" } }, { ...old, user: ACCOUNTS.workflow });
  github.addComment(ACCOUNTS.person, "<!-- diffhalo:context --><!-- unposted-tokens=9999 -->");
  push();
  expect((await run(1234)).review.status).toBe("not-posted");
  expect((await run(1235)).review.status).toBe("posted");
});

testWithSignals("an Action that is cancelled mid-review leaves its count, and the next one obeys the cap", async () => {
  const { github, model, push, notices } = await pullRequest();
  const inputs = { model: "tiny", "model-url": model.url, "model-pull-tokens": "500", artifact: "false" };
  const cancel = (child) => {
    model.onRequest = () => new Promise(() => child.kill("SIGINT"));
  };
  const cancelled = await runAction(github, { inputs, onStart: cancel });
  expect([cancelled.status, github.reviews, github.comments.length]).toEqual([null, [], 1]);
  model.onRequest = undefined;
  push();
  const { status, log } = await callAction(github, { inputs });
  expect([status, model.requests.length, notices().length]).toEqual([0, 1, 1]);
  expect(log).toContain("reached its cap of 500 tokens");
});

const variables = ({ url }) => ({
  DIFFHALO_MODEL: "tiny",
  DIFFHALO_MODEL_URL: url,
  DIFFHALO_MODEL_PULL_TOKENS: "1000",
});

test("the app counts a review that a push overtook, and obeys the cap", async () => {
  const { github, model, push, notices } = await pullRequest();
  const app = await appFor(github, { ...variables(model), DIFFHALO_REVIEW_OWNERS: "acme" });
  model.onRequest = push;
  await app.onPull("synchronize");
  await app.onPull("synchronize");
  expect([model.requests.length, github.reviews.length, notices().length]).toEqual([1, 0, 1]);
});

test("pr --post obeys the cap", async () => {
  const { github, model, push } = await pullRequest();
  const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: ACCOUNTS.person.token, ...variables(model) };
  const pr = () => callCli(["pr", "acme/shop#7", "--review", "--post"], { env });
  expect((await pr()).status).toBe(0);
  push();
  const { status, stderr } = await pr();
  expect(status).toBe(0);
  expect(stderr).toContain("Review not posted: the pull request has reached its cap of 1,000 tokens.");
  expect(model.requests).toHaveLength(1);
});
