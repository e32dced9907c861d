import { expect, test } from "vitest";
import { readBaseConfig } from "../../src/pull/base-config.ts";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { refusal } from "../support/github/replies.ts";

const CONFIG = ".github/diffhalo.yml";
const start = () => startGitHub({ "a.txt": "a" }, { [CONFIG]: "redact: false" });
const read = async (github) => readBaseConfig(github.forge(), await resolvePullRequest(github.forge(), github.address));

test("a config that only the pull request has is not read", async () => {
  expect(await read(await start())).toEqual({ options: {}, warnings: [] });
});

test("the config is that of the base branch's tip", async () => {
  const github = await start();
  github.origin.commit({ [CONFIG]: "budget: 900" });
  expect((await read(github)).options).toEqual({ budget: 900 });
});

test("a folder in its place is named", async () => {
  const github = await start();
  github.origin.commit({ [`${CONFIG}/inside`]: "x" });
  await expect(read(github)).rejects.toThrow(`${CONFIG} on the base branch is not a file`);
});

test("a config that cannot be read is not taken for an absent one", async () => {
  const github = await start();
  github.interceptOnce(/contents/, () => refusal(503, "Unavailable"));
  await expect(read(github)).rejects.toMatchObject({ code: "forge-failed" });
});
