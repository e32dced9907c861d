import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SHOP } from "../app/support.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startArtifacts } from "../support/github/artifacts.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { refusal } from "../support/github/replies.ts";
import { RUN_URL, runAction } from "../support/github/runner.ts";
import { priceChange } from "../support/github/shop.ts";

const MARKER = "<!-- diffhalo:context -->";
const warning = (pattern) => [expect.stringMatching(new RegExp(`^::warning::${pattern}`))];

test("delivers one comment despite a 502, and then edits it alone, though it is the 131st", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.addComment(ACCOUNTS.person, `${MARKER}\nPasted.`);
  github.addComment(ACCOUNTS.app, `${MARKER}\nAnother bot.`);
  while (github.comments.length < 130) github.addComment(ACCOUNTS.workflow, `Another workflow quotes ${MARKER}`);
  const others = structuredClone(github.comments);
  github.interceptOnce(/^POST .*\/comments$/, async (proceed) => {
    await proceed();
    return refusal(502, "Bad Gateway");
  });
  const callerAt = (head) => `${github.repositoryUrl}/blob/${head}/src/checkout.ts#L4`;

  const artifacts = await startArtifacts();
  const first = await runAction(github, { artifacts });
  expect(first).toMatchObject({ status: 0, commands: [], stderr: "" });
  expect(github.comments).toHaveLength(131);
  const { id, body, html_url } = github.comments[130];
  expect(body).toContain(`Used by \`checkout\` in [\`src/checkout.ts:4\`](${callerAt(github.firstHead)})`);
  expect(readMarkdown(body).codeBlocks.join()).toContain('"Pay " + totalPrice(amount)');
  expect(body.replace(/<!-- diffhalo:leads .* -->\n\n/, "")).toBe(`${MARKER}\n${first.summary}`);

  const { outputs } = first;
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(parse(readFileSync("action.yml", "utf8")).outputs).sort());
  const tokens = String(first.result.tokens);
  expect(outputs).toMatchObject({ tokens, "comment-url": html_url, "artifact-url": `${RUN_URL}/artifacts/900` });
  const [markdown, json] = [outputs["markdown-path"], outputs["json-path"]].map((path) => readFileSync(path, "utf8"));
  expect(markdown).toContain("amount + taxOn(amount)");
  const html = readFileSync(outputs["html-path"], "utf8");
  expect(html).toMatch(/^<!doctype html>.*<section id="change">/s);
  expect(first.artifacts).toEqual({
    "diffhalo-context": { "context.md": markdown, "context.json": json, "context.html": html },
  });
  expect(readdirSync(first.tempDir)).toEqual([basename(dirname(outputs["json-path"]))]);

  // The artifact's name is now taken, which must not cost the comment.
  const head = github.push(priceChange("amount * 2"));
  const second = await callAction(github, { artifacts });
  expect(second).toMatchObject({ status: 0, commands: warning("No artifact .*already exists") });
  expect(github.comments).toMatchObject([...others, { id, body: expect.stringContaining(callerAt(head)) }]);
});

test("a read-only token gets the summary, the artifact, one warning and a pass", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const inputs = { "github-token": ACCOUNTS.fork.token, "artifact-name": "halo", "fail-on-error": "true" };
  const run = await callAction(github, { inputs });
  expect(run).toMatchObject({ status: 0, commands: warning(".*pull-requests: write") });
  expect(run.summary).toContain("src/checkout.ts:4");
  expect(JSON.parse(run.artifacts.halo["context.json"]).head).toBe(github.firstHead);
  expect(run.outputs).not.toHaveProperty("comment-url");
});

test("a comment that fails does not cost the artifact and the summary, which come after it", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.interceptOnce(/^POST .*\/comments$/, () => refusal(422, "Validation Failed"));
  const run = await callAction(github);
  expect(run).toMatchObject({ status: 0, commands: warning("diffhalo did not finish: Could not write the comment") });
  expect(run.summary).toContain("src/checkout.ts:4");
  expect(run.artifacts).toHaveProperty("diffhalo-context");
});

test("when storage refuses the upload and the summary is off, the comment is still written", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const artifacts = await startArtifacts({ refusesBlobs: true });
  const run = await callAction(github, { artifacts, inputs: { summary: "false" } });
  expect(run).toMatchObject({ status: 0, commands: warning("No artifact "), summary: "" });
  expect(run.outputs).not.toHaveProperty("artifact-url");
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("src/checkout.ts:4") }]);
});

test("on an Enterprise Server, a refused comment and the missing artifact share one warning", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const inputs = { "github-token": ACCOUNTS.fork.token };
  const run = await callAction(github, { inputs, env: { GITHUB_SERVER_URL: github.url } });
  expect(run).toMatchObject({ status: 0, commands: warning("No artifact .*Enterprise.*refused the comment") });
  expect(run.summary).toContain("src/checkout.ts:4");
  expect(run.artifacts).toEqual({});
});

test("a result too large for the comment and the summary is cut between fragments, and links to the whole", async () => {
  // A link repeats its path, percent-encoded: a long one passes a megabyte with little to parse.
  const far = `${`${"遠".repeat(80)}/`.repeat(3)}users.ts`;
  const names = Array.from({ length: 40 }, (_, index) => `step${index}`);
  const steps = (value) => names.map((name) => `export function ${name}() {\n  return ${value};\n}\n`).join("\n");
  const user = (name, letter) => `export function ${name}${letter}() {\n  return ${name}();\n}\n`;
  const users = names.flatMap((name) => [..."ABCDEFGH"].map((letter) => user(name, letter))).join("\n");
  const files = { "steps.ts": steps(1), [far]: `import { ${names.join(", ")} } from "../../../steps";\n\n${users}` };
  const github = await startGitHub(files, { "steps.ts": steps(2) });

  const run = await callAction(github, {
    inputs: { budget: "200000", tau: "0", history: "0", "comment-on": "changes" },
  });
  expect(run).toMatchObject({ status: 0, commands: [] });
  const { fragments, symbols } = JSON.parse(run.artifacts["diffhalo-context"]["context.json"]);
  expect(symbols).toHaveLength(names.length);
  const [comment, summary] = [github.comments[0].body, run.summary].map(readMarkdown);
  // Within an open fence the last line would be no link.
  expect(comment.links.at(-1)).toBe(RUN_URL);
  expect(summary.links.at(-1)).toBe(run.outputs["artifact-url"]);
  expect(summary.codeBlocks.length).toBeGreaterThan(0);
  const whole = fragments.map(({ text }) => text.replace(/\n$/, ""));
  expect(whole).toEqual(expect.arrayContaining([...comment.codeBlocks, ...summary.codeBlocks]));
});

test("a quiet change gets no comment", async () => {
  const github = await startGitHub(SHOP, { "notes.txt": "A note.\n" });
  const run = await callAction(github, { inputs: { artifact: "false" } });
  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining("diffhalo: no leads") });
  expect(github.comments).toEqual([]);
});
