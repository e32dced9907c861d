import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { estimate } from "../../bench/estimate.ts";
import { FILES, readPairs } from "../../bench/pairs/pairs.ts";
import { defectsIn } from "../../bench/trial/model.ts";
import { groupBy } from "../../src/collections.ts";
import { parseCases } from "../../src/evaluation/cases.ts";
import { modelSettingsFrom } from "../../src/review/settings.ts";
import { remark, startModel } from "../support/github/model.ts";

test("every stored pair is a case that lies in one part, and no project decides the score", () => {
  const cases = parseCases(readFileSync(FILES.outside, "utf8"), FILES.outside);
  expect(readPairs("outside", true).length + readPairs("outside", false).length).toBe(cases.length);
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  expect(Math.max(...Array.from(groupBy(cases, ({ repo }) => repo).values(), ({ length }) => length))).toBe(15);
});

test("more cases of the same projects do not shrink the standard error", () => {
  const rows = [0, 1, 1, 0].map((score, at) => ({ repo: `p${at}`, score }));
  const errorOf = (all) => estimate(all, ({ score }) => score).error;
  expect(errorOf(rows)).toBeCloseTo(Math.sqrt(1 / 3) / 2);
  expect(errorOf([...rows, ...rows])).toBeCloseTo(errorOf(rows));
});

test("a configured model reads a text of the trial", async () => {
  const model = await startModel([remark("a.ts", 3)]);
  const settings = modelSettingsFrom({ DIFFHALO_MODEL: "tiny", DIFFHALO_MODEL_URL: model.url });
  expect(await defectsIn("Title: Add tax", settings)).toEqual(["a.ts: Wrong at 3. It is wrong."]);
  expect(model.requests).toMatchObject([{ text: expect.stringContaining("Title: Add tax") }]);
});
