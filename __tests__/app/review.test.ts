import { expect, test } from "vitest";
import { perform } from "../../src/app/perform.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { remark, startModel } from "../support/github/model.ts";
import { priceChange } from "../support/github/shop.ts";
import { appFor } from "./in-process.ts";
import { commandEvent, reviewing, SHOP } from "./support.ts";

async function start() {
  const github = await startGitHub(SHOP, priceChange());
  github.pull.isFork = true;
  return [github, await startModel([remark("src/price.ts", 4)])];
}

test("a fork's pushes are not reviewed until a writer asks", async () => {
  const [github, model] = await start();
  const app = await appFor(github, reviewing(model));
  await app.onPull("opened");
  expect([github.comments.length, model.requests]).toEqual([1, []]);
  github.permissions.set("mona", "write");
  await app.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context review"));
  expect(github.reviews).toMatchObject([{ comments: [{ line: 4 }] }]);
});

test("a branch of the repository itself is reviewed unless a mere reader opened the pull request", async () => {
  const [github, model] = await start();
  const app = await appFor(github, reviewing(model));
  Object.assign(github.pull, { isFork: false, user: { login: "passer-by", type: "User" } });
  await app.onPull("opened");
  expect(model.requests).toEqual([]);
  github.pull.user = { login: "renovate[bot]", type: "Bot" };
  await app.onPull("reopened");
  expect(github.reviews).toHaveLength(1);
});

test("with DIFFHALO_REVIEW_FORKS they are; a job out of time says so, and the next logs its tokens", async () => {
  const [github, model] = await start();
  const reports = [];
  const execute = async (assignment, onUngated) => {
    const endsAt = reports.length === 0 ? Date.now() : assignment.endsAt;
    reports.push(await perform({ ...assignment, endsAt }, onUngated));
    return reports.at(-1);
  };
  const app = await appFor(github, { ...reviewing(model), DIFFHALO_REVIEW_FORKS: "true" }, { execute });
  await app.onPull("opened");
  await app.onPull("reopened");
  expect(reports[1].detail).toContain("2 requests, 2,400 input tokens");
  expect(github.reviews).toMatchObject([
    { body: expect.stringContaining("Review failed") },
    { comments: [{ line: 4 }] },
  ]);
});
