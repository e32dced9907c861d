// Scores a context selector on real commits. See README.md beside this file.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { BASELINES } from "./baselines.ts";
import { type Case, readCases } from "./cases.ts";
import { judge } from "./judge.ts";
import { span } from "./measure.ts";
import { baselineSelector, commandSelector, type Selector } from "./selectors.ts";
import { type Staged, stage } from "./stage.ts";
import { type Row, summarise } from "./summary.ts";

const USAGE = `usage: npm run bench:yardstick -- --repos DIR [--budget N] [--only REGEX] [--every N] [--jobs N] [--out FILE]
         [--baseline ${Object.keys(BASELINES).join("|")} | [--peer] -- COMMAND...]`;

async function score(item: Case, repo: Staged, select: Selector, budget: number): Promise<Row> {
  const { id, task, language } = item;
  try {
    const began = performance.now();
    const fragments = await select(item, repo, budget);
    return { id, task, language, ms: Math.round(performance.now() - began), ...judge(item, repo, fragments, budget) };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string | Buffer };
    console.error(`${id}: ${(stderr?.toString() || message).trim().split("\n")[0]}`);
    const needs = item.needs.map(({ kind }) => ({ kind, credit: 0 }));
    return { id, task, language, failed: true, ms: 0, score: 0, file: 0, diff: 0, tokens: 0, needs };
  }
}

async function run(item: Case, repos: string, select: Selector, budget: number): Promise<Row> {
  const scratch = mkdtempSync(join(tmpdir(), "yardstick-"));
  try {
    return await score(item, stage(item, repos, scratch), select, budget);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    cases: { type: "string", default: fileURLToPath(new URL("cases.jsonl", import.meta.url)) },
    budget: { type: "string", default: "5000" },
    only: { type: "string", default: "" },
    every: { type: "string", default: "1" },
    jobs: { type: "string", default: "2" },
    baseline: { type: "string" },
    out: { type: "string" },
    peer: { type: "boolean", default: false },
  },
});
const baseline = flags.baseline === undefined ? undefined : BASELINES[flags.baseline];
if (!flags.repos || (flags.baseline !== undefined && !baseline)) {
  console.error(USAGE);
  process.exit(2);
}

const [program, ...args] = positionals;
const command = program ? commandSelector(program, args, flags.peer) : undefined;
const select = baseline ? baselineSelector(baseline) : (command ?? commandSelector("node", ["dist/cli.js"], false));
const budget = Number(flags.budget);
const queue = readCases(flags.cases, new RegExp(flags.only), Number(flags.every));
const rows: Row[] = [];
await Promise.all(
  span(1, Number(flags.jobs)).map(async () => {
    for (let item = queue.shift(); item; item = queue.shift()) rows.push(await run(item, flags.repos, select, budget));
  }),
);
rows.sort((a, b) => a.id.localeCompare(b.id));
if (flags.out) writeFileSync(flags.out, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
console.log(summarise(rows, budget));
