import { expect, test } from "vitest";
import { handleTrigger } from "../../src/github/flow.ts";
import { HALF_FIX, JOBS, REST_OF_FIX } from "../support/forgotten.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

async function pullRequest(base, head, options) {
  const github = await startGitHub(base, head);
  github.permissions.set("mona", "write");
  const host = { token: ACCOUNTS.workflow.token, gitDir: scratchDir(), options: { history: 0, ...options } };
  const handle = async (trigger) => {
    await handleTrigger(github.octokit(), { ...github.address, ...trigger }, host);
    return github.comments.filter(({ user }) => user.type === "Bot").map(({ body }) => body);
  };
  const push = (files) => {
    if (files) github.push(files);
    return handle({ kind: "push" });
  };
  const say = (text, login = "mona") =>
    handle({ kind: "command", login, text, commentId: github.addComment(ACCOUNTS.person, `/context ${text}`).id });
  return { github, push, say };
}

test("a push that fixes a lead is told so, until the lead comes back", async () => {
  const { push } = await pullRequest(JOBS, HALF_FIX);
  expect(await push()).toEqual([expect.stringContaining("**diffhalo: 1 place to check**")]);
  expect(await push(REST_OF_FIX)).toEqual([expect.stringMatching(/no leads.*Resolved: `jobs\/remind.ts:6`/s)]);
  expect(await push({ "jobs/remind.ts": JOBS["jobs/remind.ts"] })).toEqual([expect.not.stringContaining("Resolved")]);
});

test("a writer dismisses a lead, and it stays dismissed when it moves", async () => {
  const { push, say } = await pullRequest(JOBS, HALF_FIX);
  await push();
  expect(await say("dismiss 1", "stranger")).toEqual([expect.stringContaining("1 place to check")]);
  const dismissed = [expect.stringMatching(/no leads\*\* at \S+\n\n1 lead dismissed\./)];
  expect(await say("dismiss 1: late on purpose")).toEqual(dismissed);
  expect(await push({ "jobs/remind.ts": `// Sends reminders.\n${JOBS["jobs/remind.ts"]}` })).toEqual(dismissed);
  expect((await say("dismiss 4"))[1]).toContain("shows no lead `4`");
});

const total = (parameters, result) => ({ "f.ts": `export function total(${parameters}) {\n  return ${result};\n}\n` });
const USE = {
  ...total("a: number", "a"),
  "u.ts": 'import { total } from "./f";\nexport function use() {\n  return total(1) + 1;\n}\n',
};
const [NULLABLE, REQUIRED] = [total("a: number", "a > 0 ? a : null"), total("a: number, b: number", "a + b")];

test("a dismissed soft lead hides no later break at its place", async () => {
  const { push, say } = await pullRequest(USE, NULLABLE);
  expect(await push()).toEqual([expect.stringMatching(/u\.ts:3.*affected-caller/)]);
  expect(await say("dismiss 1")).toEqual([expect.stringContaining("no leads")]);
  const [comment] = await push(REQUIRED);
  expect(comment).toMatch(/u\.ts:3.*stale-caller/);
  expect(comment).not.toContain("Resolved");
});

// The id is the one that version 1 of the record gave to `u.ts:3`.
const FIRST_RECORD = Buffer.from('{"shown":[],"resolved":[],"dismissed":["1978f24e"]}').toString("base64url");

test.each([
  ["a soft lead holds", NULLABLE, NULLABLE, "no leads"],
  ["a break holds", REQUIRED, REQUIRED, "no leads"],
  ["a soft lead hides no later break", NULLABLE, REQUIRED, "1 place to check"],
])("in a record of version 1, the dismissal of %s", async (_, dismissed, later, verdict) => {
  const { github, push } = await pullRequest(USE, dismissed);
  const title = `**diffhalo: no leads** at [\`head\`](${github.repositoryUrl}/commit/${github.firstHead})`;
  github.addComment(
    ACCOUNTS.workflow,
    `<!-- diffhalo:context -->\n<!-- diffhalo:leads ${FIRST_RECORD} -->\n\n${title}\n`,
  );
  for (const note of ["one", "two"]) {
    expect(await push({ ...later, "notes.md": note })).toEqual([expect.stringContaining(`diffhalo: ${verdict}**`)]);
  }
});

test("leads with one cause show its edit once", async () => {
  const { "jobs/dun.ts": _, ...oneFix } = HALF_FIX;
  const [comment] = await (await pullRequest(JOBS, oneFix)).push();
  expect(comment.match(/^@@ (changed|suggested)/gm)).toEqual(["@@ changed", "@@ suggested", "@@ suggested"]);
});

const LOGGED = priceChange("amount").replace("    return", "    console.log(amount);\n    return");

test.each([
  ["a typo", JOBS, { "jobs/notify.ts": `// Sends it.\n${JOBS["jobs/notify.ts"]}` }, {}, 0],
  ["a change with callers", SHOP, LOGGED, {}, 1],
  ["the same, when only leads are wanted", SHOP, LOGGED, { "comment-on": "leads" }, 0],
  ["a lead, when only leads are wanted", JOBS, HALF_FIX, { "comment-on": "leads" }, 1],
])("comments on %s", async (_, base, head, options, count) => {
  expect(await (await pullRequest(base, head, options)).push()).toHaveLength(count);
});
