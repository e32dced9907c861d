// Scores a context selector on real commits. See README.md beside this file.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

const USAGE = `usage: npm run bench:yardstick -- --repos DIR [--budget N|default] [--only REGEX] [--every N] [--jobs N]
         [--out FILE] [--keep DIR] [--with=FLAGS] [--baseline ${Object.keys(BASELINES).join("|")} | [--peer] -- COMMAND...]`;
const DEFAULT_BUDGET = 10_000;

async function score(item: Case, repo: Staged, select: Selector, budget: number): Promise<Row> {
  const { id, task, language, why } = item;
  try {
    const began = performance.now();
    const selected = await select(item, repo, budget);
    const ms = Math.round(performance.now() - began);
    if (flags.keep) writeFileSync(join(flags.keep, `${id}.json`), JSON.stringify(selected));
    return { id, task, language, why, ms, ...judge(item, repo, selected, budget) };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string | Buffer };
    console.error(`${id}: ${(stderr?.toString() || message).trim().split("\n")[0]}`);
    const nothing = { ms: 0, score: 0, file: 0, diff: 0, tokens: 0, aim: 0, leads: 0, led: 0 };
    const needs = item.needs.map(({ kind }) => ({ kind, credit: 0 }));
    return { id, task, language, why, failed: true, ...nothing, halo: budget, needs };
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
    keep: { type: "string" },
    with: { type: "string", default: "" },
    peer: { type: "boolean", default: false },
  },
});
const baseline = flags.baseline === undefined ? undefined : BASELINES[flags.baseline];
if (!flags.repos || (flags.baseline !== undefined && !baseline)) {
  console.error(USAGE);
  process.exit(2);
}

const [program = "node", ...leadingArgs] = positionals.length > 0 ? positionals : ["node", "dist/cli.js"];
const budget = flags.budget === "default" ? DEFAULT_BUDGET : Number(flags.budget);
const passedOn = [
  ...(flags.budget === "default" ? [] : ["--budget", flags.budget]),
  ...flags.with.split(" ").filter(Boolean),
];
const select = baseline
  ? baselineSelector(baseline)
  : commandSelector({ program, leadingArgs, flags: passedOn, isPeer: flags.peer });
if (flags.keep) mkdirSync(flags.keep, { recursive: true });
const queue = readCases(flags.cases, new RegExp(flags.only), Number(flags.every));
const rows: Row[] = [];
await Promise.all(
  span(1, Number(flags.jobs)).map(async () => {
    for (let item = queue.shift(); item; item = queue.shift()) rows.push(await run(item, flags.repos, select, budget));
  }),
);
rows.sort((a, b) => a.id.localeCompare(b.id));
if (flags.out) writeFileSync(flags.out, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
console.log(summarise(rows, flags.budget));
