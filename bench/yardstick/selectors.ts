import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Baseline, fitBudget } from "./baselines.ts";
import type { Case, Shown } from "./cases.ts";
import { verifyMarkdown } from "./judge.ts";
import type { Staged } from "./stage.ts";

export type Selector = (item: Case, repo: Staged, budget: number) => Promise<Shown[]>;

export function baselineSelector(baseline: Baseline): Selector {
  return async (item, repo, budget) => fitBudget(repo, baseline(repo, item), budget);
}

/** Runs any program that takes diffhalo's arguments. A peer's Markdown is not checked against its JSON. */
export function commandSelector(program: string, leadingArgs: string[], isPeer: boolean): Selector {
  return async (item, repo, budget) => {
    const { query, base, head, dir } = repo;
    const question = query === undefined ? ["diff", `${base}..${head}`] : ["task", query, "--rev", head];
    const ask = async (format: string) => {
      const args = [...leadingArgs, ...question, "--repo", dir, "--budget", String(budget), "--format", format];
      return (await promisify(execFile)(program, args, { maxBuffer: 1 << 28, timeout: 180_000 })).stdout;
    };
    const { fragments }: { fragments: Shown[] } = JSON.parse(await ask("json"));
    // An id ends in a hex digit, so this is one case in eight.
    if (!isPeer && /[01]$/.test(item.id)) verifyMarkdown(await ask("markdown"), fragments, repo, budget);
    return fragments;
  };
}
