import type { EditedFile } from "../graph/edit-set.ts";
import type { Hunk } from "../repo/hunks.ts";
import { linesFrom } from "../text/lines.ts";

const MAX_EDIT_LINES = 24;
const LINES_BEFORE_FOLD = 2;

/** A hunk, or a slice of a long one: what the core keeps or drops as a whole. */
export interface Edit {
  file: EditedFile;
  /** The head line before which the removed lines stood. */
  at: number;
  removed: number[];
  /** Removed lines that are counted, not shown. */
  folded: number;
  added: number[];
}

export function editsOf(file: EditedFile, { fold }: { fold: boolean }): Edit[] {
  return file.change.hunks.flatMap((hunk) => sliceHunk(file, hunk, fold));
}

function sliceHunk(file: EditedFile, { baseStart, removed, headStart, added }: Hunk, fold: boolean): Edit[] {
  const kept = fold && removed > LINES_BEFORE_FOLD + 1 ? LINES_BEFORE_FOLD : removed;
  const first = { file, at: headStart, removed: linesFrom(baseStart, baseStart + kept - 1), folded: removed - kept };
  const slices = Array.from({ length: Math.max(1, Math.ceil(added / MAX_EDIT_LINES)) }, (_, index) => {
    const from = headStart + index * MAX_EDIT_LINES;
    return linesFrom(from, Math.min(from + MAX_EDIT_LINES, headStart + added) - 1);
  });
  return slices.map((lines, index) =>
    index === 0
      ? { ...first, added: lines }
      : { file, at: lines[0] ?? headStart, removed: [], folded: 0, added: lines },
  );
}
