import { expect, test } from "vitest";
import { leadStatement, sentencesIn } from "../../bench/reading/statements.ts";
import { handleTrigger } from "../../src/pull/flow.ts";
import { HALF_FIX, JOBS } from "../support/forgotten.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";

test("--format comment prints what the pull request gets, and a reader is shown it with no confidence", async () => {
  const github = await startGitHub(JOBS, HALF_FIX);
  const host = { token: ACCOUNTS.workflow.token, gitDir: scratchDir() };
  const { analysis } = await handleTrigger(github.forge(), { kind: "push", ...github.address }, host);
  const { stdout } = await callCli(["diff", `main..${github.firstHead}`, "--format", "comment"], {
    cwd: github.origin.dir,
  });
  expect(stdout).toBe(github.comments[0].body.replaceAll(github.repositoryUrl, "."));

  const statements = [leadStatement("head", analysis.context.result.leads[0]), ...sentencesIn("head", stdout)];
  expect(statements.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^jobs\/remind.ts:6 still has [^%]+$/),
    expect.stringMatching(/^`jobs\/remind.ts:6` still has [^%]+$/),
  ]);
});

test("it prints nothing for a change that gets no comment", async () => {
  const { dir } = createRepository(JOBS, { "jobs/notify.ts": `// Sends it.\n${JOBS["jobs/notify.ts"]}` });
  expect(await callCli(["diff", "HEAD^!", "--format", "comment"], { cwd: dir })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
});
