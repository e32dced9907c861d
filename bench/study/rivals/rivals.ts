// Measures the rivals that live outside the product on the yardstick's cases, and pairs them with the study's rows.
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import envPaths from "env-paths";
import { groupBy, interleave } from "../../../src/collections.ts";
import { splitOf } from "../../split.ts";
import { type Case, readCases } from "../../yardstick/cases.ts";
import type { Selector } from "../../yardstick/selectors.ts";
import { dense } from "./dense.ts";
import { diffctx, filled } from "./diffctx.ts";
import { appendRow, readRows } from "./journal.ts";
import { measure } from "./measure.ts";
import { report } from "./report.ts";

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    out: { type: "string" },
    cache: { type: "string", default: envPaths("diffhalo-rivals", { suffix: "" }).cache },
    rival: { type: "string", multiple: true },
    only: { type: "string", default: "" },
    first: { type: "string", default: "Infinity" },
    "report-only": { type: "boolean" },
  },
});
const { repos, out } = flags;
const cache = resolve(flags.cache);
const RIVALS: Record<string, Selector> = {
  diffctx: diffctx(cache),
  "diffctx-filled": filled(diffctx(cache)),
  ...Object.fromEntries(
    ["ppr", "bm25", "rrf", "pit"].map((mode) => [`diffctx-${mode}`, diffctx(cache, ["--scoring", mode])]),
  ),
  dense: dense(cache),
};
const isKnown = (flags.rival ?? []).every((name) => name in RIVALS);
if (!out || !(repos || flags["report-only"]) || !isKnown || !(Number(flags.first) > 0)) {
  console.error(`usage: npm run bench:rivals -- --repos DIR --out DIR [--report-only] [--cache DIR]
         [--rival ${Object.keys(RIVALS).join("|")}]... [--only REGEX] [--first N]`);
  process.exit(2);
}

/** Held-out cases first, and each task, language and project in turn, so that any first few are a fair sample. */
function inTurn(cases: Case[]): Case[] {
  const byProject = (own: Case[]) => interleave([...groupBy(own, ({ repo }) => repo).values()]);
  return [false, true].flatMap((isTrain) => {
    const side = cases.filter(({ head }) => (splitOf(head) === "train") === isTrain);
    return interleave([...groupBy(side, ({ task, language }) => `${task} ${language}`).values()].map(byProject));
  });
}

if (!flags["report-only"]) {
  mkdirSync(cache, { recursive: true });
  const only = new RegExp(flags.only);
  const cases = readCases(fileURLToPath(new URL("../../yardstick/cases.jsonl", import.meta.url)), /./, 1).filter(
    // diffctx has no way to take a task in words.
    ({ id, task, repo, language }) => task !== "task" && only.test(`${id} ${repo} ${language}`),
  );
  const done = new Set(readRows(out).flatMap(({ rival, id, failure }) => (failure ? [] : [`${rival} ${id}`])));
  for (const item of inTurn(cases).slice(0, Number(flags.first))) {
    const due = Object.entries(RIVALS).filter(
      ([name]) => (flags.rival?.includes(name) ?? true) && !done.has(`${name} ${item.id}`),
    );
    for (const row of due.length > 0 ? await measure(item, repos, due) : []) {
      appendRow(out, row);
      console.error(`${row.id} ${row.rival}: ${row.failure ?? row.score.toFixed(2)}`);
    }
  }
}
console.log(await report(out));
