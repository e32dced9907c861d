// Chooses the core: the slices of the diff that are shown. They are placed before any of the halo.

import type { EditedFile } from "../change/edit-set.ts";
import { bestFirst, sum } from "../collections.ts";
import type { Prices } from "./prices.ts";
import { FOLD_COST, MARKER_COST } from "./prices.ts";
import { type Slice, slicesOf } from "./slices.ts";

/** Below this importance a file is shown only with room to spare: snapshots and fixtures. */
const MINOR = 0.2;
export const MAX_CORE_FILES = 160;
const MAX_MISSES = 50;

/**
 * The slices that fit in `room`, most important first. A diff that does not fit gives up, in turn, its minor
 * files, the bulk of its removed lines, and its least important hunks.
 */
export function chooseCore(edited: EditedFile[], room: number, maxFiles: number, prices: Prices): Slice[] {
  const files = edited.filter(isWritten);
  const major = majorFiles(files);
  const fill = (from: EditedFile[], fold: boolean, tokens: number) => {
    const slices = from.flatMap((file) => byImportance(slicesOf(file, { fold, room: tokens })));
    const kept = takeWhatFits(
      bestFirst(slices, ({ worth }) => worth).map(({ slice }) => slice),
      tokens,
      maxFiles,
      prices,
    );
    return { kept, isWhole: kept.length === slices.length };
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

/** A generated file is only named. */
const isWritten = ({ change }: EditedFile) => !change.generated;

/** All that people wrote, when every one is minor. */
export function majorFiles(files: EditedFile[]): EditedFile[] {
  const major = files.filter(({ importance }) => importance >= MINOR);
  return major.length > 0 ? major : files.filter(isWritten);
}

/** A file's later slices count for less, so that one long file does not shut out the others. */
function byImportance(slices: Slice[]): { slice: Slice; worth: number }[] {
  const inDefinition = ({ file, at }: Slice) => (file.head?.symbolAt(at) ? 1 : 0.7);
  return slices.map((slice, index) => ({
    slice,
    worth: (slice.file.importance * inDefinition(slice)) / (1 + index / 20),
  }));
}

function takeWhatFits(slices: Slice[], room: number, maxFiles: number, prices: Prices): Slice[] {
  const kept: Slice[] = [];
  const opened = new Set<EditedFile>();
  let [left, misses] = [room, 0];
  for (const slice of slices) {
    if (misses >= MAX_MISSES) break;
    if (opened.size >= maxFiles && !opened.has(slice.file)) continue;
    const cost = costOfSlice(slice, prices) + (opened.has(slice.file) ? 0 : prices.heading(slice.file.change.path));
    if (cost > left) {
      misses++;
      continue;
    }
    left -= cost;
    opened.add(slice.file);
    kept.push(slice);
  }
  return kept;
}

export function costOfSlice({ file: { head, base }, removed, folded, added }: Slice, prices: Prices): number {
  const removals = base ? sum(removed, (line) => prices.line(base, line, "-")) : 0;
  const additions = head ? sum(added, (line) => prices.line(head, line, "+")) : 0;
  return MARKER_COST + removals + additions + (folded > 0 ? FOLD_COST : 0);
}
