import type { EditedFile } from "../change/edit-set.ts";
import type { Hunk } from "../repo/hunks.ts";
import { linesFrom } from "../text/lines.ts";

const MAX_EDIT_LINES = 24;
/** Generous, so that a slice sized by it fits. */
const LINE_COST = 40;
const LINES_BEFORE_FOLD = 2;

/** A hunk, or a slice of a long one: what the core keeps or drops as a whole. */
export interface Slice {
  file: EditedFile;
  /** The head line before which the removed lines stood. */
  at: number;
  removed: number[];
  /** Removed lines that are counted, not shown. */
  folded: number;
  added: number[];
}

export function slicesOf(file: EditedFile, { fold, room }: { fold: boolean; room: number }): Slice[] {
  const size = fold ? Math.max(1, Math.min(MAX_EDIT_LINES, Math.floor(room / LINE_COST))) : MAX_EDIT_LINES;
  return file.change.hunks.flatMap((hunk) => sliceHunk(file, hunk, fold, size));
}

function sliceHunk(
  file: EditedFile,
  { baseStart, removed, headStart, added }: Hunk,
  fold: boolean,
  size: number,
): Slice[] {
  const kept = fold && removed > LINES_BEFORE_FOLD + 1 ? LINES_BEFORE_FOLD : removed;
  const first = { file, at: headStart, removed: linesFrom(baseStart, baseStart + kept - 1), folded: removed - kept };
  const slices = Array.from({ length: Math.max(1, Math.ceil(added / size)) }, (_, index) => {
    const from = headStart + index * size;
    return linesFrom(from, Math.min(from + size, headStart + added) - 1);
  });
  return slices.map((lines, index) =>
    index === 0
      ? { ...first, added: lines }
      : { file, at: lines[0] ?? headStart, removed: [], folded: 0, added: lines },
  );
}
