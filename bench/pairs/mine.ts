// Finds candidate pairs in each project's history, and writes the sheets on which a reader judges them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Accusation } from "../../src/evaluation/accusations.ts";
import type { Repair } from "../../src/evaluation/repairs.ts";
import { classify } from "../../src/files/classify.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { noiseByName } from "../../src/repo/file-kinds.ts";
import { clip } from "../../src/text/wording.ts";
import { findClone } from "../clones.ts";
import { gitLines, shortDiff } from "../git.ts";
import { writeRows } from "../json-lines.ts";
import { unjudgedPairs } from "./candidates.ts";
import type { Pair } from "./pairs.ts";
import { PROJECTS, type Project } from "./projects.ts";

export type Candidate = Omit<Pair, "needs" | "note" | "rule"> & { repairs: Repair[] };

const SHOWN = { message: 900, diffLines: 170, width: 170 };

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    out: { type: "string", default: ".scratch/pairs" },
    only: { type: "string", default: "" },
    outside: { type: "string", default: "20" },
    inside: { type: "string", default: "2" },
  },
});

async function mine(project: Project, dir: string): Promise<[Candidate, string][]> {
  const { repo } = project;
  const left = { outside: Number(flags.outside), inside: Number(flags.inside) };
  const found: [Candidate, string][] = [];
  for await (const one of unjudgedPairs(project, dir)) {
    const { id, culprit, fix, basis, repairs, side } = one;
    if (left.outside === 0) break;
    if (left[side] === 0) continue;
    left[side]--;
    const { base, head } = culprit;
    const changed = gitLines(dir, "diff", "--name-only", base, head);
    const source = [...repairs.map(({ path }) => path), ...changed].find((path) => languageOf(path));
    const language = languageOf(source ?? "")?.language.name.toLowerCase() ?? "other";
    const candidate = { id, task: "regression" as const, repo, language, base, head, fix: fix.id, basis, repairs };
    found.push([candidate, sheetOf(candidate, one, changed, dir)]);
  }
  return found;
}

function sheetOf({ id, base, head, repairs }: Candidate, { culprit, fix }: Accusation, changed: string[], dir: string) {
  const diff = (from: string, to: string, context: number, paths: string[]) =>
    shortDiff(dir, ["--literal-pathspecs", "diff", `-U${context}`, from, to, "--", ...paths], SHOWN);
  const message = (text: string) => clip(text.replace(/^[\w-]+-by:.*\n?/gim, "").trim(), SHOWN.message);
  const product = changed.filter((path) => !["test", "doc"].includes(classify(path).kind) && !noiseByName(path));
  const edits = repairs.map(
    ({ path, hunk, first, isInside }, at) =>
      `${at + 1}. ${path}:${hunk.baseStart} in the fix's diff, line ${first} at the culprit: ${isInside ? "inside" : "OUTSIDE"}`,
  );
  return [
    `======== ${id}`,
    `CULPRIT ${base.slice(0, 10)}..${head.slice(0, 10)}, ${changed.length} files\n${message(culprit.commits[0].message)}`,
    diff(base, head, 2, product.length > 0 ? product : changed),
    `FIX ${fix.id.slice(0, 10)}\n${message(fix.message)}`,
    diff(`${fix.id}^`, fix.id, 4, [...new Set(repairs.map(({ path }) => path))]),
    `EDITS\n${edits.join("\n")}\n`,
  ].join("\n\n");
}

mkdirSync(flags.out, { recursive: true });
for (const project of PROJECTS.filter(({ repo, sort }) => new RegExp(flags.only).test(`${repo} ${sort}`))) {
  const found = await mine(project, findClone(flags.repos, project.repo));
  const stem = join(flags.out, project.repo.replace("/", "+"));
  writeRows(
    `${stem}.candidates.jsonl`,
    found.map(([candidate]) => candidate),
  );
  writeFileSync(`${stem}.txt`, found.map(([, sheet]) => sheet).join("\n"));
  console.log(`${project.repo}: ${found.length} candidates`);
}
