// Runs a selector on cases and judges each, as the flags that every scorer shares ask.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeRows } from "../json-lines.ts";
import { BASELINES } from "./baselines.ts";
import type { Case } from "./cases.ts";
import { judge } from "./judge.ts";
import { span } from "./measure.ts";
import { baselineSelector, commandSelector, type Selector } from "./selectors.ts";
import { type Staged, stage } from "./stage.ts";
import type { Row } from "./summary.ts";

export const RUN_FLAGS = {
  repos: { type: "string", default: process.env.REPOS ?? "" },
  only: { type: "string", default: "" },
  every: { type: "string", default: "1" },
  jobs: { type: "string", default: "2" },
  baseline: { type: "string" },
  out: { type: "string" },
  keep: { type: "string" },
  with: { type: "string", default: "" },
  peer: { type: "boolean", default: false },
} as const;

type Flags = Record<"repos" | "budget" | "jobs" | "with", string> &
  Partial<Record<"baseline" | "out" | "keep", string>> & { peer: boolean };

const USAGE = `flags: --repos DIR [--budget N|default] [--only REGEX] [--every N] [--jobs N] [--out FILE] [--keep DIR]
       [--with=FLAGS] [--baseline ${Object.keys(BASELINES).join("|")} | [--peer] -- COMMAND...]`;
const DEFAULT_BUDGET = 10_000;

/** `searched` replaces the files in which a baseline looks. */
export async function runCases(cases: Case[], flags: Flags, command: string[], searched?: RegExp): Promise<Row[]> {
  const baseline = flags.baseline === undefined ? undefined : BASELINES[flags.baseline];
  if (!flags.repos || (flags.baseline !== undefined && !baseline)) {
    console.error(USAGE);
    process.exit(2);
  }
  const [program = "node", ...leadingArgs] = command.length > 0 ? command : ["node", "dist/cli.js"];
  const budget = flags.budget === "default" ? DEFAULT_BUDGET : Number(flags.budget);
  const passedOn = [
    ...(flags.budget === "default" ? [] : ["--budget", flags.budget]),
    ...flags.with.split(" ").filter(Boolean),
  ];
  const select = baseline
    ? baselineSelector(baseline)
    : commandSelector({ program, leadingArgs, flags: passedOn, isPeer: flags.peer });
  if (flags.keep) mkdirSync(flags.keep, { recursive: true });

  const queue = [...cases];
  const rows: Row[] = [];
  const work = async () => {
    for (let item = queue.shift(); item; item = queue.shift()) {
      const scratch = mkdtempSync(join(tmpdir(), "yardstick-"));
      try {
        const repo = { ...stage(item, flags.repos, scratch), ...(searched && { searched }) };
        rows.push(await score(item, repo, select, budget, flags.keep));
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }
  };
  await Promise.all(span(1, Number(flags.jobs)).map(work));
  rows.sort((a, b) => a.id.localeCompare(b.id));
  if (flags.out) writeRows(flags.out, rows);
  return rows;
}

async function score(item: Case, repo: Staged, select: Selector, budget: number, keep?: string): Promise<Row> {
  const { id, task, language, why } = item;
  try {
    const began = performance.now();
    const selected = await select(item, repo, budget);
    const ms = Math.round(performance.now() - began);
    if (keep) writeFileSync(join(keep, `${id}.json`), JSON.stringify(selected));
    return { id, task, language, why, ms, ...judge(item, repo, selected, budget) };
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string | Buffer };
    console.error(`${id}: ${(stderr?.toString() || message).trim().split("\n")[0]}`);
    const nothing = { ms: 0, score: 0, file: 0, diff: 0, tokens: 0, aim: 0, leads: 0, led: 0 };
    const needs = item.needs.map(({ kind }) => ({ kind, credit: 0 }));
    return { id, task, language, why, failed: true, ...nothing, halo: budget, needs };
  }
}
