import { expect, test } from "vitest";
import { closeCheck, readCheck } from "../../src/app/check-run.ts";
import { analysed } from "../../src/app/conclusions.ts";
import { githubForge } from "../../src/forges/github/forge.ts";
import { handleTrigger } from "../../src/pull/flow.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { priceChange } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";
import { SHOP } from "./support.ts";

/** `publish` closes the check with a real analysis, after changes to its context. */
async function start(change) {
  const github = await startGitHub(SHOP, change);
  const [octokit, trigger] = [github.octokit(ACCOUNTS.app), { kind: "push", ...github.address }];
  const host = { token: ACCOUNTS.app.token, gitDir: scratchDir(), comment: false };
  const { analysis } = await handleTrigger(githubForge(octokit), trigger, host);
  const check = await readCheck(octokit, 1, trigger);
  const publish = (changes, client = octokit) =>
    closeCheck(client, check, analysed({ ...analysis, context: { ...analysis.context, ...changes } }));
  return { github, publish, result: analysis.context.result };
}

test("a check run's text is inert and within the limit", async () => {
  const { github, publish } = await start(priceChange());
  expect(await publish({}, github.octokit(ACCOUNTS.fork))).toBeUndefined();
  const hostile = "`````\n@mona #1";
  expect(await publish({ markdown: hostile })).toBe(github.checkRuns[0].html_url);
  expect(readMarkdown(github.checkRuns[0].output.text)).toMatchObject({ prose: "", codeBlocks: [hostile] });

  await publish({ markdown: "é".repeat(40_000) });
  expect(github.checkRuns.at(-1).output.text).toContain("diffhalo pr");
});

test("the newest run annotates today's findings once each, fail-on fails it, and what is unchecked is said", async () => {
  const { github, publish, result } = await start({ "notes.txt": "Nothing uses this.\n" });
  const finding = (kind, line) => ({ kind, path: "src/tax.ts", line, message: "@mona is named here" });
  const findings = Array.from({ length: 120 }, (_, at) => finding(at ? "stale-mention" : "stale-caller", at + 1));
  const unchecked = [{ name: "get", files: 3 }];

  await publish({ result: { ...result, findings, unchecked }, failures: ["stale-caller"] });
  const [run] = github.checkRuns;
  expect(run.conclusion).toBe("failure");
  expect(run.annotations.map(({ start_line }) => start_line)).toEqual(findings.map(({ line }) => line));
  expect(run.annotations.slice(0, 2)).toMatchObject([{ annotation_level: "failure" }, { annotation_level: "warning" }]);
  expect(run.output.summary).toContain("**Not checked:** findings may be missing for uses of `get`.");
  expect(readMarkdown(run.output.summary).prose).not.toContain("@mona");

  await publish({ result: { ...result, findings: [finding("stale-mention", 200)] }, failures: [] });
  expect(github.checkRuns.at(-1)).toMatchObject({ conclusion: "neutral", annotations: [{ start_line: 200 }] });
});
