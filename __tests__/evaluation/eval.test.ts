import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveOptions } from "../../src/config/options.ts";
import { calibrate } from "../../src/evaluation/calibrate.ts";
import { parseCases } from "../../src/evaluation/cases.ts";
import { METHODS } from "../../src/evaluation/methods.ts";
import { localisationOf, pairedTest } from "../../src/evaluation/metrics.ts";
import { mineCases } from "../../src/evaluation/mine.ts";
import { Trial } from "../../src/evaluation/trial.ts";
import { Git } from "../../src/repo/git.ts";
import { borrowObjects } from "../../src/repo/restage.ts";
import { callCli } from "../cli/call-cli.ts";
import { HALF_FIX, JOBS } from "../support/forgotten.ts";
import { createRepository, scratchDir } from "../support/repository.ts";

const steps = (word) => ["a", "b", "c"].map((name) => `    ${name} = ${word}(order)\n`).join("");
const price = (word) => `def price_of(order):\n${steps(word)}    return a\n`;
const cart = (word) =>
  `from price import price_of\n\ndef cart_total(order):\n${steps(word)}    return price_of(order)\n`;
const check = (value) => `from price import price_of\n\ndef test_price():\n    assert price_of(${value})\n`;

const shop = createRepository({ "price.py": price("net"), "cart.py": cart("net"), "test_price.py": check(1) });
const both = shop.commit({ "price.py": price("gross"), "cart.py": cart("gross") }, "Use gross amounts");
shop.commit(
  { "price.py": `# A comment.\n${price("gross")}`, "cart.py": `import os\n${cart("gross")}` },
  "Fix a comment and an import",
);
const fix = shop.commit(
  { "price.py": `# A comment.\n${price("rounded")}`, "test_price.py": check(2) },
  "Fix the price of an order",
);

async function mined() {
  const cases = [];
  for await (const own of mineCases(new Git(shop.dir), fix, 10)) cases.push(...own);
  return cases;
}

test("cases come from fixes and from commits that change two files in substance", async () => {
  const cases = await mined();
  expect(cases.map(({ task, head }) => [task, head])).toEqual([
    ["own-deps", fix],
    ["fault", fix],
    ["task", fix],
    ["own-deps", both],
    ["forgotten", both],
  ]);
  expect(cases[1]).toMatchObject({ hide: ["price.py"], needs: [{ sites: [["price.py", 3, 1, 5]] }] });
});

test("a case sees neither its hidden file's change nor any commit after its base", async () => {
  const fault = (await mined())[1];
  const { opened } = await Trial.open(await borrowObjects(new Git(shop.dir), scratchDir()), fault, resolveOptions());
  expect(opened.workspace.after.text("price.py")).not.toContain("rounded");
  expect(opened.history.past.commits[0].id).toBe(fault.base);
});

test("eval prints its tables and plot, and resumes from a journal that was cut short", async () => {
  const journal = join(scratchDir(), "rows.jsonl");
  const run = () => callCli(["eval", "--repo", shop.dir, "--journal", journal]);
  const { status, stdout } = await run();
  expect(status).toBe(0);
  expect(stdout).toContain("| At 5000 tokens | deps (own graph: circular), 2 | forgotten, 1 | fault, 1 | task, 1 |");
  expect(stdout).toMatch(/\| diffhalo (\| \*\*1\.00\*\* ){3}\| \*\*0\.90\*\* \|[\s\S]*MRR[\s\S]*1\.0 \|\s+#/);

  const rows = readFileSync(journal, "utf8").split("\n");
  writeFileSync(journal, [...rows.slice(0, -1), rows.at(-1).slice(0, 50)].join("\n"));
  expect((await run()).stdout).toBe(stdout);
  expect(readFileSync(journal, "utf8").split("\n")).toHaveLength(rows.length + 1);
});

test("calibration proposes nothing that held-out commits do not support", async () => {
  const result = await calibrate(new Git(shop.dir), await mined(), {
    options: resolveOptions(),
    budget: 1000,
    trials: 2,
  });
  expect(result).toMatchObject({ searched: 1, heldOut: 1, wins: false });
});

test("a broken file of cases is refused by its line", () => {
  expect(() => parseCases('\r\n{"id": "a", "task": "nope"}', "cases.jsonl")).toThrow("cases.jsonl, line 2: task:");
});

test("the paired test matches a worked example", () => {
  // Mean 3 and deviation sqrt(2.5) give t = 4.243 with 4 degrees of freedom.
  const { p, effect } = pairedTest([1, 2, 3, 4, 5], 2);
  expect([p.toFixed(4), effect.toFixed(3)]).toEqual(["0.0265", "1.897"]);
});

test("ranking measures count places in order", () => {
  const at = (wanted) => (_, line) => line === wanted;
  const needs = [2, 99].map((line) => ({ sites: [["a", line]] }));
  expect(localisationOf([at(1), at(2)], needs)).toEqual({ reciprocalRank: 0.5, precisionAt5: 0.2, recallAt10: 0.5 });
});

test("ours keeps its leads when it does not stop, and a baseline has none", async () => {
  const { dir, git } = createRepository(JOBS, HALF_FIX);
  const [base, head] = ["HEAD^", "HEAD"].map((rev) => git("rev-parse", rev).trim());
  const trial = await Trial.open(new Git(dir), { id: "a", task: "quiet", base, head, needs: [] }, resolveOptions());
  const scoreOf = (name) => trial.run(METHODS[name], [2000]).scores[2000];
  expect(["diffhalo", "no stopping", "pad 10"].map(scoreOf)).toEqual([0, 0, 1]);
});
