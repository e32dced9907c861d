// Finds the lines that a fix repaired, as the change that caused the fault numbers them.

import { classify } from "../files/classify.ts";
import { isComment } from "../languages/line-looks.ts";
import { changedPaths } from "../repo/changes.ts";
import type { Comparison } from "../repo/comparison.ts";
import { splitLines } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import { noiseByName } from "../repo/file-kinds.ts";
import type { Git } from "../repo/git.ts";
import type { Hunk } from "../repo/hunks.ts";
import { linesFrom } from "../text/lines.ts";
import { MARGIN } from "./metrics.ts";
import { compareFiles, compareWithin, type Range } from "./mine.ts";

export interface Repair {
  path: string;
  /** The first and last lines that the fix replaced. An insertion has the written line above it. */
  first: number;
  last: number;
  /** The culprit's diff shows one of them, as a changed line or beside one. */
  isInside: boolean;
  /** In the fix. */
  hunk: Hunk;
}

/** A larger culprit does not fit the usual budget, and a larger fix does more than repair. */
const MOST = { culprit: { files: 20, lines: 450 }, fix: { files: 10, lines: 120 } };

/** None if either change is too large. Lines that were written after the culprit are not its fault. */
export async function repairsOf(git: Git, culprit: Range, fix: Range): Promise<Repair[]> {
  const pathsOf = async ({ base, head }: Range) =>
    (await changedPaths(git, base, head)).filter((path) => !noiseByName(path));
  const fixed = await compareWithin(git, fix, (await pathsOf(fix)).filter(isRepairable), MOST.fix);
  const edited = fixed?.changes.filter(({ status, generated }) => status === "modified" && !generated) ?? [];
  const faulty = edited.length > 0 && (await compareWithin(git, culprit, await pathsOf(culprit), MOST.culprit));
  if (!fixed || !faulty) return [];
  const paths = edited.map(({ path }) => path);
  const backwards = await compareFiles(git, fix.base, culprit.head, paths);

  return edited.flatMap((change) => {
    const { path } = change;
    const between = backwards.changes.find(({ basePath }) => basePath === path);
    if (between && (between.status !== "modified" || between.skipped)) return [];
    const shown = faulty.changes.find((one) => one.path === path)?.hunks ?? [];
    const isShown = (line: number) =>
      shown.some(({ headStart, added }) => headStart - MARGIN <= line && line < headStart + added + MARGIN);
    return repairedLines(change, fixed).flatMap(({ hunk, lines }): Repair[] => {
      const followed = lines.map((line) => follow(line, between?.hunks ?? []));
      const kept = followed.filter(({ isKept }) => isKept).map(({ line }) => line);
      const [first, last] = [kept[0], kept.at(-1)];
      return first && last ? [{ path, first, last, isInside: kept.some(isShown), hunk }] : [];
    });
  });
}

/** Source, templates, config, manifests and containers. */
function isRepairable(path: string): boolean {
  const { kind, isRecord, isListOfPeople, isSnapshot } = classify(path);
  return kind !== "test" && kind !== "doc" && !isRecord && !isListOfPeople && !isSnapshot;
}

/** For each hunk that changes more than white space and comments, the written lines of base where it does. */
function repairedLines({ path, hunks }: FileChange, { before, after }: Comparison): { hunk: Hunk; lines: number[] }[] {
  const [earlier, later] = [splitLines(before.text(path) ?? ""), splitLines(after.text(path) ?? "")];
  const code = (lines: string[], start: number, count: number) =>
    lines
      .slice(start - 1, start - 1 + count)
      .filter((line) => !isComment(line))
      .join("")
      .replace(/\s/g, "");
  const isWritten = (line: number) => Boolean(earlier[line - 1]?.trim());
  return hunks.flatMap((hunk) => {
    const { baseStart, removed, headStart, added } = hunk;
    if (code(earlier, baseStart, removed) === code(later, headStart, added)) return [];
    const replaced = linesFrom(baseStart, baseStart + removed - 1).filter(isWritten);
    return { hunk, lines: replaced.length > 0 ? replaced : [linesFrom(1, baseStart - 1).findLast(isWritten) ?? 1] };
  });
}

/** Where a line of base is in head. One that is not kept is at the start of what replaced it. */
export function follow(line: number, hunks: Hunk[]): { line: number; isKept: boolean } {
  const hunk = hunks.findLast(({ baseStart }) => baseStart <= line);
  if (!hunk) return { line, isKept: true };
  const beyond = line - hunk.baseStart - hunk.removed;
  return beyond < 0
    ? { line: hunk.headStart, isKept: false }
    : { line: hunk.headStart + hunk.added + beyond, isKept: true };
}
