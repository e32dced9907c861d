import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository, scratchDir } from "../support/repository.ts";
import { contextOf, EDIT, SHOP } from "./check.ts";

const [major, minor] = execFileSync("git", ["version"], { encoding: "utf8" }).match(/\d+/g).map(Number);
const hasConfigHooks = major > 2 || minor >= 54;

test.runIf(hasConfigHooks)("a hook that git's config defines is not run", async () => {
  const [repo, trace] = [createRepository(SHOP), join(scratchDir(), "ran")];
  repo.git("config", "hook.my.spy.event", "post-index-change");
  repo.git("config", "hook.my.spy.command", `touch '${trace}'; true`);
  repo.write(EDIT);
  expect((await contextOf(repo, { range: "HEAD" })).files).toHaveLength(1);
  expect(existsSync(trace)).toBe(false);
  repo.git("add", ".");
  expect(existsSync(trace)).toBe(true);
});
