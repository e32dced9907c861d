import { expect, test } from "vitest";
import { pushTo } from "../../bench/load-app.ts";
import { retryAfter, setbackOf } from "../../src/app/retries.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { NOT_FOUND, refusal } from "../support/github/replies.ts";
import { BREAKING_CHANGE } from "../support/github/shop.ts";
import { appFor } from "./in-process.ts";
import { CONFIG, commandEvent, configWith, GATE, SHOP, verdictOn } from "./support.ts";

const HOUR_MS = 3_600_000;
// The header spares the test the client's own short waits.
const DOWN = { ...refusal(500, "Down"), headers: { "retry-after": "0" } };
const LIMITED = { ...refusal(403, "API rate limit exceeded"), headers: { "retry-after": "180" } };

/** `fail` gives matching requests the reply, for as long as the app's clock is below `ms`. */
async function start() {
  const github = await startGitHub(SHOP, BREAKING_CHANGE);
  const app = await appFor(github);
  const fail = (requests, reply, ms) =>
    github.interceptAll(requests, (proceed) => (app.waitedMs < ms ? reply : proceed()));
  return { github, app, fail };
}

test.each([
  ["500s for an hour", /./, DOWN, HOUR_MS, 40],
  ["a rate limit of three minutes", /repos/, LIMITED, 180_000, 2],
  ["a rate limit in the middle of the job", /compare/, LIMITED, 180_000, 2],
])("a broken draft that is made ready during %s fails afterwards", async (_, requests, reply, ms, mostAttempts) => {
  const { github, app, fail } = await start();
  github.pull.draft = true;
  github.origin.commit(configWith("drafts: false\n"));
  await app.onPull("opened");
  expect(verdictOn(github)).toBe("skipped");

  github.origin.commit(GATE);
  github.pull.draft = false;
  fail(requests, reply, ms);
  expect((await app.onPull("ready_for_review")).length).toBeLessThanOrEqual(mostAttempts);
  expect(github.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["skipped", "failure"]);
  expect(github.comments).toHaveLength(1);
});

test.each([
  ["500s", DOWN],
  ["a rate limit", LIMITED],
])("a writer's command is answered after %s", async (_, reply) => {
  const { github, app, fail } = await start();
  github.permissions.set("mona", "write");
  fail(/permission$/, reply, 60_000);
  await app.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context help"));
  expect(github.comments).toMatchObject([{ body: "/context help" }, { user: { login: ACCOUNTS.app.login } }]);
});

test("a command from a reader, or from an account that GitHub does not know, changes nothing", async () => {
  const { github, app } = await start();
  const command = () => app.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context"));
  expect(await command()).toEqual(["done"]);
  github.interceptOnce(/permission$/, () => NOT_FOUND);
  expect(await command()).toEqual(["done"]);
  expect([github.checkRuns, github.reactions]).toEqual([[], []]);
});

test("a job that cannot say that it failed is kept until it can", async () => {
  const { github, app, fail } = await start();
  github.origin.commit({ [CONFIG]: "bugdet: 1\n" });
  fail(/^PATCH/, DOWN, 1);
  expect(await app.deliver("pull_request", pushTo(7))).toEqual(["retry", "failed"]);
  expect(github.checkRuns).toMatchObject([{ conclusion: "failure" }]);
});

test("an outage is waited out for twelve hours in steps of about five minutes at most, and a crash for 30 s", () => {
  const waitsAfter = (error) => {
    const waits = [];
    for (let next = retryAfter({}, setbackOf(error)); next; next = retryAfter(next.job, setbackOf(error)))
      waits.push(next.waitMs);
    return waits;
  };
  const waits = waitsAfter({ status: 502 });
  expect(waits.reduce((sum, ms) => sum + ms) / HOUR_MS).toBeCloseTo(12, 0);
  expect(Math.max(...waits)).toBeLessThanOrEqual(301_000);
  for (const error of [new RangeError("Too deep"), { status: 422 }])
    expect(waitsAfter(error)).toEqual([2000, 4000, 8000, 16_000]);
});
