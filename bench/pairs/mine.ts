// Finds candidate pairs in each project's history, and writes the sheets on which a reader judges them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Accusation, accusationsIn } from "../../src/evaluation/accusations.ts";
import { type Repair, repairsOf } from "../../src/evaluation/repairs.ts";
import { classify } from "../../src/files/classify.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { noiseByName } from "../../src/repo/file-kinds.ts";
import { Git } from "../../src/repo/git.ts";
import { readMergedChanges } from "../../src/repo/merged-changes.ts";
import { clip } from "../../src/text/wording.ts";
import { findClone } from "../clones.ts";
import { gitLines, shortDiff } from "../git.ts";
import { readRows, writeRows } from "../json-lines.ts";
import { FILES, type Pair } from "./pairs.ts";
import { PROJECTS, type Project } from "./projects.ts";

export type Candidate = Omit<Pair, "needs" | "note" | "rule"> & { repairs: Repair[] };

const SEARCHED_COMMITS = 20_000;
const MOST_REPAIRS = 8;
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

const judged = new Set(Object.values(FILES).flatMap((file) => readRows<{ id: string }>(file).map(({ id }) => id)));

/** The newest that no reader has judged. Named culprits are confirmed more often, so they get three places in four. */
async function mine({ repo, tip }: Project, dir: string): Promise<[Candidate, string][]> {
  const git = new Git(dir);
  // A revert says nothing of where the fault lay.
  const all = [...accusationsIn(await readMergedChanges(git, tip, SEARCHED_COMMITS))].filter(
    ({ fix }) => !/\brevert/i.test(fix.message.split("\n", 1).join()) && !/This reverts commit/.test(fix.message),
  );
  const turns = { named: 0, admitted: 0 };
  const queue = all.map((one) => ({ one, turn: ++turns[one.basis] * (one.basis === "named" ? 1 : 3) }));
  const left = { outside: Number(flags.outside), inside: Number(flags.inside) };
  const found: [Candidate, string][] = [];
  for (const { one } of queue.sort((a, b) => a.turn - b.turn)) {
    if (left.outside === 0) break;
    const { culprit, fix, basis } = one;
    const id = `regression-${repo.split("/")[1]?.toLowerCase()}-${culprit.head.slice(0, 8)}`;
    if (judged.has(id)) continue;
    const repairs = await repairsOf(git, culprit, { base: fix.parents[0] ?? "", head: fix.id });
    const side = repairs.every(({ isInside }) => isInside) ? "inside" : "outside";
    if (repairs.length === 0 || repairs.length > MOST_REPAIRS || left[side] === 0) continue;
    left[side]--;
    judged.add(id);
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
