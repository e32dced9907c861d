// Cuts a diff into slices, so that a part of it can be shown when the whole does not fit.

import type { EditedFile } from "../change/edit-set.ts";
import { groupBy } from "../collections.ts";
import type { Hunk } from "../repo/hunks.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { lineage } from "../workspace/source-file.ts";

const MAX_SLICE_LINES = 24;
/** Generous, so that a slice sized by it fits. */
const LINE_COST = 40;
const LINES_BEFORE_FOLD = 2;

/** A hunk, or a part of a long one: what the core keeps or drops as a whole. */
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
  const size = fold ? Math.max(1, Math.min(MAX_SLICE_LINES, Math.floor(room / LINE_COST))) : MAX_SLICE_LINES;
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

/** The part of the diff that made it into the core. */
export class ShownDiff {
  private readonly lines = new Map<SourceFile | undefined, Set<number>>();
  readonly symbols = new Set<CodeSymbol | undefined>();
  private holders?: Set<CodeSymbol | undefined>;

  constructor(core: Slice[]) {
    for (const [{ head, base }, own] of groupBy(core, ({ file }) => file)) {
      this.lines.set(head, new Set(own.flatMap(({ added }) => added)));
      this.lines.set(base, new Set(own.flatMap(({ removed }) => removed)));
      for (const { at, added } of own) for (const line of [at, ...added]) this.symbols.add(head?.symbolAt(line));
    }
    this.symbols.delete(undefined);
  }

  has(file: SourceFile, line: number): boolean {
    return this.lines.get(file)?.has(line) ?? false;
  }

  /** Whether a shown slice lies in this definition, or in one nested in it. */
  holds(symbol: CodeSymbol | undefined): boolean {
    this.holders ??= new Set([...this.symbols].flatMap((shown) => lineage(shown)));
    return this.holders.has(symbol);
  }
}
