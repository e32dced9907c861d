import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { prune } from "../../src/cache-files.ts";
import { python } from "../../src/languages/python/python.ts";
import { typescript } from "../../src/languages/typescript/typescript.ts";
import { DiskCache } from "../../src/syntax/cache.ts";
import { loadReader } from "../../src/syntax/parser.ts";
import { createRepository, scratchDir } from "../support/repository.ts";

const renaming = (name) => ({ ...python.grammars[".py"], prepare: (text) => text.replace("f", name) });

test.each([
  [".py and .ipynb", "\u001etext\ndef f(): pass\n", python.grammars[".py"], python.grammars[".ipynb"]],
  [".ts and .vue", "function f() {}\n", typescript.grammars[".ts"], typescript.grammars[".vue"]],
  ["`prepare` functions with the same source", "f = 1\n", renaming("a"), renaming("b")],
])("%s do not share the facts of one text", async (_, text, ...grammars) => {
  const [read, cache] = [(await loadReader()).facts, new DiskCache(scratchDir())];
  const fresh = grammars.map((grammar) => read(text, grammar));
  expect(fresh[0].definitions).not.toEqual(fresh[1].definitions);
  expect(grammars.map((grammar) => cache.through(text, grammar, () => read(text, grammar)))).toEqual(fresh);
  expect(grammars.map((grammar) => cache.through(text, grammar, () => "parsed again"))).toEqual(fresh);
});

test("an installation with another parser, runtime or chunk of code reuses no entry", () => {
  const [home, cache] = [scratchDir(), scratchDir()];
  cpSync(process.env.DIFFHALO_TEST_DIST, join(home, "dist"), { recursive: true });
  for (const name of ["grammars", "package.json"]) cpSync(name, join(home, name), { recursive: true });
  symlinkSync(resolve("data"), join(home, "data"), "junction");
  const { dir } = createRepository({ "a.py": "def f():\n    return 1\n" }, { "a.py": "def f():\n    return 2\n" });
  const entriesAfterRun = () => {
    execFileSync(process.execPath, [join(home, "dist/cli.js"), "diff", "HEAD^!", "--repo", dir, "--cache-dir", cache]);
    return readdirSync(join(cache, "facts"), { recursive: true }).filter((name) => name.endsWith(".json")).length;
  };
  const rewrite = (path, change) => writeFileSync(join(home, path), change(readFileSync(join(home, path))));
  const withEmptySection = (wasm) => Buffer.concat([wasm, Buffer.from("\x00\x02\x01x")]);

  const counts = [entriesAfterRun(), entriesAfterRun()];
  rewrite("grammars/python.wasm.gz", (packed) => gzipSync(withEmptySection(gunzipSync(packed))));
  counts.push(entriesAfterRun());
  rewrite("grammars/web-tree-sitter.wasm", withEmptySection);
  counts.push(entriesAfterRun());
  writeFileSync(join(home, "dist/chunks/chunk-ANOTHER.js"), "");
  counts.push(entriesAfterRun());
  expect(counts).toEqual([2, 2, 4, 6, 8]);
});

test("the cache keeps its newest entries", () => {
  const dir = scratchDir();
  for (const [age, name] of ["old", "middle", "new"].entries()) {
    writeFileSync(join(dir, name), "1234567890");
    utimesSync(join(dir, name), age + 1, age + 1);
  }
  prune(dir, 25);
  expect(readdirSync(dir)).toEqual(["middle", "new"]);
});
