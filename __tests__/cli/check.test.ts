import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { HALF_FIX, JOBS, REST_OF_FIX } from "../support/forgotten.ts";
import { createRepository } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { CLI } from "./run-cli.ts";

const [HOOK] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
const HOOK_ARGS = [...HOOK.entry.split(" ").slice(1), ...HOOK.args];
const runHook = (cwd, env) => callCli(HOOK_ARGS, { cwd, env });
const BREAK = { "jobs/notify.ts": JOBS["jobs/notify.ts"].replace("string)", "string, at: Date)") };
const BROKEN = { status: 1, stdout: expect.stringContaining("jobs/bill.ts:7: This call of notify no longer fits") };

test("the hook prints a lead and passes, is silent for a complete change, and judges only what is staged", async () => {
  const { dir, write, git } = createRepository(JOBS);
  write(HALF_FIX);
  git("add", ".");
  write(REST_OF_FIX);
  expect(await runHook(dir)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^jobs\/remind.ts:6: still has [^\n]+\n$/),
  });
  git("add", ".");
  write(BREAK);
  expect(await runHook(dir)).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a file that is left out of the index does not make the commit whole", async () => {
  const { dir, git } = createRepository(JOBS);
  git("rm", "--cached", "jobs/notify.ts");
  expect(await runHook(dir)).toMatchObject({ status: 1, stdout: expect.stringContaining("dangling-reference") });
});

test("the hook sees the index that `git commit -a` makes, and the range that pre-commit names", async () => {
  const { dir, write, git, commit } = createRepository(JOBS);
  const command = [process.execPath, CLI, ...HOOK_ARGS, "--no-cache"].map((word) => `'${word}'`).join(" ");
  write({ ...BREAK, ".git/hooks/pre-commit": `#!/bin/sh\n${command}\n` });
  chmodSync(join(dir, ".git/hooks/pre-commit"), 0o755);
  expect(() => git("commit", "-am", "break")).toThrow("no longer fits");
  commit({ ".git/hooks/pre-commit": null });
  expect(await runHook(dir, { PRE_COMMIT_FROM_REF: "HEAD~1", PRE_COMMIT_TO_REF: "HEAD" })).toMatchObject(BROKEN);
});

test("a check with nothing to compare says so, and fails unless that is what it was asked about", async () => {
  const { dir } = createRepository(JOBS, BREAK);
  const stderr = expect.stringMatching(/nothing was checked/i);
  expect(await callCli(["check", "--fail-on", "stale-caller"], { cwd: dir })).toEqual({
    status: 2,
    stdout: "",
    stderr,
  });
  expect(await runHook(dir)).toEqual({ status: 0, stdout: "", stderr });
});

test("the hook lets a repository's first commit through", async () => {
  const { dir, write, git } = createRepository();
  write(JOBS);
  git("add", ".");
  expect(await runHook(dir)).toMatchObject({ status: 0, stdout: "" });
});

test("the JSON has the leads and findings as a context has them", async () => {
  const { dir } = createRepository(JOBS, { ...HALF_FIX, ...BREAK });
  const json = async (command) =>
    JSON.parse((await callCli([command, "HEAD^!", "--format", "json"], { cwd: dir })).stdout);
  const checked = await json("check");
  expect(checked.leads).toContainEqual(expect.objectContaining({ kind: "stale-caller", path: "jobs/bill.ts" }));
  expect(await json("diff")).toMatchObject(checked);
});
