import { expect, test } from "@jest/globals";
import { publishCheckRun } from "../../src/app/check-run.ts";
import { handleTrigger } from "../../src/github/flow.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

test("a head keeps one check run, whose text is inert and within the limit", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const host = { token: ACCOUNTS.app.token, gitDir: scratchDir(), comment: false };
  const { analysis } = await handleTrigger(github.octokit(ACCOUNTS.app), { kind: "push", ...github.address }, host);
  const publish = (markdown, account = ACCOUNTS.app) =>
    publishCheckRun(github.octokit(account), 1, "diffhalo", {
      ...analysis,
      context: { ...analysis.context, markdown },
    });

  expect(await publish("text", ACCOUNTS.fork)).toBeUndefined();
  const hostile = "`````\n@mona #1";
  const url = await publish(hostile);
  expect(readMarkdown(github.checkRuns[0].output.text)).toMatchObject({ prose: "", codeBlocks: [hostile] });

  expect(await publish("é".repeat(40_000))).toBe(url);
  expect(github.checkRuns).toMatchObject([{ html_url: url, output: { text: expect.stringContaining("diffhalo pr") } }]);
});
