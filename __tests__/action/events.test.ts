import { expect, test } from "vitest";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { refusal } from "../support/github/replies.ts";
import { priceChange, TALKATIVE_SHOP } from "../support/github/shop.ts";

const inputs = { artifact: "false", history: "0" };
const PASSED = { status: 0, commands: [] };
const showing = (head) => ({ user: { login: ACCOUNTS.workflow.login }, body: expect.stringContaining(head) });

function commentOn(github, { account = ACCOUNTS.person, body = "/context", association = "OWNER", onPull = true }) {
  const comment = { ...github.addComment(account, body), author_association: association };
  const issue = { number: github.address.number, ...(onPull && { pull_request: {} }) };
  const event = { action: "created", issue, comment, sender: comment.user };
  // Naming the pull request must not turn a comment into a manual run, which anyone could then start.
  return callAction(github, { eventName: "issue_comment", event, inputs: { ...inputs, "pull-request": "7" } });
}

test("/context runs for a writer, and not for a reader, a bot, an issue or a quote", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const reader = { login: "rita", type: "User" };
  github.permissions.set("mona", "write").set("rita", "read").set(ACCOUNTS.app.login, "write");

  const refused = [
    { account: reader, association: "MEMBER" },
    { account: ACCOUNTS.app },
    { onPull: false },
    { body: "> /context\n\nWhat does that do?" },
  ];
  for (const run of await Promise.all(refused.map((comment) => commentOn(github, comment)))) {
    expect(run).toMatchObject({ ...PASSED, summary: "", result: undefined });
  }
  expect(github.comments).toHaveLength(refused.length);

  expect(await commentOn(github, { association: "CONTRIBUTOR" })).toMatchObject(PASSED);
  expect(github.comments.slice(refused.length)).toMatchObject([{ body: "/context" }, showing(github.firstHead)]);
  expect(github.reactions).not.toEqual([]);
});

test("a permission that cannot be looked up fails the run, and is not called a refusal", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  github.interceptAll(/permission$/, () => ({ ...refusal(500, "Down"), headers: { "retry-after": "0" } }));
  const run = await commentOn(github, {});
  expect(run).toMatchObject({ status: 1, log: expect.stringContaining("Could not learn who has write access") });
});

test("workflow_run finds a fork's pull request by its head commit, and computes afresh", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const { firstHead } = github.openPull(8, priceChange("amount * 2"));
  github.openPull(9, priceChange("amount * 3"));
  const head_repository = { full_name: "fork/shop", owner: { login: "fork" } };
  const earlier = { event: "pull_request", conclusion: "success", pull_requests: [], head_branch: "main" };
  const event = { action: "completed", workflow_run: { ...earlier, head_sha: firstHead, head_repository } };
  expect(await callAction(github, { eventName: "workflow_run", event, inputs })).toMatchObject(PASSED);
  expect(github.comments).toMatchObject([{ number: 8, ...showing(firstHead) }]);
});

test("the skip label and `drafts: false` stop a push, but not a run by hand", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  Object.assign(github.pull, { draft: true, labels: ["quiet"] });
  const [label, draft] = await Promise.all([
    callAction(github, { inputs: { drafts: "true", "skip-label": "quiet" } }),
    callAction(github, { inputs: { drafts: "false" } }),
  ]);
  expect(label).toMatchObject({ ...PASSED, result: undefined, log: expect.stringMatching(/^Skipped: .*label/) });
  expect(draft).toMatchObject({ ...PASSED, result: undefined, log: expect.stringMatching(/^Skipped: .*draft/) });
  expect(github.comments).toEqual([]);

  const byHand = { ...inputs, drafts: "false", "skip-label": "quiet", "pull-request": "7" };
  expect(await callAction(github, { eventName: "workflow_dispatch", event: {}, inputs: byHand })).toMatchObject(PASSED);
  expect(github.comments).toMatchObject([showing(github.firstHead)]);
});

test.each([
  [{ inputs: { budget: "lots" } }, /input budget/],
  [{ inputs: { comment: "maybe" } }, /input comment must be true or false, not "maybe"/],
  [{ inputs: { "github-token": "" } }, /input github-token is empty/],
  [{ inputs: { "pull-request": "main" } }, /input pull-request must be a number/],
  [{ eventName: "push", event: {} }, /push event names no pull request/],
])("%j fails with one line that names the cause", async (setup, cause) => {
  const run = await callAction(await startGitHub(TALKATIVE_SHOP, priceChange()), setup);
  expect(run.status).toBe(1);
  expect(run.log.trim().split("\n")).toEqual([expect.stringMatching(cause)]);
});
