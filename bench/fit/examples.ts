// Turns yardstick cases into rows of features, exactly as the engine computes them.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { candidatePassages } from "../../src/rank/candidates.ts";
import { exploreDiff } from "../../src/rank/diff-ranking.ts";
import type { Features } from "../../src/rank/features.ts";
import { VOICES } from "../../src/rank/router.ts";
import { exploreTask } from "../../src/rank/task-ranking.ts";
import { Printer } from "../../src/report/printer.ts";
import { openChange, openTree } from "../../src/workspace/open.ts";
import type { Case } from "../yardstick/cases.ts";
import { stage } from "../yardstick/stage.ts";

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
  const task = query === undefined ? undefined : exploreTask(await openTree({ repo: dir, rev: head }), query);
  const surroundings =
    task ?? exploreDiff(await openChange({ repo: dir, range: `${base}..${head}` }), new Printer(false));
  // The answers never lie in a test or a changed file, so those are no evidence either way.
  const candidates = candidatePassages(surroundings).filter(({ competes }) => competes);
  // For a task, each strategy's voice comes again times each of the query's features: that is the router.
  const crossed = (features: Features): Record<string, number> => ({
    ...features,
    ...Object.fromEntries(
      Object.entries(task?.query ?? {}).flatMap(([factor, value]) =>
        VOICES.map((voice) => [`${voice}*${factor}`, features[voice] * value]),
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
    ...{ id: item.id, repo: item.repo, head: item.head, model: surroundings.model, names, credits },
    rows: table.map((row) => Object.values(row).map((value) => Number(value.toFixed(3)))),
    characters: candidates.map(
      ({ passage: { fragment, range } }) => fragment.file.lines.slice(range[0] - 1, range[1]).join("\n").length,
    ),
  };
}
