import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pushTo } from "../../bench/load-app.ts";
import { workKey } from "../../src/app/queue.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { enqueue } from "../support/github/merge-queue.ts";
import { NOT_PERMITTED, refusal } from "../support/github/replies.ts";
import { BREAKING_CHANGE } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";
import { appFor, MANIFEST } from "./in-process.ts";
import { CONFIG, commandEvent, configWith, GATE, holdNextJob, SHOP, verdictOn } from "./support.ts";

const RETARGET = { ...pushTo(7), action: "edited", changes: { base: { ref: { from: "stack" } } } };

/** The app on a broken pull request. Against the base `stack` it passes. */
async function start(config = GATE, options = {}) {
  const github = await startGitHub(SHOP, BREAKING_CHANGE);
  github.origin.git("branch", "stack", github.firstHead);
  github.origin.commit(config);
  return { github, app: await appFor(github, {}, options), summary: () => github.checkRuns.at(-1).output.summary };
}

async function startStacked() {
  const started = await start();
  started.github.pull.base = "stack";
  await started.app.onPull("opened");
  expect(verdictOn(started.github)).toBe("neutral");
  started.github.pull.base = "main";
  return started;
}

test("a retarget withdraws the pass before its job starts, and the check blocks for as long as git fails", async () => {
  const { github, app } = await startStacked();
  let isDown = true;
  github.interceptAll(/info\/refs$/, (proceed) => (isDown ? refusal(500, "Down") : proceed()));
  await app.receive("pull_request", RETARGET, "retarget");
  expect(verdictOn(github)).toBe("in_progress");
  // Another worker, whose mirror is empty.
  const other = await appFor(github);
  other.jobs.push(app.jobs.pop());
  expect([await other.attempt(), verdictOn(github)]).toEqual(["retry", "in_progress"]);
  expect(other.jobs).toMatchObject([{ outageMs: other.waitedMs }]);

  isDown = false;
  await other.finish();
  await app.receive("pull_request", RETARGET, "retarget");
  expect(github.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["neutral", "failure"]);
});

test("a retarget to a bad config fails the check with the cause, until the config is mended", async () => {
  const { github, app, summary } = await startStacked();
  github.origin.commit({ [CONFIG]: 'fail-on: [stale-caller]\n"@mona": 1\n' });
  expect([await app.deliver("pull_request", RETARGET), verdictOn(github)]).toEqual([["failed"], "failure"]);
  const { prose, codeBlocks } = readMarkdown(summary());
  expect(codeBlocks).toEqual([expect.stringMatching(/diffhalo\.yml on the base branch.*@mona/)]);
  expect(prose).not.toContain("@mona");

  github.origin.commit(configWith());
  await app.onPull("synchronize");
  expect(verdictOn(github)).toBe("neutral");
  expect(new Set(github.checkRuns.map(({ name }) => name))).toEqual(new Set(["diffhalo"]));
});

test("a job that began before a retarget gives no verdict", async () => {
  const { github, app } = await start();
  github.pull.base = "stack";
  const held = holdNextJob(github);
  const job = app.onPull("opened");
  await held.reached;
  github.pull.base = "main";
  held.release();
  await job;
  expect(verdictOn(github)).toBe("in_progress");
});

test.each([
  ["fail-on is set", "failure", GATE, /compare/],
  ["the config cannot be fetched", "failure", { [CONFIG]: null }, /contents/],
  ["the config has no fail-on", "neutral", { [CONFIG]: "budget: 4000\n" }, /compare/],
  ["there is no config", "neutral", { [CONFIG]: null }, /compare/],
])("when %s, a refusal ends in %s", async (_, conclusion, config, request) => {
  const { github, app, summary } = await start(config);
  github.interceptAll(request, () => NOT_PERMITTED);
  await app.onPull("opened");
  expect(github.checkRuns).toMatchObject([{ name: "diffhalo", conclusion }]);
  expect(summary()).toContain("HTTP 403");
});

test("a fault of the server fails the check after five attempts, without naming its paths", async () => {
  const mirrorsDir = join(scratchDir(), "private-place");
  writeFileSync(mirrorsDir, "");
  const { github, app, summary } = await start(GATE, { mirrorsDir });
  expect(await app.deliver("pull_request", pushTo(7), "d-1")).toEqual([...Array(4).fill("retry"), "failed"]);
  expect(github.checkRuns).toMatchObject([{ name: "diffhalo", conclusion: "failure" }]);
  expect(summary()).toContain("d-1");
  expect(summary()).not.toContain("private-place");
});

test("a verdict outlasts a comment that is refused and a command that fails", async () => {
  const { github, app, summary } = await start();
  github.interceptOnce(/^POST .*comments$/, () => NOT_PERMITTED);
  expect(await app.onPull("opened")).toEqual(["failed"]);
  github.interceptOnce(/permission$/, () => NOT_PERMITTED);
  await app.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context"));
  expect(github.checkRuns).toMatchObject([
    { name: "diffhalo", conclusion: "failure", annotations: expect.arrayContaining([expect.anything()]) },
    { name: "diffhalo (comment 1000)", conclusion: "neutral" },
  ]);
  expect(summary()).toContain("HTTP 403");
});

