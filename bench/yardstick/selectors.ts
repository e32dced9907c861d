import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Baseline, fitBudget } from "./baselines.ts";
import type { Case, Selected } from "./cases.ts";
import { verifyMarkdown } from "./judge.ts";
import type { Staged } from "./stage.ts";

export type Selector = (item: Case, repo: Staged, budget: number) => Promise<Selected>;

export function baselineSelector(baseline: Baseline): Selector {
  return async (item, repo, budget) => fitBudget(repo, baseline(repo, item), budget);
}

export interface Command {
  program: string;
  leadingArgs: string[];
  /** These follow the question. Unset: only the budget. */
  flags?: string[];
  /** A peer's Markdown is not checked against its JSON. */
  isPeer?: boolean;
}

/** Runs any program that takes diffhalo's arguments. */
export function commandSelector({ program, leadingArgs, flags, isPeer }: Command): Selector {
  return async (item, repo, budget) => {
    const { query, base, head, dir } = repo;
    const question = query === undefined ? ["diff", `${base}..${head}`] : ["task", query, "--rev", head];
    const ask = async (format: string) => {
      const args = [
        ...leadingArgs,
        ...question,
        "--repo",
        dir,
        ...(flags ?? ["--budget", String(budget)]),
        "--format",
        format,
      ];
      return (await promisify(execFile)(program, args, { maxBuffer: 1 << 28, timeout: 180_000 })).stdout;
    };
    const selected: Selected = JSON.parse(await ask("json"));
    // An id ends in a hex digit, so this is one case in eight.
    if (!isPeer && /[01]$/.test(item.id)) verifyMarkdown(await ask("markdown"), selected.fragments, repo, budget);
    return selected;
  };
}
