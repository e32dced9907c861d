// Turns yardstick cases into rows of features, exactly as the engine computes them.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyseDiff, analyseTask } from "../../src/analysis.ts";
import type { Features } from "../../src/rank/features.ts";
import { openChange, openTree } from "../../src/workspace/open.ts";
import type { Case } from "../yardstick/cases.ts";
import { stage } from "../yardstick/stage.ts";

/** The feature that speaks for each strategy in the blend. */
const STRATEGY_FEATURES = ["names", "words", "cosine", "centrality", "rank"] as const;

export interface Example {
  id: string;
  repo: string;
  head: string;
  model: string;
  names: string[];
  rows: number[][];
  /** The share of the case's needs that each passage holds. They sum to less than 1 when some were never reached. */
  credits: number[];
  characters: number[];
}

/** `keepIn` saves each example, so that fitting again needs no second run of the engine. */
export async function exampleOf(item: Case, repos: string, keepIn?: string): Promise<Example> {
  const saved = keepIn && join(keepIn, `${item.id}.json`);
  if (saved && existsSync(saved)) return JSON.parse(readFileSync(saved, "utf8"));
  const dir = mkdtempSync(join(tmpdir(), "diffhalo-fit-"));
  const example = await compute(item, repos, dir).finally(() => rmSync(dir, { recursive: true, force: true }));
  if (keepIn) mkdirSync(keepIn, { recursive: true });
  if (saved) writeFileSync(saved, JSON.stringify(example));
  return example;
}

async function compute(item: Case, repos: string, dir: string): Promise<Example> {
  const { base, head, query } = stage(item, repos, dir);
  const task = query === undefined ? undefined : analyseTask(await openTree({ repo: dir, rev: head }), query);
  const { ranking, change } = task ?? analyseDiff(await openChange({ repo: dir, range: `${base}..${head}` }));
  // The answers never lie in a test or a changed file, so those are no evidence either way.
  const candidates = ranking.candidates.filter(({ competes }) => competes);
  // For a task, each strategy's voice comes again times each of the query's features.
  const crossed = (features: Features): Record<string, number> => ({
    ...features,
    ...Object.fromEntries(
      Object.entries(task?.ranking.query ?? {}).flatMap(([factor, value]) =>
        STRATEGY_FEATURES.map((voice) => [`${voice}*${factor}`, features[voice] * value]),
      ),
    ),
  });
  const table = candidates.map(({ features }) => crossed(features));
  const names = Object.keys(table[0] ?? {});
  const credits = candidates.map(({ passage: { fragment, range } }) => {
    const holds = ([path, line]: Case["needs"][number]["sites"][number]) =>
      path === fragment.file.path && range[0] <= line && line <= range[1];
    return (
      item.needs.reduce((total, { sites }) => total + sites.filter(holds).length / sites.length, 0) / item.needs.length
    );
  });
  return {
    id: item.id,
    repo: item.repo,
    head: item.head,
    model: task ? "task" : change.edits.isOfTestsAlone ? "tests" : "source",
    names,
    credits,
    rows: table.map((row) => Object.values(row).map((value) => Number(value.toFixed(3)))),
    characters: candidates.map(
      ({ passage: { fragment, range } }) => fragment.file.lines.slice(range[0] - 1, range[1]).join("\n").length,
    ),
  };
}
