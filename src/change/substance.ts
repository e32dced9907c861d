// Tells the hunks that change what the program does from those that change its comments, its layout or the prose beside
// it. Only a tree can show that a hunk is of the second sort.

import { classify } from "../files/classify.ts";
import { UNDECODED } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Hunk } from "../repo/hunks.ts";
import type { Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { meaningfulEdits } from "./meaning.ts";
import { diffTrees, type Pair, type TreeEdit } from "./tree-diff.ts";

/** A hunk that changes code or a setting, with those of its lines that hold any. */
export interface Edit {
  hunk: Hunk;
  /** Line numbers in head. */
  added: number[];
  /** Line numbers in base. */
  removed: number[];
}

export interface Substance {
  /** The hunks that change more than comments, layout and prose. */
  substance: Edit[];
  /** Both versions round the hunks. Unset, as `treeEdits` is, unless both have a tree. */
  trees?: Pair;
  /** The edits that may change behaviour. */
  treeEdits?: TreeEdit[];
}

/** Pins a step of a workflow to a version. What it runs lies outside the repository. */
const PINNED_ACTION = /(\buses:\s+["']?[\w./-]+)@.*/;

export function substanceOf(workspace: Workspace, change: FileChange, head?: SourceFile, base?: SourceFile): Substance {
  const { path, hunks, generated } = change;
  const { format, isRecord, isListOfPeople } = classify(path);
  if (format === "doc" || isRecord || isListOfPeople) return { substance: [] };
  const all = hunks.map((hunk) => editOf(hunk, head, base));
  if (!head?.language || !base?.language || generated) return { substance: all };
  // The lines on either side of a hunk are the same in both versions, so both trees hold the same definitions.
  const round = (start: number, count: number) => linesFrom(start - 1, start + count);
  const [before, after] = workspace.treesRound([
    { file: base, lines: hunks.flatMap(({ baseStart, removed }) => round(baseStart, removed)) },
    { file: head, lines: hunks.flatMap(({ headStart, added }) => round(headStart, added)) },
  ]);
  if (!before || !after) return { substance: all };
  const trees = { before, after };
  const edits = diffTrees(trees);
  return { substance: editedAmong(all, edits, base), trees, treeEdits: meaningfulEdits(edits, base, head) };
}

/** In a file with no tree, what looks like a comment may be a setting, but gives nothing to follow. */
export function hasLines({ added, removed }: Edit): boolean {
  return added.length + removed.length > 0;
}

/** It joins, splits or indents lines. With no tree that may still matter, but it is no edit to make elsewhere. */
export function onlyMovesLineBreaks({ added, removed }: Edit, base: SourceFile, head: SourceFile): boolean {
  const squeezed = (file: SourceFile, lines: number[]) =>
    lines
      .map((line) => file.line(line))
      .join("")
      .replace(/\s/g, "");
  return squeezed(base, removed) === squeezed(head, added);
}

/** A hunk with no line of code may still hold a directive, or a blank line of a string. */
function editOf(hunk: Hunk, head?: SourceFile, base?: SourceFile): Edit {
  const [added, removed] = [
    linesFrom(hunk.headStart, hunk.headStart + hunk.added - 1),
    linesFrom(hunk.baseStart, hunk.baseStart + hunk.removed - 1),
  ];
  const code = {
    added: added.filter((line) => head?.codeOn(line).trim()),
    removed: removed.filter((line) => base?.codeOn(line).trim()),
  };
  const unpinned = (file: SourceFile | undefined, lines: number[]) =>
    lines.map((line) => file?.codeOn(line).replace(PINNED_ACTION, "$1")).join("\n");
  const isPin = code.added.some((line) => PINNED_ACTION.test(head?.line(line) ?? ""));
  if (isPin && unpinned(head, code.added) === unpinned(base, code.removed)) return { hunk, added: [], removed: [] };
  const isCommentAlone = code.added.length + code.removed.length === 0 && head?.language && base?.language;
  return { hunk, ...(isCommentAlone ? { added, removed } : code) };
}

function editedAmong(all: Edit[], edits: TreeEdit[], base: SourceFile): Edit[] {
  const hunkAt = (side: "added" | "removed") =>
    new Map(
      all.flatMap((edit) => {
        const start = side === "added" ? edit.hunk.headStart : edit.hunk.baseStart;
        return linesFrom(start, start + edit.hunk[side] - 1).map((line) => [line, edit] as const);
      }),
    );
  const [removed, added] = [hunkAt("removed"), hunkAt("added")];
  const under = (run: Tree[], hunks: Map<number, Edit>) =>
    linesFrom(run[0]?.line ?? 1, run.at(-1)?.lastLine ?? 0).flatMap((line) => hunks.get(line) ?? []);
  const touched = edits.map(({ before, after }) => [...under(before, removed), ...under(after, added)]);
  // Code on lines that stay can change too, as when a comment is opened above it. Any hunk may then be the cause.
  if (touched.some(({ length }) => length === 0)) return all;
  const edited = new Set(touched.flat());
  // What did not decode may be any byte, so two lines that look alike may differ.
  return all.filter((edit) => edited.has(edit) || edit.removed.some((line) => base.codeOn(line).includes(UNDECODED)));
}
