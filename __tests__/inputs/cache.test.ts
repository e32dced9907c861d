import { chmodSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { createRepository, filesOf, scratchDir } from "../support/repository.ts";
import { EDIT, SHOP, user } from "./check.ts";

async function expectSameBytes({ dir }, cacheDir) {
  const run = async (request) => JSON.stringify(await diffContext({ repo: dir, range: "HEAD~1", ...request }));
  const [plain, ...cached] = await Promise.all([run({}), run({ cacheDir }), run({ cacheDir })]);
  expect(cached).toEqual([plain, plain]);
}

test("a cache changes nothing across a rename, its revert, or damage", async () => {
  const [repo, cache] = [createRepository(SHOP, EDIT), scratchDir()];
  for (const files of [{}, { "cart.ts": null, "basket.ts": user() }, { "cart.ts": user(), "basket.ts": null }]) {
    repo.write(files);
    await expectSameBytes(repo, cache);
  }
  const stored = readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(stored.length).toBeGreaterThan(0);
  for (const { parentPath, name } of stored) truncateSync(join(parentPath, name), 9);
  await expectSameBytes(repo, cache);
}, 30_000);

test("no secret reaches the cache, even with masking off", async () => {
  const secrets = [`ghp${"_"}${"Ab1".repeat(12)}`, ["made", "Up9"].join(""), ["also", "Made7"].join("")];
  const files = {
    "name.ts": `export const ${secrets[0]} = 1;\n`,
    "title.test.ts": `test("signs in with password: ${secrets[1]}", () => {});\n`,
    "import.ts": `import { a } from "https://me:${secrets[2]}@cdn.invalid/a.js";\na();\n`,
  };
  const [repo, cacheDir] = [createRepository(SHOP, { ...EDIT, ...files }), scratchDir()];
  await diffContext({ repo: repo.dir, range: "HEAD^!", cacheDir, options: { redact: false } });
  const entries = readdirSync(cacheDir, { recursive: true }).filter((name) => name.endsWith(".json"));
  const stored = entries.map((name) => readFileSync(join(cacheDir, name), "utf8")).join();
  expect(stored).toContain("price");
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
});

test("a cache that cannot be written changes nothing", async () => {
  const [repo, cache] = [createRepository(SHOP, EDIT), scratchDir()];
  writeFileSync(join(cache, "file"), "");
  chmodSync(cache, 0o555);
  await expectSameBytes(repo, cache).finally(() => chmodSync(cache, 0o755));
  // Root ignores modes, but nobody can make a folder inside a file.
  await expectSameBytes(repo, join(cache, "file", "inside"));
}, 30_000);

test("a large tree's scan is kept without its words, and changes nothing after an edit or damage", async () => {
  const bulk = { "notes/a.txt": "lanternfish swims\n".repeat(60_000) };
  const [repo, cache] = [createRepository({ ...filesOf(SHOP), ...bulk }, EDIT), scratchDir()];
  await expectSameBytes(repo, cache);
  const [scan] = readdirSync(join(cache, "names")).map((name) => join(cache, "names", name));
  expect(readFileSync(scan).includes("lanternfish")).toBe(false);
  repo.commit(SHOP);
  await expectSameBytes(repo, cache);
  for (const damaged of [readFileSync(scan).fill(0, 2000, 30_000), readFileSync(scan).subarray(0, 5000)]) {
    writeFileSync(scan, damaged);
    await expectSameBytes(repo, cache);
  }
});
