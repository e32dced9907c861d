// What each provider earns: how far the score falls when its relations are withheld from the selection.
import { parseArgs } from "node:util";
import { analyseDiff, analyseTask } from "../src/analysis.ts";
import { groupBy } from "../src/collections.ts";
import { table } from "../src/evaluation/report.ts";
import type { RelationKind } from "../src/providers/weights.ts";
import { contextOf } from "../src/render/context.ts";
import { withScratchDir } from "../src/repo/scratch.ts";
import { MemoryCache } from "../src/workspace/memory-cache.ts";
import { openChange, openTree } from "../src/workspace/open.ts";
import { readPairs } from "./pairs/pairs.ts";
import { type Case, readCases } from "./yardstick/cases.ts";
import { judge } from "./yardstick/judge.ts";
import { mean } from "./yardstick/measure.ts";
import { stage } from "./yardstick/stage.ts";

const PROVIDERS: Record<string, RelationKind[]> = {
  "Likely lines": ["may-change", "under-test", "ranked"],
  Definitions: ["used-by-added", "used-by-removed", "used-nearby", "used-by-ranked"],
  "Callers and their tests": ["caller", "test"],
  Leads: ["finding", "finding-cause", "lead"],
  "Links by name": ["declares-name", "handles-name", "uses-name"],
  "Config keys": ["reads-key", "sets-key"],
  "Shared strings": ["shared-string"],
  Docs: ["doc-section", "doc-mention"],
  "Companion files": ["companion"],
  "Named in the task": ["named-in-task", "in-stack-trace", "has-quote"],
};

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    sealed: { type: "boolean", default: false },
    yardstick: { type: "boolean", default: false },
    every: { type: "string", default: "1" },
  },
});
const every = Number(flags.every);
const cases: Case[] = flags.yardstick
  ? readCases(`${import.meta.dirname}/yardstick/cases.jsonl`, /./, every)
  : readPairs("outside", flags.sealed).filter((_, at) => at % every === 0);

async function measure(item: Case, dir: string, memory: MemoryCache) {
  const repo = stage(item, flags.repos, dir);
  const { base, head, query } = repo;
  const analysis =
    query === undefined
      ? analyseDiff(await openChange({ repo: dir, range: `${base}..${head}`, memory }))
      : analyseTask(await openTree({ repo: dir, rev: head, memory }), query);
  const verdictOn = (relations: typeof analysis.relations) => {
    const { result } = contextOf({ ...analysis, relations });
    return judge(item, repo, result, result.budget);
  };
  const { score, halo } = verdictOn(analysis.relations);
  const earned = Object.values(PROVIDERS).map((kinds) => {
    const rest = analysis.relations.filter(({ kind }) => !kinds.includes(kind));
    return rest.length < analysis.relations.length ? score - verdictOn(rest).score : 0;
  });
  return { task: item.task, score, halo, earned };
}

const rows = [];
for (const own of groupBy(cases, ({ repo }) => repo).values()) {
  const memory = new MemoryCache();
  for (const item of own) rows.push(await withScratchDir((dir) => measure(item, dir, memory)));
}
const tasks = [...groupBy(rows, ({ task }) => task)];
const row = (title: string, digits: number, figureOf: (measured: Awaited<ReturnType<typeof measure>>) => number) => [
  title,
  ...tasks.map(([, own]) => mean(own.map(figureOf)).toFixed(digits)),
];
console.log(
  table(
    ["", ...tasks.map(([task, { length }]) => `${task} (${length})`)],
    [
      row("Score", 3, ({ score }) => score),
      row("Halo, tokens", 0, ({ halo }) => halo),
      ...Object.keys(PROVIDERS).map((name, at) => row(name, 3, ({ earned }) => earned[at] ?? 0)),
    ],
  ),
);
