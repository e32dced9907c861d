import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { parse } from "yaml";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { runAction } from "../support/github/runner.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

const CONFIG = ".github/diffhalo.yml";
const resultOf = (run) => JSON.parse(readFileSync(run.outputs["json-path"], "utf8"));

test("comments with a caller in an untouched file, and a second run updates that comment", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.origin.commit({ "later.ts": "export const later = 1;\n" });
  const callerAt = (head) => `${github.repositoryUrl}/blob/${head}/src/checkout.ts#L4`;

  const first = await runAction(github);
  expect(first).toMatchObject({ status: 0, commands: [] });
  const [{ id, body }] = github.comments;
  expect(body).toContain(`Called by \`checkout\` in [\`src/checkout.ts:4\`](${callerAt(github.firstHead)})`);
  expect(body).toContain("Relies on `taxOn`");
  expect(readMarkdown(body).codeBlocks.join()).toContain('"Pay " + totalPrice(amount)');
  expect(body).toBe(`<!-- diffhalo:context -->\n${first.summary}`);

  expect(Object.keys(first.outputs)).toEqual(Object.keys(parse(readFileSync("action.yml", "utf8")).outputs));
  const files = [{ path: "src/price.ts" }];
  expect(resultOf(first)).toMatchObject({ base: github.pull.baseSha, head: github.firstHead, files });
  expect(readFileSync(first.outputs["markdown-path"], "utf8")).toContain("amount + taxOn(amount)");
  expect(readdirSync(first.tempDir)).toEqual([basename(dirname(first.outputs["json-path"]))]);

  const head = github.push(priceChange("amount * 2"));
  expect(await runAction(github)).toMatchObject({ status: 0, commands: [] });
  expect(github.comments).toMatchObject([{ id, body: expect.stringContaining(callerAt(head)) }]);
  expect(github.comments[0].body).not.toContain(github.firstHead);
});

test("inputs win over the base branch's config, and the pull request's config counts for nothing", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.origin.commit({ [CONFIG]: "budget: 900\nignore: [src/tax.ts]\n" });
  github.push({ [CONFIG]: "ignore: [src/checkout.ts]\n" });
  const run = await runAction(github, { inputs: { budget: "2000", comment: "false", alpha: "" } });
  expect(resultOf(run).budget).toBe(2000);
  expect(run.summary).toContain("src/checkout.ts");
  expect(run.summary).not.toContain("src/tax.ts");
  expect(github.comments).toEqual([]);
});

test("a read-only token gets the summary, the files, one warning and a pass", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const run = await runAction(github, { inputs: { "github-token": ACCOUNTS.fork.token } });
  expect(run).toMatchObject({ status: 0, commands: [expect.stringMatching(/^::warning::.*pull-requests: write/)] });
  expect(run.summary).toContain("src/checkout.ts:4");
  expect(resultOf(run).head).toBe(github.firstHead);
});

test("a change with no halo gets no comment", async () => {
  const github = await startGitHub(SHOP, { "notes.txt": "A note.\n" });
  const run = await runAction(github);
  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining("found no callers") });
  expect(github.comments).toEqual([]);
});

test("the token reaches neither the log nor git's arguments, with git's tracing on", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const tracePath = join(scratchDir(), "trace");
  const run = await runAction(github, { env: { GIT_TRACE: tracePath, GIT_TRACE_CURL: tracePath, RUNNER_DEBUG: "1" } });
  const { token } = ACCOUNTS.workflow;
  const seen = run.log + readFileSync(tracePath, "utf8");
  expect(run.status).toBe(0);
  expect(seen).toContain("git fetch");
  expect(seen).not.toContain(token);
  expect(seen).not.toContain(Buffer.from(`x-access-token:${token}`).toString("base64"));
});

test("a broken config is named, and its text issues no workflow command", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.origin.commit({ [CONFIG]: '"##[error]\\n::warning::key": 1\n' });
  const run = await runAction(github);
  expect(run).toMatchObject({ status: 1, commands: [expect.stringMatching(/^::error::.*diffhalo\.yml on the base/)] });
  expect(run.log).not.toContain("##[");
});

test.each([
  [{ inputs: { budget: "lots" } }, /input budget/],
  [{ inputs: { comment: "maybe" } }, /input comment must be true or false, not "maybe"/],
  [{ inputs: { "github-token": "" } }, /input github-token is empty/],
  [{ eventName: "push" }, /pull_request events, not on push/],
])("%j fails with one line that names the cause", async (setup, cause) => {
  const run = await runAction(await startGitHub(SHOP, priceChange()), setup);
  expect(run.status).toBe(1);
  expect(run.log.trim().split("\n")).toEqual([expect.stringMatching(cause)]);
});
