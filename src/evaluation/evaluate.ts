// Runs every method on every case, and keeps a journal so that a stopped run can go on.

import type { Options } from "../config/options.ts";
import { describeError } from "../errors.ts";
import { MODEL_NAMES, textOfModel } from "../rank/line-model.ts";
import models from "../rank/models.json" with { type: "json" };
import type { Git } from "../repo/git.ts";
import { changedLineCount } from "../repo/hunks.ts";
import { borrowObjects } from "../repo/restage.ts";
import { withScratchDir } from "../repo/scratch.ts";
import { MemoryCache } from "../workspace/memory-cache.ts";
import type { Case } from "./cases.ts";
import { addToJournal, keyOf, readJournal } from "./journal.ts";
import { METHODS, OURS } from "./methods.ts";
import { type Scores, Trial } from "./trial.ts";

export interface Row extends Pick<Case, "id" | "task" | "repo" | "language" | "head"> {
  /** Says that the row was measured with the same case and settings. */
  key: string;
  changedLines: number;
  /** By method. Empty for a case with nothing to find, or one that failed. */
  outcomes: Record<string, Scores>;
  failure?: string;
}

export interface Plan {
  options: Options;
  /** The one at which methods are compared. */
  budget: number;
  /** More budgets, for the methods that are plotted. */
  curve: number[];
  /** Rows are appended here as they finish, and those already there are not measured again. */
  journal?: string;
  onRow?(row: Row, done: number): void;
}

export const PLOTTED = [OURS, "two hops", "bm25", "no stopping"];

export async function evaluate(source: Git, cases: Case[], plan: Plan): Promise<Row[]> {
  const known = await readJournal<Row>(plan.journal, "outcomes");
  const lineModels = MODEL_NAMES.map(textOfModel).join();
  return withScratchDir(async (dir) => {
    const git = await borrowObjects(source, dir);
    const memory = new MemoryCache();
    const rows: Row[] = [];
    for (const item of cases) {
      const key = keyOf([item, plan.options, plan.budget, plan.curve, models], lineModels);
      const row = known.get(key) ?? { key, ...(await measure(git, item, plan, memory)) };
      if (!known.has(key) && !row.failure) await addToJournal(plan.journal, row);
      rows.push(row);
      plan.onRow?.(row, rows.length);
    }
    return rows;
  });
}

async function measure(
  git: Git,
  item: Case,
  { options, budget, curve }: Plan,
  memory: MemoryCache,
): Promise<Omit<Row, "key">> {
  const { id, task, repo, language, head } = item;
  const row = { id, task, repo, language, head, changedLines: 0, outcomes: {} };
  try {
    const trial = await Trial.open(git, item, options, memory);
    const changedLines = changedLineCount(trial.opened.workspace.changes.flatMap(({ hunks }) => hunks));
    const methods = trial.needs.length > 0 || task === "quiet" ? Object.entries(METHODS) : [];
    const outcomes = methods.map(([name, method]) => [
      name,
      trial.run(method, PLOTTED.includes(name) ? [budget, ...curve] : [budget]),
    ]);
    return { ...row, changedLines, outcomes: Object.fromEntries(outcomes) };
  } catch (error) {
    return { ...row, failure: describeError(error) };
  }
}
