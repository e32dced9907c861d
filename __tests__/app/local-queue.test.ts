import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LocalQueue } from "../../src/app/local-queue.ts";
import { scratchDir } from "../support/repository.ts";
import { jobFor, testQueue } from "./queue-contract.ts";

const newFile = () => join(scratchDir(), "jobs.json");

testQueue(() => LocalQueue.open(newFile(), (error) => expect.fail(error.message)));

test("a file that cannot be read is reported, and the queue works", async () => {
  const file = newFile();
  writeFileSync(file, "[{");
  const errors = [];
  await (await LocalQueue.open(file, (error) => errors.push(error))).add(jobFor("a", 1));
  expect(await (await LocalQueue.open(file, (error) => errors.push(error))).hasWork(jobFor("a", 1))).toBe(true);
  expect(errors).toEqual([expect.any(SyntaxError)]);
});
