// Runs the engine on one project's questions, and saves every suspect line as a row of numbers for the Python scripts.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyseDiff } from "../../src/analysis.ts";
import { ensure } from "../../src/collections.ts";
import type { Described } from "../../src/rank/forest.ts";
import { chancesOfChange, describedForFaults } from "../../src/rank/line-model.ts";
import type { Suspect } from "../../src/rank/suspects.ts";
import { openRepository } from "../../src/repo/repository.ts";
import { borrowObjects } from "../../src/repo/restage.ts";
import { withScratchDir } from "../../src/repo/scratch.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { openChange } from "../../src/workspace/open.ts";
import { findClone } from "../clones.ts";
import { TRAINING_PROJECTS } from "./projects.ts";
import { type Question, questionsOf } from "./questions.ts";
import { regressionsOf } from "./regressions.ts";

/** Of the lines that nothing speaks for, one in this many stands for the rest. */
const THINNING = 12;
const ALWAYS_KEPT = { turns: 6, nearAnswer: 10 };

const [repos = "", sort, project = "", folder = ""] = process.argv.slice(2);
const isOfFaults = sort === "faults";
const [clone, tip = "HEAD"] = [findClone(repos, project), TRAINING_PROJECTS[isOfFaults ? "faults" : "hidden"][project]];
const stem = join(folder, project.replace("/", "+"));
const questions: (Question & { model: string; columns: string[]; rows: number; paths: string[] })[] = [];
const memory = new MemoryCache();
mkdirSync(folder, { recursive: true });
writeFileSync(`${stem}.f32`, "");
await withScratchDir(async (dir) => {
  const git = await borrowObjects((await openRepository(clone)).git, dir);
  for await (const question of isOfFaults ? regressionsOf(project, tip, clone) : questionsOf(git, tip)) {
    const range = `${question.base}..${question.head}`;
    const { suspects, change } = analyseDiff(
      await openChange({ repo: dir, range, memory, useRepositoryConfig: false }),
    );
    const descriptions = isOfFaults
      ? describedForFaults(suspects, chancesOfChange(suspects, "source"))
      : suspects.map(({ described }) => described);
    const { values, ...shape } = tableOf(suspects, descriptions, question);
    appendFileSync(`${stem}.f32`, Buffer.from(values.buffer));
    questions.push({ ...question, ...shape, model: change.edits.isOfTestsAlone ? "tests" : "source" });
  }
});
writeFileSync(`${stem}.json`, JSON.stringify(questions));

function tableOf(suspects: Suspect[], descriptions: Described[], { answers }: Question) {
  const [columns, paths] = [new Map<string, number>(), new Map<string, number>()];
  const rows = suspects.flatMap(({ file, line, described, hints }, index) => {
    const distance = Math.min(999, ...answers.map(([path, at]) => (path === file.path ? Math.abs(at - line) : 999)));
    const { turn = 0 } = described.linear as { turn?: number };
    const isKept =
      isOfFaults ||
      distance <= ALWAYS_KEPT.nearAnswer ||
      turn < ALWAYS_KEPT.turns ||
      hints.some((hint) => hint.line === line);
    if (!isKept && index % THINNING !== 0) return [];
    const label = { distance, weight: isKept ? 1 : THINNING, path: ensure(paths, file.path, () => paths.size), line };
    const row: number[] = [];
    for (const [group, numbers] of Object.entries({ label, ...descriptions[index] }))
      for (const [name, value] of Object.entries(numbers ?? {}))
        row[ensure(columns, `${group}.${name}`, () => columns.size)] = value;
    return [row];
  });
  const values = new Float32Array(rows.length * columns.size);
  for (const [index, row] of rows.entries())
    values.set(
      Array.from(row, (value) => value ?? 0),
      index * columns.size,
    );
  return { columns: [...columns.keys()], paths: [...paths.keys()], values, rows: rows.length };
}
