import type { EditedFile } from "../change/edit-set.ts";
import { bestFirst, sum } from "../collections.ts";
import { fileHeading } from "../render/markdown.ts";
import type { Printer } from "../report/printer.ts";
import { FENCE_COST, MARKER_COST } from "./halo-selection.ts";
import { type Slice, slicesOf } from "./slices.ts";

/** Below this importance a file is shown only with room to spare: generated code, snapshots, fixtures. */
const MINOR = 0.2;
export const MAX_CORE_FILES = 160;
const FOLD_COST = 7;
const MAX_MISSES = 50;

/**
 * The edits that fit in `room`, most important first. A diff that does not fit gives up, in turn, its minor
 * files, the bulk of its removed lines, and its least important hunks.
 */
export function chooseCore(files: EditedFile[], room: number, maxFiles: number, printer: Printer): Slice[] {
  const major = majorFiles(files);
  const fill = (from: EditedFile[], fold: boolean, tokens: number) => {
    const edits = from.flatMap((file) => byImportance(slicesOf(file, { fold, room: tokens })));
    const kept = takeWhatFits(
      bestFirst(edits, ({ worth }) => worth).map(({ edit }) => edit),
      tokens,
      maxFiles,
      printer,
    );
    return { kept, isWhole: kept.length === edits.length };
  };
  const ladder = [
    () => fill(files, false, major.length < files.length ? room / 2 : room),
    () => fill(major, false, room),
  ];
  for (const rung of ladder) {
    const { kept, isWhole } = rung();
    if (isWhole) return kept;
  }
  return fill(major, true, room).kept;
}

/** Whether the core holds under a third of the lines that the major files add. */
export function isMostlyCut(files: EditedFile[], core: Slice[]): boolean {
  return 3 * sum(core, ({ added }) => added.length) < sum(majorFiles(files), ({ added }) => added.size);
}

/** All of them, when every one is minor. */
export function majorFiles(files: EditedFile[]): EditedFile[] {
  const major = files.filter(({ importance }) => importance >= MINOR);
  return major.length > 0 ? major : files;
}

/** A file's later edits count for less, so that one long file does not shut out the others. */
function byImportance(edits: Slice[]): { edit: Slice; worth: number }[] {
  const editsCode = ({ file, at }: Slice) => (file.head?.symbolAt(at) ? 1 : 0.7);
  return edits.map((edit, index) => ({ edit, worth: (edit.file.importance * editsCode(edit)) / (1 + index / 20) }));
}

function takeWhatFits(edits: Slice[], room: number, maxFiles: number, printer: Printer): Slice[] {
  const kept: Slice[] = [];
  const opened = new Set<EditedFile>();
  let [left, misses] = [room, 0];
  for (const edit of edits) {
    if (misses >= MAX_MISSES) break;
    if (opened.size >= maxFiles && !opened.has(edit.file)) continue;
    const cost = costOfSlice(edit, printer) + (opened.has(edit.file) ? 0 : costOfHeading(edit.file, printer));
    if (cost > left) {
      misses++;
      continue;
    }
    left -= cost;
    opened.add(edit.file);
    kept.push(edit);
  }
  return kept;
}

export function costOfHeading({ change }: EditedFile, printer: Printer): number {
  return printer.costOf(fileHeading(change.path)) + FENCE_COST;
}

export function costOfSlice({ file: { head, base }, removed, folded, added }: Slice, printer: Printer): number {
  const removals = base ? sum(removed, (line) => printer.costOfLine(base, line, "-")) : 0;
  const additions = head ? sum(added, (line) => printer.costOfLine(head, line, "+")) : 0;
  return MARKER_COST + removals + additions + (folded > 0 ? FOLD_COST : 0);
}
