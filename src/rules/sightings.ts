// Finds, by text alone, the lines of head on which a rule may match, and how much each looks like the edited place.
// That is many times cheaper than parsing, and says which few places are worth it.

import { posix } from "node:path";
import type { EditSet } from "../change/edit-set.ts";
import type { TreeEdit } from "../change/tree-diff.ts";
import { bestFirst, sum, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { areKin } from "../languages/language.ts";
import { isComment } from "../languages/line-looks.ts";
import type { Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { likeness, type Profiles, weightOf, wordyLines } from "./likeness.ts";
import { fixedLeaves, type Rule } from "./rule.ts";

export interface Sighting {
  path: string;
  line: number;
  /** From 0 to 1: how like the rule's own lines these are, and those round them in its function. */
  own: number;
  around: number;
  /** How many rare words the rule's own lines have. */
  weight: number;
}

export interface Sightings {
  /** In the likeliest files. */
  found: Sighting[];
  /** No file was passed over. */
  isComplete: boolean;
}

const MOST = { files: 16, linesOfFile: 60, ownLines: 12 };

export function sightingsOf(rule: Rule, edits: EditSet, workspace: Workspace, profiles: Profiles): Sightings {
  const { base, before } = rule;
  const { text, meter } = workspace;
  if (text.ranOut) return { found: [], isComplete: false };
  const [first, last] = [(before[0] as Tree).line, (before.at(-1) as Tree).lastLine];
  const leaves = fixedLeaves(rule);
  const fixed = leaves.flatMap(({ text: word, line }) => searchable(word).map((name) => ({ name, line })));
  const [rarest] = bestFirst(fixed, ({ name }) => text.rarity(name) + name.length / 1000);
  // A rule of locals alone, such as `$i <= $n`, can only be known in a copy, which has their names too.
  const anchor =
    rarest ??
    bestFirst(searchable(base.line(first)), (name) => text.rarity(name)).map((name) => ({ name, line: first }))[0];
  if (!anchor) return { found: [], isComplete: true };
  const words = unique([anchor, ...fixed].map(({ name }) => name));
  const paths = text.filesWith(...words).filter((path) => mayHoldTwin(path, rule, workspace));
  const holder = base.symbolAt(first);
  const isInHolder = (line: number) => holder?.kind !== "function" || (holder.line <= line && line <= holder.end);
  const [above, below] = [wordyLines(base.lines, first, -1), wordyLines(base.lines, last, 1)].map((lines) =>
    lines.filter(isInHolder),
  ) as [number[], number[]];
  const nearby = unique([...above, anchor.line, ...below].flatMap((line) => searchable(base.line(line))));
  const promise = (path: string) => sum(nearby, (name) => (workspace.mentions(name).has(path) ? text.rarity(name) : 0));

  const [up, down] = [anchor.line - first, Math.min(last - anchor.line, MOST.ownLines)];
  const own = (lines: readonly string[], line: number) =>
    profiles.of(lines.slice(Math.max(0, line - Math.min(up, MOST.ownLines) - 1), line + down));
  const found = (paths.length > MOST.files ? bestFirst(paths, promise).slice(0, MOST.files) : paths).flatMap((path) => {
    const lines = text.linesOf(path);
    const hasWords = (line: number) => {
      const near = lines.slice(Math.max(0, line - up - 3), line + last - anchor.line + 2).join("\n");
      return leaves.every(({ kind, text: word }) => !kind || near.includes(word));
    };
    const isEdited = (line: number) =>
      linesFrom(line - up, line + last - anchor.line).some((at) => isWritten(edits, path, at));
    const holding = text.linesWith(path, anchor.name);
    // Thousands of rules may share one word, and each reads its lines again.
    meter.searchable -= sum(holding, ({ text: code }) => code.length);
    return holding
      .filter(({ line, text: code }) => !isComment(code) && hasWords(line) && !isEdited(line))
      .slice(0, MOST.linesOfFile)
      .map(({ line }) => {
        const sides = [
          [above, wordyLines(lines, line - up, -1)],
          [below, wordyLines(lines, line + last - anchor.line, 1)],
        ].flatMap(([ours = [], theirs = []]) =>
          ours.length > 0
            ? likeness(profiles.at(base.lines, ours), profiles.at(lines, theirs.slice(0, ours.length)))
            : [],
        );
        const model = own(base.lines, anchor.line);
        const around = sum(sides, (side) => side) / (sides.length || 1);
        return { path, line, own: likeness(model, own(lines, line)), around, weight: weightOf(model) };
      });
  });
  return { found, isComplete: paths.length <= MOST.files && !text.ranOut };
}

/** A test that lags behind fails by itself, and translations lag by design. */
function mayHoldTwin(path: string, { base, isText }: Rule, workspace: Workspace): boolean {
  const { kind, isData } = classify(path);
  const isSameSort = base.language
    ? areKin(workspace.languageAt(path), base.language)
    : isText && posix.extname(path) === posix.extname(base.path);
  return isSameSort && kind !== "test" && !isData && workspace.isKeptByHand(path);
}

/** By its line, or as part of code that moved or was wrapped. */
function isWritten(edits: EditSet, path: string, line: number): boolean {
  const holds = ({ after }: TreeEdit) => (after[0]?.line ?? Infinity) <= line && line <= (after.at(-1)?.lastLine ?? 0);
  return edits.rewrites(path, line) || (edits.fileAt(path)?.treeEdits?.some(holds) ?? false);
}

/** The names that the scan knows, which leaves out the `px` of `6px`. */
function searchable(code: string): string[] {
  return code.match(/(?<![\w$])[A-Za-z_$][\w$]*/g) ?? [];
}
