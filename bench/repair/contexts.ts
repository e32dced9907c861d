// What `taskContext` gives for each strategy and budget. They share one exploration, which depends on neither.

import { exploreTask } from "../../src/rank/task-ranking.ts";
import type { Context } from "../../src/render/formats.ts";
import { Printer } from "../../src/report/printer.ts";
import { taskNeeds } from "../../src/strategies/task/task-needs.ts";
import { treeContextOf } from "../../src/strategies/task/task-result.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { openTree } from "../../src/workspace/open.ts";
import type { Edit } from "./mutations.ts";

export const STRATEGIES = ["grep", "bm25", "tfidf", "repo-map", "graph", "auto"] as const;
export const BUDGETS = [1000, 4000];

const memory = new MemoryCache();

export async function contextsOf(repo: string, rev: string, task: string) {
  const tree = await openTree({ repo, rev, memory, options: { history: 0 } });
  const printer = new Printer(tree.options.redact);
  const surroundings = exploreTask(tree, printer.safeText(task));
  return STRATEGIES.flatMap((strategy) =>
    BUDGETS.map((budget) => {
      const options = { ...tree.options, strategy, budget };
      const needs = taskNeeds(surroundings, options, printer);
      return { strategy, budget, context: treeContextOf({ ...tree, options }, surroundings, needs, printer) };
    }),
  );
}

export function shows({ result }: Context, { path, line }: Edit): boolean {
  return result.fragments.some(
    (fragment) => fragment.path === path && fragment.ranges.some(([first, last]) => first <= line && line <= last),
  );
}
