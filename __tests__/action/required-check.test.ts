import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { enqueue } from "../support/github/merge-queue.ts";
import { refusal } from "../support/github/replies.ts";
import { BREAKING_CHANGE, GATE, SHOP } from "../support/github/shop.ts";
import { filesOf } from "../support/repository.ts";

const inputs = { artifact: "false", history: "0" };
const RED = { status: 1, log: expect.stringContaining("Found what fail-on names") };
const eventOf = (action) => ({ action, changes: { title: { from: "Old" } }, pull_request: { number: 7 } });

async function startBroken() {
  const github = await startGitHub(SHOP, BREAKING_CHANGE);
  github.origin.commit(GATE);
  return github;
}

test("a title edit stays red, and writes the comment that the run it cancelled would have", async () => {
  const github = await startBroken();
  expect(await callAction(github, { inputs, event: eventOf("edited") })).toMatchObject(RED);
  expect(github.comments).toHaveLength(1);
});

test("the skip label and a draft silence the comment, and not the verdict, in the merge queue too", async () => {
  const github = await startBroken();
  Object.assign(github.pull, { labels: ["no-diffhalo"], draft: true });
  const queued = { inputs, eventName: "merge_group", event: enqueue(github, 7) };
  expect(await Promise.all([callAction(github, { inputs }), callAction(github, queued)])).toMatchObject([RED, RED]);
  expect(github.comments).toEqual([]);
});

test("the verdict is for the commit that the job stands on, though GitHub names another head", async () => {
  const github = await startBroken();
  github.push(SHOP);
  const event = { action: "synchronize", pull_request: { number: 7, head: { sha: github.firstHead } } };
  expect(await callAction(github, { inputs, event })).toMatchObject({ ...RED, result: { head: github.firstHead } });
  expect(github.comments).toEqual([]);
});

test("a merge group is judged on the queue's commit, and one that names no pull request does not pass", async () => {
  const github = await startBroken();
  const event = enqueue(github, 7);
  const { base_sha: base, head_sha: head } = event.merge_group;
  const unnamed = { ...event, merge_group: { ...event.merge_group, head_ref: "refs/heads/other" } };
  const runs = [event, unnamed].map((event) => callAction(github, { inputs, eventName: "merge_group", event }));
  expect(await Promise.all(runs)).toMatchObject([
    { ...RED, result: { base, head } },
    { status: 1, log: expect.stringContaining("requests no checks for a pull request") },
  ]);
  expect(github.comments).toEqual([]);
});

test("in the merge queue, new code fails when the name that it imports was renamed ahead of it", async () => {
  const github = await startGitHub(
    { "f.ts": "export const total = 1;\n" },
    { "u.ts": 'import { total } from "./f";\n' },
  );
  github.origin.commit({ "f.ts": "export const sum = 1;\n" });
  const queued = {
    inputs: { ...inputs, "fail-on": "dangling-reference" },
    eventName: "merge_group",
    event: enqueue(github, 7),
  };
  expect(await callAction(github, queued)).toMatchObject({ ...RED, result: { findings: [{ path: "u.ts", line: 1 }] } });
});

test("a new call fails in the merge queue when its function gained a parameter ahead of it", async () => {
  const github = await startGitHub(SHOP, { "src/u.ts": 'import { taxOn } from "./tax";\ntaxOn(1);\n' });
  github.origin.commit({ "src/tax.ts": "export const taxOn = (amount: number, rate: number) => amount * rate;\n" });
  const gated = { ...inputs, "fail-on": "stale-caller" };
  expect(
    await callAction(github, { inputs: gated, eventName: "merge_group", event: enqueue(github, 7) }),
  ).toMatchObject({
    ...RED,
    result: { findings: [{ kind: "stale-caller", path: "src/u.ts", line: 2 }] },
  });
});

const CONFIG = ".github/diffhalo.yml";
const MISSPELT = "fail-on: stale-caller\nbugdet: 900\n";

