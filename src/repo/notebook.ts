// Turns a Jupyter notebook into the text that later stages see: each cell's source under a separator. Separators hold
// no number, or one new cell would change all those below it.

import { decodeText, splitLines } from "./decode.ts";

export const BROKEN_NOTEBOOK = "not a readable notebook";

/** `text` is prose, or code for another kernel. */
export type CellKind = "python" | "text";

/** A line within a cell. Both count from 1, and a separator is its cell's line 0. */
export interface CellPlace {
  cell: number;
  line: number;
}

const SEPARATOR = "\u001e";
const INLINE_DATA = /(?<=;base64,)[\w+/=]{40,}/g;

export function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}

/** Undefined for what is not a notebook of format 4. */
export function notebookText(bytes: Buffer): Buffer | undefined {
  try {
    const { cells, metadata } = JSON.parse(decodeText(bytes));
    const kernel = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python";
    const texts = cells.map(({ cell_type, source }: { cell_type?: unknown; source?: unknown }) => {
      const kind: CellKind = cell_type === "code" && /python/i.test(kernel) ? "python" : "text";
      const text = [source].flat().join("").replaceAll(SEPARATOR, " ").replace(INLINE_DATA, "…");
      return `${[SEPARATOR + kind, ...splitLines(text)].join("\n")}\n`;
    });
    return Buffer.from(texts.join(""));
  } catch {
    return undefined;
  }
}

/** The kind of cell that this line opens, if it is a separator. */
export function cellOpenedBy(line: string): CellKind | undefined {
  return line.startsWith(SEPARATOR) ? (line.slice(1) as CellKind) : undefined;
}

/** The place of each line of a notebook's text. */
export function cellPlaces(lines: readonly string[]): CellPlace[] {
  let place = { cell: 0, line: 0 };
  return lines.map((text) => {
    place = cellOpenedBy(text) ? { cell: place.cell + 1, line: 0 } : { cell: place.cell, line: place.line + 1 };
    return place;
  });
}
