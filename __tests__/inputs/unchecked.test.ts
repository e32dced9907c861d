import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { appFor } from "../app/in-process.ts";
import { callCli } from "../cli/call-cli.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { runAction } from "../support/github/runner.ts";
import { importRepository } from "../support/imported.ts";
import { createRepository } from "../support/repository.ts";
import { EDIT, price, SHOP, user } from "./check.ts";

const RESHAPED = { "price.ts": price().replace("(n)", "(n, tax)") };
const DEEP = `const deep = ${"[".repeat(2100)}${"]".repeat(2100)};\n`;
const padding = (megabytes) => `// ${"-".repeat(996)}\n`.repeat(1000 * megabytes);

async function gate({ dir }, options = {}) {
  const request = { repo: dir, range: "HEAD^!", options: { "fail-on": ["unchecked"], history: 0, ...options } };
  const { result, failures } = await diffContext(request);
  const unread = result.unchecked.filter(({ reason }) => reason).map(({ name, reason }) => [name, reason]);
  return { failures, unread: Object.fromEntries(unread) };
}

test("changed source that cannot be read is unchecked, and what is left out by name is not", async () => {
  const repo = importRepository(
    { ...SHOP, "old.py": padding(4.2) },
    {
      "old.py": null,
      "new.py": padding(4.2),
      "nul.c": "int a;\0",
      "stored.go": "version https://git-lfs.github.com/spec/v1\n",
      "packed.js": "f(1);".repeat(500),
      "broken.ipynb": "{",
      "picture.dat": "\0",
      "skipped.c": "\0\0",
      "node_modules/a/index.js": "\0",
    },
  );
  expect(await gate(repo, { ignore: ["skipped.c"] })).toEqual({
    failures: ["unchecked"],
    unread: {
      "new.py": "too large",
      "nul.c": "binary",
      "stored.go": "LFS pointer",
      "packed.js": "minified",
      "broken.ipynb": "not a readable notebook",
    },
  });
});

test("source that cannot be read is unchecked once a check needs it, and not before", async () => {
  const users = {
    "huge.ts": user() + padding(4.2),
    "large.ts": user() + padding(1.1),
    "deep.ts": user() + DEEP,
    "unrelated.ts": DEEP,
    "other.py": "\0",
  };
  expect(await gate(importRepository({ ...SHOP, ...users }, EDIT))).toEqual({ failures: [], unread: {} });
  expect(await gate(importRepository({ ...SHOP, ...users }, RESHAPED))).toEqual({
    failures: ["unchecked"],
    unread: { "huge.ts": "too large", "large.ts": "too large to parse", "deep.ts": "too complex to parse" },
  });
});

test("a bundle that is vendored or left alone fails nothing, even if it has a name that is sought", async () => {
  const bundle = user().replaceAll("\n", " ") + "f(1);".repeat(220_000);
  const before = { ...SHOP, "public/app.js": bundle, "public/vendor/tool/app.js": "f(1);".repeat(500) };
  const repo = importRepository(before, { ...RESHAPED, "public/vendor/tool/app.js": null });
  expect(await gate(repo)).toEqual({ failures: [], unread: {} });
});

test("a file whose object is lost is unchecked, and the CLI says so with or without failing", async () => {
  const { dir, git } = createRepository(SHOP, RESHAPED);
  rmSync(join(dir, ".git/objects", git("rev-parse", "HEAD^:price.ts").replace(/../, "$&/")), { force: true });
  const check = (...flags) => callCli(["check", "HEAD^!", "--repo", dir, "--no-cache", ...flags]);
  expect(await check()).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Not checked: price\.ts \(.*absent/),
  });
  const stderr = expect.stringMatching(/^diffhalo: some source is unchecked: price\.ts \(.*absent.*`ignore`.*\n$/);
  expect(await check("--fail-on", "unchecked")).toMatchObject({ status: 1, stderr });
});

test("the Action's input fails the step, and the base branch's config fails the app's check", async () => {
  const config = { ".github/diffhalo.yaml": "fail-on: unchecked\nignore: nowhere\n" };
  const github = await startGitHub({ ...SHOP, ...config }, { "@mona.ts": DEEP });
  const run = await runAction(github, { inputs: { "fail-on": "stale-caller, unchecked" } });
  expect(run.status).toBe(1);
  expect(run.commands).toEqual([
    expect.stringMatching(/^::error::.* unchecked: @mona\.ts \(too complex to parse\)\. .*`ignore`/),
    expect.stringMatching(/^::warning::ignore: "nowhere" matches no file/),
  ]);

  await (await appFor(github)).onPull("opened");
  const [{ conclusion, output }] = github.checkRuns;
  expect([conclusion, output.title]).toEqual(["failure", expect.stringContaining("some source unchecked")]);
  expect(output.summary).toContain("`@mona.ts` (too complex to parse)");
  expect(output.summary).toContain('`ignore: "nowhere" matches no file');
});
