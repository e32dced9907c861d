import { expect, test } from "vitest";
import {
  changeGraph,
  DiffhaloError,
  diffContext,
  diffPacks,
  format,
  symbolContext,
  taskContext,
} from "../src/index.ts";
import { createRepository } from "./support/repository.ts";

const { dir } = createRepository(
  { "a.ts": "export function tax() {\n  return 1;\n}\n", "b.ts": 'import { tax } from "./a";\ntax();\n' },
  { "a.ts": "export function tax() {\n  return 2;\n}\n" },
);
const request = { repo: dir, range: "HEAD~1..HEAD", task: "tax is wrong", symbol: "tax" };
const JOBS = Object.entries({
  diffContext,
  diffPacks: (it) => diffPacks(it, 2),
  taskContext,
  symbolContext,
  changeGraph,
});

test.each(JOBS)("%s answers, and rejects once its signal is aborted", async (_, job) => {
  expect(JSON.stringify(await job(request))).toContain("b.ts");
  await expect(job({ ...request, signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
});

test.each(["read", "scan", "analyse", "blame", "select"])("an abort at the %s stage rejects", async (at) => {
  const stop = new AbortController();
  const onStage = (stage) => stage === at && stop.abort();
  await expect(diffContext({ ...request, signal: stop.signal, onStage })).rejects.toMatchObject({ name: "AbortError" });
});

test("an abort rejects with the signal's reason", async () => {
  const reason = new Error("no longer wanted");
  await expect(taskContext({ ...request, signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
});

test("bad input rejects with a code", async () => {
  const error = await diffContext({ ...request, range: "nowhere..HEAD" }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DiffhaloError);
  expect(error).toMatchObject({ code: "unknown-ref", badInput: true });
  await expect(format(await diffContext(request), "pdf")).rejects.toMatchObject({ code: "bad-option" });
});