test.each([
  ["git fails and the config has fail-on", "fail-on: stale-caller\n", "", /info\/refs/, 1],
  ["git fails and the input has it", "drafts: true\n", "stale-caller", /info\/refs/, 1],
  ["the comparison fails and the config has it", "fail-on: stale-caller\n", "", /compare/, 1],
  ["the config cannot be fetched", "drafts: true\n", "", /contents/, 1],
  ["the comparison fails and nothing has it", "drafts: true\n", "", /compare/, 0],
])("when %s, the run ends accordingly", async (_, config, failOn, route, status) => {
  const github = await startGitHub(SHOP, BREAKING_CHANGE);
  github.origin.commit({ [CONFIG]: config });
  for (let tries = 0; tries < 9; tries++) github.interceptOnce(route, () => refusal(403, "Forbidden"));
  const run = await callAction(github, { inputs: { ...inputs, "fail-on": failOn } });
  expect(run).toMatchObject({ status, commands: [expect.stringMatching(status ? /^::error::/ : /did not finish/)] });
});

test("a misspelt key fails every pull request but the one that only mends it", async () => {
  const github = await startGitHub({ ...filesOf(SHOP), [CONFIG]: MISSPELT }, BREAKING_CHANGE);
  const mended = { [CONFIG]: MISSPELT.replace("bugdet", "budget") };
  github.openPull(8, mended);
  github.openPull(9, { ...mended, ...filesOf(BREAKING_CHANGE) });
  github.openPull(10, { [CONFIG]: MISSPELT.replace("bugdet", "bduget") });
  const runs = [7, 8, 9, 10].map((number) => callAction(github, { inputs, event: { pull_request: { number } } }));
  const failing = (words) => ({ status: 1, commands: [expect.stringMatching(words)] });
  expect(await Promise.all(runs)).toMatchObject([
    failing(/on the base branch.*bugdet.*changes nothing else/),
    { status: 0, commands: [] },
    failing(/on the base branch.*bugdet/),
    failing(/in this pull request.*bduget/),
  ]);
});

test("a pull request that would break the config is told before it merges", async () => {
  const github = await startGitHub(SHOP, { [CONFIG]: MISSPELT });
  const warning = expect.stringMatching(/^::warning::.*in this pull request.*bugdet.*Once merged/);
  expect(await callAction(github, { inputs })).toMatchObject({ status: 0, commands: [warning] });
});

const workflow = (name) => parse(readFileSync(`docs/workflows/${name}`, "utf8"));
const REQUIRABLE = ["diffhalo.yml", "review.yml"];

test.each(REQUIRABLE)("%s runs whenever the verdict can change, and its job cannot be skipped", (name) => {
  const { on, jobs } = workflow(name);
  const types = ["opened", "synchronize", "reopened", "ready_for_review", "unlabeled", "edited"];
  expect(on).toEqual({ pull_request: { types }, merge_group: null });
  expect(JSON.stringify(jobs.context)).not.toContain('"if"');
  // A merge group has no number, and one must not cancel another.
  expect(jobs.context.concurrency.group).toContain("|| github.ref");
});

test("no other workflow has a job that GitHub would take for the required one", () => {
  const named = readdirSync("docs/workflows").filter((name) => workflow(name).jobs?.context);
  expect(named).toEqual(REQUIRABLE);
});

test("forks.yml follows a run that failed, and not one that was cancelled or awaits approval", () => {
  const [job] = Object.values(workflow("forks.yml").jobs);
  // This condition is also JavaScript.
  const condition = new Function("github", `return ${job.if}`);
  const follows = (conclusion) => {
    const workflow_run = { event: "pull_request", conclusion, head_repository: { full_name: "fork/shop" } };
    return condition({ repository: "acme/shop", event: { workflow_run } });
  };
  expect(["success", "failure", "cancelled", "action_required"].filter(follows)).toEqual(["success", "failure"]);
});
