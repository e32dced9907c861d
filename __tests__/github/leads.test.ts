import { expect, test } from "vitest";
import { handleTrigger } from "../../src/pull/flow.ts";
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
    await handleTrigger(github.forge(), { ...github.address, ...trigger }, host);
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
  expect(comment.match(/^@@ [^:]+/gm)).toEqual(["@@ changed", "@@ not changed", "@@ not changed"]);
});

const LOGGED = priceChange("amount").replace("    return", "    console.log(amount);\n    return");

test.each([
  ["a typo", JOBS, { "jobs/notify.ts": `// Sends it.\n${JOBS["jobs/notify.ts"]}` }, {}, 0],
  ["a change with callers", SHOP, LOGGED, {}, 0],
  ["the same, when changes are wanted", SHOP, LOGGED, { "comment-on": "changes" }, 1],
  [
    "a typo, when changes are wanted",
    JOBS,
    { "jobs/notify.ts": `// Sends it.\n${JOBS["jobs/notify.ts"]}` },
    { "comment-on": "changes" },
    0,
  ],
])("comments on %s", async (_, base, head, options, count) => {
  expect(await (await pullRequest(base, head, options)).push()).toHaveLength(count);
});

test("the comment is short, until `/context` asks for the halo", async () => {
  const { push, say } = await pullRequest(JOBS, HALF_FIX);
  const [brief] = await push();
  expect(brief.length).toBeLessThan(3000);
  expect(brief).not.toContain("<details>");
  expect(await say("")).toEqual([expect.stringMatching(/1 place to check.*<summary>Context/s)]);
});

test("a lead that is no longer raised, though its line stays, just goes", async () => {
  const { push } = await pullRequest(USE, NULLABLE);
  await push();
  const [comment] = await push(total("a: number", "a + 1"));
  expect(comment).toContain("no leads");
  expect(comment).not.toMatch(/Resolved|u\.ts/);
});

test("a patch inside the diff is offered once as a suggestion, and one outside is not", async () => {
  const source = (name) => `def ${name}(path):\n    return open(path)\n`;
  const user = (last) => `import a\na.load(1)\nprint(${last})\n`;
  const { github, push } = await pullRequest(
    { "a.py": source("load"), "b.py": user(1), "c.py": user(1) },
    { "a.py": source("read"), "b.py": user(2) },
  );
  await push();
  await push({ "notes.md": "one" });
  expect(github.reviews).toHaveLength(1);
  expect(github.reviews[0].comments).toMatchObject([
    { path: "b.py", line: 2, side: "RIGHT", body: expect.stringMatching(/\n```suggestion\na\.read\(1\)\n```$/) },
  ]);
});
