import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";

const dist = process.env.DIFFHALO_TEST_DIST;
const read = (path) => readFileSync(join(dist, path), "utf8");

test("the notices cover bundled packages and grammars, and no development tool", () => {
  const named = [...read("THIRD-PARTY-NOTICES.txt").matchAll(/^={80}\n(\S+) \d/gm)].map(([, name]) => name);
  expect(named).toEqual(expect.arrayContaining(["@actions/core", "bullmq", "probot", "tree-sitter-python", "zod"]));
  expect(named).not.toContain("esbuild");
});

test("no file depends on the folder it was built in, or on git's line endings", () => {
  const files = readdirSync(dist, { recursive: true }).filter((path) => /\.(js|txt)$/.test(path));
  expect(files).toContain("cli.js");
  expect(
    files.filter((path) => read(path).includes(`${process.cwd()}/node_modules`) || read(path).includes("\r")),
  ).toEqual([]);
});

test("the library loads, and prints nothing of its own", () => {
  const script = `console.log(typeof (await import("${pathToFileURL(join(dist, "index.js"))}")).diffContext)`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toBe(
    "function\n",
  );
});
