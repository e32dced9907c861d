import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { prune } from "../../src/syntax/cache.ts";
import { scratchDir } from "../support/repository.ts";

test("the cache keeps its newest entries", () => {
  const dir = scratchDir();
  for (const [age, name] of ["old", "middle", "new"].entries()) {
    writeFileSync(join(dir, name), "1234567890");
    utimesSync(join(dir, name), age + 1, age + 1);
  }
  prune(dir, 25);
  expect(readdirSync(dir)).toEqual(["middle", "new"]);
});