test("the skip label and drafts: false skip the check only without fail-on, and always spare the comment", async () => {
  const { github, app } = await start(configWith("drafts: false\n"));
  github.pull.draft = true;
  await app.onPull("opened");
  expect(verdictOn(github)).toBe("skipped");
  github.origin.commit(GATE);
  await app.onPull("synchronize");
  expect(verdictOn(github)).toBe("failure");

  Object.assign(github.pull, { draft: false, labels: ["no-diffhalo"] });
  for (const action of ["labeled", "converted_to_draft"]) expect(await app.onPull(action)).toEqual([]);
  expect(await app.deliver("pull_request", { ...pushTo(7), action: "edited", changes: { title: {} } })).toEqual([]);
  // An earlier release queued such jobs for those events.
  app.jobs.push({
    delivery: "old",
    installation: 100,
    repository: 500,
    trigger: { kind: "marked", ...github.address },
  });
  expect([await app.finish(), verdictOn(github)]).toEqual([["done"], "failure"]);
  expect(github.comments).toEqual([]);
});

test("another pull request with the same commit cannot cover a failure", async () => {
  const { github, app } = await start();
  await app.onPull("opened");
  github.openPull(8, {}).pull.base = "stack";
  github.origin.git("update-ref", "refs/pull/8/head", github.firstHead);
  await app.onPull("opened", 8);
  expect(verdictOn(github)).toBe("cancelled");
  github.pull.state = "closed";
  await app.onPull("reopened", 8);
  expect(verdictOn(github)).toBe("neutral");
});

test("Re-run, of a check or of its suite, judges a fork's pull request afresh", async () => {
  const { github, app } = await start();
  github.interceptOnce(/compare/, () => NOT_PERMITTED);
  await app.onPull("opened");
  // As for a fork, the events name neither a branch nor a pull request.
  const check_suite = { head_sha: github.firstHead, head_branch: null, pull_requests: [] };
  const check_run = { ...github.checkRuns[0], check_suite, pull_requests: [] };
  await app.deliver("check_run", { action: "rerequested", check_run });
  expect(github.checkRuns.at(-1)).toMatchObject({ conclusion: "failure", output: { text: expect.any(String) } });

  github.origin.commit(configWith());
  await app.deliver("check_suite", { action: "rerequested", check_suite });
  expect(verdictOn(github)).toBe("neutral");

  expect(await app.deliver("check_run", { action: "completed", check_run })).toEqual([]);
  expect(await app.deliver("check_suite", { action: "requested", check_suite })).toEqual([]);
  github.push({ "notes.txt": "A newer head.\n" });
  expect(await app.deliver("check_suite", { action: "rerequested", check_suite })).toEqual([]);
});

test("each merge group gets the check for its own pull request, on the queue's commit, whatever its label", async () => {
  const { github, app } = await start();
  expect(MANIFEST.default_permissions.merge_queues).toBe("read");
  github.pull.labels = ["no-diffhalo"];
  github.openPull(8, { [CONFIG]: null });
  // The first takes the gate away, which counts for nothing until it is merged.
  const sound = enqueue(github, 8);
  const broken = enqueue(github, 7, sound.merge_group.head_sha);
  await app.deliver("merge_group", broken);
  github.interceptOnce(/contents/, () => NOT_PERMITTED);
  await app.deliver("merge_group", sound);
  const { head_sha, head_ref } = sound.merge_group;
  const check_suite = { head_sha, head_branch: head_ref.replace("refs/heads/", "") };
  await app.deliver("check_run", { action: "rerequested", check_run: { ...github.checkRuns.at(-1), check_suite } });

  expect(github.checkRuns).toMatchObject([
    { name: "diffhalo", head_sha: broken.merge_group.head_sha, conclusion: "failure" },
    { name: "diffhalo", head_sha, conclusion: "failure" },
    { name: "diffhalo", head_sha, conclusion: "neutral" },
  ]);
  expect(github.comments).toEqual([]);
  expect(await app.deliver("merge_group", { ...sound, action: "destroyed" })).toEqual([]);
});

test("a waiting job does not stand for one that would check something else", async () => {
  const { github, app } = await start();
  await app.receive("pull_request", pushTo(7));
  await app.receive("check_run", { action: "rerequested", check_run: { head_sha: "a", external_id: "pull-7" } });
  await app.receive("merge_group", enqueue(github, 7));
  await app.receive("merge_group", enqueue(github, 7, github.pull.baseSha));
  expect(new Set([...app.jobs, { ...app.jobs[0], catchUp: "backlog" }].map(workKey)).size).toBe(5);
});
