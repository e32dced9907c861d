import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { createRepository, filesOf } from "../support/repository.ts";

test("a file that always changed with this one is named, with the counts", async () => {
  const versions = Array.from({ length: 8 }, (_, n) =>
    filesOf({ "a.ts": `export const a = ${n};\n`, "a.json": `[${n}]\n` }),
  );
  const { dir } = createRepository(...versions, { "a.ts": "export const a = 9;\n" });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.findings).toEqual([
    {
      kind: "usual-companion",
      path: "a.json",
      line: 1,
      message: "This file changed in 7 of the last 7 commits to a.ts, but not now",
      anchor: { path: "a.ts", line: 1 },
    },
  ]);
});

test.each([
  ["the version", '"1.0.7"', '"1.1.0"', ["version.txt:1"]],
  ["a dependency", '"^2.0.0"', '"^3.0.0"', []],
  ["a script", '"test": "jest",', '"test": "jest",\n    "build": "tsc",', []],
])("a usual companion speaks only if it lags behind the edit: %s", async (_, old, now, expected) => {
  const manifest = (n) =>
    `{\n  "version": "1.0.${n}",\n  "scripts": {\n    "test": "jest",\n    "lint": "biome"\n  },\n  "dependencies": { "left": "^2.0.0" }\n}\n`;
  const versions = Array.from({ length: 8 }, (_, n) => ({ "package.json": manifest(n), "version.txt": `1.0.${n}\n` }));
  const { dir } = createRepository(...versions, { "package.json": manifest(7).replace(old, now) });
  const { findings } = (await diffContext({ repo: dir, range: "HEAD^!" })).result;
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual(expected);
});

test("a translation is no usual companion", async () => {
  const texts = (n) => `{\n  "title": "Release-${n}"\n}\n`;
  const both = Array.from({ length: 8 }, (_, n) => ({ "src/lang/sv.json": texts(n), "src/lang/pl.json": texts(n) }));
  const { dir } = createRepository(...both, { "src/lang/sv.json": texts(9) });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.leads).toEqual([]);
});

test("translations of one another are no companions", async () => {
  const versions = Array.from({ length: 8 }, (_, n) => ({ "ui/ca.json": `[${n}]\n`, "ui/pt_BR.json": `[${n}]\n` }));
  const { dir } = createRepository(...versions, { "ui/ca.json": "[9]\n" });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.findings).toEqual([]);
});
