import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { pruneDaily } from "../../src/syntax/prune.ts";
import { scratchDir } from "../support/repository.ts";

test("the cache keeps its newest entries, and is not listed again the same day", () => {
  const dir = scratchDir();
  for (const [age, name] of ["old", "middle", "new"].entries()) {
    writeFileSync(join(dir, name), "1234567890");
    utimesSync(join(dir, name), age + 1, age + 1);
  }
  pruneDaily(dir, 25);
  pruneDaily(dir, 5);
  expect(readdirSync(dir)).toEqual([".pruned", "middle", "new"]);
});
