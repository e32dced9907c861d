import { expect, test } from "vitest";
import { pushTo } from "../../bench/load-app.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { enqueue } from "../support/github/merge-queue.ts";
import { remark, startModel } from "../support/github/model.ts";
import { BREAKING_CHANGE, priceChange } from "../support/github/shop.ts";
import { appFor } from "./in-process.ts";
import { CONFIG, configWith, GATE, INSTALLATION, reviewing, SHOP, verdictOn } from "./support.ts";

const LONG_AGO = "2019-01-01T00:00:00Z";

async function start(change = BREAKING_CHANGE, env = {}) {
  const github = await startGitHub(SHOP, change);
  github.installations.push({ ...INSTALLATION });
  const app = await appFor(github, env);
  return { github, app, catchUp: () => app.catchUp().then(app.finish) };
}

test("a missed pull request and merge group get their verdicts, once", async () => {
  const { github, app, catchUp } = await start();
  github.origin.commit(GATE);
  const { head_sha } = enqueue(github, 7).merge_group;
  await app.catchUp();
  expect(await catchUp()).toEqual(["done", "done"]);
  expect([verdictOn(github), verdictOn(github, head_sha)]).toEqual(["failure", "failure"]);
  expect(github.comments).toHaveLength(1);

  expect(await catchUp()).toEqual([]);
  github.interceptAll(/check-runs$/, async () => expect.fail("a settled check costs no request"));
  expect(await catchUp()).toEqual([]);
});

test("a pass does not survive a missed retarget, nor a skip a missed ready for review", async () => {
  const { github, app, catchUp } = await start();
  github.origin.commit(configWith("drafts: false\n"));
  github.pull.draft = true;
  await app.onPull("opened");
  expect([await catchUp(), verdictOn(github)]).toEqual([[], "skipped"]);
  github.pull.draft = false;
  expect([await catchUp(), verdictOn(github)]).toEqual([["done"], "neutral"]);

  github.origin.git("branch", "release", github.origin.commit(GATE));
  github.pull.base = "release";
  expect([await catchUp(), verdictOn(github)]).toEqual([["done"], "failure"]);
});

test("a pull request from before the installation gets a verdict, and neither a comment nor a review", async () => {
  const model = await startModel([remark("src/price.ts", 4)]);
  const { github, catchUp } = await start(priceChange(), reviewing(model));
  github.pull.dates.created_at = LONG_AGO;
  await catchUp();
  expect([verdictOn(github), github.comments, model.requests]).toEqual(["neutral", [], []]);

  github.openPull(8, priceChange("amount + 8"));
  await catchUp();
  expect(github.comments).toMatchObject([{ number: 8 }]);
  expect(github.reviews).toHaveLength(1);
});

test("a backlog is taken twenty at a time", async () => {
  const { github, app } = await start();
  github.pull.dates.updated_at = LONG_AGO;
  for (let number = 8; number < 30; number++) {
    github.pulls.set(number, github.pull);
    github.origin.write({ [`.git/refs/pull/${number}/head`]: github.firstHead });
  }
  await app.catchUp();
  await app.catchUp();
  expect(app.jobs.map(({ catchUp }) => catchUp)).toEqual(Array(20).fill("backlog"));
});

test("work that is in hand, or has failed for good, is not done again", async () => {
  const { github, app, catchUp } = await start();
  github.origin.commit({ [CONFIG]: "bugdet: 1\n" });
  await app.receive("pull_request", pushTo(7));
  await app.catchUp();
  expect(app.jobs).toHaveLength(1);
  // The webhook may also come just after the round.
  const asked = app.jobs.pop();
  await app.catchUp();
  app.jobs.unshift(asked);
  expect(await app.finish()).toEqual(["failed", "done"]);
  expect([await catchUp(), github.checkRuns.length]).toEqual([[], 1]);
});

test.each([
  ["neutral", 0],
  ["skipped", 1],
])("after an earlier release's %s check, %d jobs are due", async (conclusion, count) => {
  const { github, app } = await start();
  const run = { name: "diffhalo", head_sha: github.firstHead, external_id: "pull-7", conclusion };
  const headers = { "x-github-api-version": "2022-11-28" };
  await github.octokit(ACCOUNTS.app).rest.checks.create({ owner: "acme", repo: "shop", headers, ...run });
  await app.catchUp();
  expect(app.jobs).toHaveLength(count);
});

test("an installation is left alone without the checks permission, when suspended, or past half its rate limit", async () => {
  const { github, app } = await start();
  const jobsWith = async (installation, remaining) => {
    github.installations[0] = { ...INSTALLATION, ...installation };
    const headers = { "x-ratelimit-limit": "5000", "x-ratelimit-remaining": remaining };
    if (remaining) github.interceptOnce(/repositories$/, async (proceed) => ({ ...(await proceed()), headers }));
    await app.catchUp();
    return app.jobs.length;
  };
  expect(await jobsWith({ permissions: { checks: "read" } })).toBe(0);
  expect(await jobsWith({ suspended_at: LONG_AGO })).toBe(0);
  expect(await jobsWith({}, "2400")).toBe(0);
  expect(await jobsWith({}, "2600")).toBe(1);
});
