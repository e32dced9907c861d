// Makes cases from a repository's history, with no labelling.

import { bestFirst, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { subjectLine } from "../history/history.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { languageOf } from "../languages/registry.ts";
import { type Comparison, compare } from "../repo/comparison.ts";
import { splitLines } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Git } from "../repo/git.ts";
import { type Commit, readHistory } from "../repo/history.ts";
import { changedLineCount, type Hunk } from "../repo/hunks.ts";
import type { Case, Need, Site } from "./cases.ts";

export const SEARCHED_COMMITS = 3000;
const MOST = { files: 10, lines: 250, hunks: 8 };
/** Less than this in a file is likely an incidental edit. */
const LEAST_LINES = 5;
const FIX = /\b(fix(e[sd])?|bug|regression|crash|incorrect|wrong)\b/i;

export interface Range {
  base: string;
  head: string;
}

export interface Mined {
  commit: Commit;
  /** Of its changed files alone. */
  comparison: Comparison;
}

/** A hunk that changes more than white space, comments and imports. */
export interface CodeHunk {
  hunk: Hunk;
  lines: number;
  /** Its place in base. */
  need: Need;
}

/** Cases from the newest commits that give any, with no labelling: what a commit changed is the answer. */
export async function* mineCases(git: Git, from: string, commits: number): AsyncGenerator<Case[]> {
  let left = commits;
  for await (const { commit, comparison } of smallCommits(git, from)) {
    const cases = casesOf(commit, comparison);
    // Dependencies alone are no evidence, so such a commit does not count.
    if (cases.length < 2) continue;
    if (left-- === 0) return;
    yield cases;
  }
}

/** Those that change source, newest first. */
export async function* smallCommits(git: Git, from: string): AsyncGenerator<Mined> {
  const history = (await readHistory(git, from, SEARCHED_COMMITS)).commits;
  for (const [index, commit] of history.entries()) {
    const comparison = await compareIfSmall(git, commit, history[index + 1]);
    if (comparison) yield { commit, comparison };
  }
}

/** Undefined for a commit that is large or changes no source. */
export async function compareIfSmall(git: Git, commit: Commit, parent?: Commit): Promise<Comparison | undefined> {
  const { id, paths } = commit;
  const changesSource = paths.some((path) => classify(path).kind === "source");
  return parent && changesSource ? compareWithin(git, { base: parent.id, head: id }, paths, MOST) : undefined;
}

/** Undefined for no paths, or a change to them that is larger than `most`. */
export async function compareWithin(
  git: Git,
  { base, head }: Range,
  paths: string[],
  most: { files: number; lines: number },
): Promise<Comparison | undefined> {
  if (paths.length === 0 || paths.length > most.files) return undefined;
  const comparison = await compareFiles(git, base, head, paths);
  return changedLineCount(comparison.changes.flatMap(({ hunks }) => hunks)) <= most.lines ? comparison : undefined;
}

export function compareFiles(git: Git, base: string, head: string, paths: string[]): Promise<Comparison> {
  return compare(git, { base, head }, { only: paths, exclude: () => undefined });
}

export function isFix(commit: Commit): boolean {
  return FIX.test(subjectLine(commit));
}

export function caseOf(
  task: Case["task"],
  { base, head }: Range,
  paths: string[],
  needs: Need[],
  hide?: string[],
): Case {
  const language = languageOf(paths.find((path) => classify(path).kind === "source") ?? "")?.language.name ?? "";
  return { id: `${task}-${head.slice(0, 10)}`, task, repo: "", language, base, head, hide, needs };
}

function casesOf(commit: Commit, comparison: Comparison): Case[] {
  const { base, changes } = comparison;
  const sources = changes.filter(({ path }) => classify(path).kind === "source");
  const edited = sources
    .filter(({ status }) => status === "modified")
    .map((change) => {
      const hunks = codeHunksOf(change, comparison);
      return { change, lines: sum(hunks, ({ lines }) => lines), needs: hunks.map(({ need }) => need) };
    });
  const paths = sources.map(({ path }) => path);
  const make = (task: Case["task"], needs: Need[], hide?: string[]) =>
    caseOf(task, { base, head: commit.id }, paths, needs, hide);

  const cases = [make("own-deps", [])];
  const large = edited.filter(({ lines }) => lines >= LEAST_LINES);
  // The commit's id picks the hidden file, so that no rule of ours does.
  const hidden = large.length > 1 ? large[Number.parseInt(commit.id.slice(-4), 16) % large.length] : undefined;
  if (hidden && hidden.needs.length <= MOST.hunks) cases.push(make("forgotten", hidden.needs, [hidden.change.path]));

  const needs = edited.flatMap((file) => file.needs);
  if (!isFix(commit) || needs.length === 0 || needs.length > MOST.hunks || edited.length < sources.length) return cases;
  const others = changes.filter(({ path }) => classify(path).kind !== "test").map(({ path }) => path);
  if (others.length < changes.length) cases.push(make("fault", needs, others));
  return [...cases, make("task", needs)];
}

/** The largest first. */
export function codeHunksOf({ path, hunks }: FileChange, { before, after }: Comparison): CodeHunk[] {
  const [earlier, later] = [splitLines(before.text(path) ?? ""), splitLines(after.text(path) ?? "")];
  const code = (lines: string[], start: number, count: number) =>
    lines
      .slice(start - 1, start - 1 + count)
      .filter((line) => /\w/.test(line) && !isComment(line) && !isImport(line))
      .map((line) => line.replace(/\s/g, ""));
  const weigh = ({ baseStart, removed, headStart, added }: Hunk) => {
    const [old, fresh] = [code(earlier, baseStart, removed), code(later, headStart, added)];
    return old.join("") === fresh.join("") ? 0 : old.length + fresh.length;
  };
  const real = bestFirst(hunks, weigh).filter((hunk) => weigh(hunk) > 0);
  return real.map((hunk) => {
    const { baseStart, removed } = hunk;
    // An insertion's place is the last written line above it.
    const key =
      removed > 0
        ? baseStart
        : Math.max(1, 1 + earlier.slice(0, baseStart - 1).findLastIndex((line) => line.trim() !== ""));
    const site: Site = [path, key, Math.max(1, key - 2), Math.min(earlier.length, key + 2)];
    return { hunk, lines: weigh(hunk), need: { kind: "edit", name: path, want: 1, sites: [site] } };
  });
}
