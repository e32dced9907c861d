import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { agentTools, diffContext, format } from "../../src/index.ts";
import { appFor } from "../app/in-process.ts";
import { callCli } from "../cli/call-cli.ts";
import { LAST_COMMIT } from "../cli/run-cli.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { startModel } from "../support/github/model.ts";
import { importRepository } from "../support/imported.ts";

const total = (parameters) => `export function total(${parameters}) {\n  return a;\n}\n`;
const caller = (line) => `import { total } from "./f";\n\nexport function use() {\n${line}\n  return total(1);\n}\n`;

/** All that the Action and the app write or send about a change. */
async function published(before, after) {
  const [github, model] = await Promise.all([startGitHub(before, after), startModel([])]);
  const run = await callAction(github, {
    inputs: { model: "tiny", "model-provider": "openai", "model-url": model.url },
  });
  await (await appFor(github)).onPull("opened");
  return {
    log: run.log,
    summary: run.summary,
    ...run.artifacts["diffhalo-context"],
    comments: github.comments.map(({ body }) => body).join("\n"),
    check: Object.values(github.checkRuns.at(-1).output).join("\n"),
    prompt: model.requests.map(({ text }) => JSON.parse(text).messages.map(({ content }) => content)).join("\n"),
  };
}

const holding = (texts, pattern) => Object.keys(texts).filter((name) => pattern.test(texts[name]));

test("a password of plain words, or a Secret's data, reaches no comment, summary, check, model or tool", async () => {
  const settings = (word, more) => ({
    "compose.yml": `services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: ${word}\n`,
    "app.properties": `spring.datasource.password=${word}\n`,
    "k8s/db.yml": `kind: Secret\nstringData:\n${"  a: b\n".repeat(30)}  users: |\n    horseA,\n    horseB,\n${more}`,
  });
  const before = {
    ...settings("sunshine", ""),
    "f.ts": total("a: number"),
    "u.ts": caller('  const password = "correct horse battery staple";'),
    "k8s/copy.yml": "kind: Secret\nstringData:\n  users: |\n    horseA,\n    horseB,\n  db: sunshine\n",
  };
  const after = { ...settings("BlueTigerRiver", "    horseC,\n"), "f.ts": total("a: number, b: number") };
  const texts = await published(before, after);
  const tools = agentTools({ repo: importRepository(before, after).dir, range: "HEAD^!" });
  const read = tools.find(({ name }) => name === "read_code");
  texts.tool = await read.call({ path: "k8s/db.yml", start: 35 });
  expect(holding(texts, /\[redacted\]/)).toEqual(
    expect.arrayContaining(["comments", "summary", "check", "prompt", "tool"]),
  );
  expect(holding(texts, /horse|sunshine|BlueTiger/)).toEqual([]);
});

const UNSEEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u;
const NOISY = caller('  log("\u001b[2J \u009b \u202e \u200f \u007f");');

test("control characters and bidirectional marks are spelt out in all that is published", async () => {
  const texts = await published({ "f.ts": total("a"), "u\u202e.ts": NOISY }, { "f.ts": total("a, b") });
  expect(holding(texts, /\\u001b\[2J \\u009b \\u202e/)).toEqual(expect.arrayContaining(["comments", "prompt"]));
  expect(holding({ ...texts, log: texts.log.replaceAll("\r\n", "\n") }, UNSEEN)).toEqual([]);
});

test("and in every format, where the count of tokens stays exact and data keeps its values", async () => {
  const path = "u\u001b\u202e.ts";
  const { dir } = importRepository({ "f.ts": total("a"), [path]: NOISY }, { "f.ts": total("a, b") });
  const request = { repo: dir, range: "HEAD^!" };
  const context = await diffContext(request);
  const texts = {
    tool: await agentTools(request)
      .find(({ name }) => name === "read_code")
      .call({ path }),
  };
  for (const name of ["markdown", "json", "yaml", "html", "sarif"]) texts[name] = await format(context, name);
  expect(holding(texts, UNSEEN)).toEqual([]);
  expect(context.result).toMatchObject({ tokens: countTokens(texts.markdown), findings: [{ path }] });
  expect([JSON.parse(texts.json), parse(texts.yaml)]).toEqual([context.result, context.result]);
});

test("no path makes a line of `check`, or of its error, a workflow command", async () => {
  const paths = ["::warning::w.ts", " ::error::y.ts", "##[error]x.ts", "z\u202e.ts"];
  const callers = Object.fromEntries(paths.map((path) => [path, caller("")]));
  const { dir } = importRepository(
    { "f.ts": total("a: number"), ...callers },
    { "f.ts": total("a: number, b: number"), "##[group]\u202e.ts": "\0" },
  );
  const { stdout, stderr } = await callCli(["check", LAST_COMMIT, "--repo", dir, "--fail-on", "unchecked"]);
  expect(stdout.match(/^.*(?=:5: This call)/gm).sort()).toEqual([
    "## [error]x.ts",
    "./ ::error::y.ts",
    "./::warning::w.ts",
    "z\\u202e.ts",
  ]);
  expect(stderr).toContain("## [group]\\u202e.ts");
});

test("a break of a Latin-1 name fails the Action's check", async () => {
  const saved = (text) => Buffer.from(text.replaceAll("total", "größe"), "latin1");
  const before = { "f.ts": saved(total("a: number")), "u.ts": saved(caller("")) };
  const github = await startGitHub(before, { "f.ts": saved(total("a: number, b: number")) });
  const run = await callAction(github, { inputs: { "fail-on": "stale-caller", artifact: "false", history: "0" } });
  expect(run).toMatchObject({ status: 1, log: expect.stringContaining("not UTF-8") });
});
