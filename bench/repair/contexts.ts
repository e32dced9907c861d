// What `taskContext` gives for each strategy and budget.

import { analyseTask } from "../../src/analysis.ts";
import { contextOf } from "../../src/render/context.ts";
import type { Context } from "../../src/render/formats.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { openTree } from "../../src/workspace/open.ts";
import type { Edit } from "./mutations.ts";

export const STRATEGIES = ["grep", "bm25", "tfidf", "repo-map", "graph", "auto"] as const;
export const BUDGETS = [1000, 4000];

const memory = new MemoryCache();

export async function contextsOf(repo: string, rev: string, task: string) {
  const tree = await openTree({ repo, rev, memory, options: { history: 0 } });
  return STRATEGIES.flatMap((strategy) => {
    const options = { ...tree.options, strategy };
    const analysis = analyseTask({ ...tree, options, workspace: tree.workspace.afresh() }, task);
    return BUDGETS.map((budget) => ({
      strategy,
      budget,
      context: contextOf({ ...analysis, options: { ...options, budget } }),
    }));
  });
}

export function shows({ result }: Context, { path, line }: Edit): boolean {
  return result.fragments.some(
    (fragment) => fragment.path === path && fragment.ranges.some(([first, last]) => first <= line && line <= last),
  );
}
