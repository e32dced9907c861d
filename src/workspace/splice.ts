// A splice replaces one stretch of a file's text. A fix is a list of them.

import { firstOfEachKey } from "../collections.ts";
import type { Place, SourceFile } from "./source-file.ts";

/** Lines count from 1, and columns from 0 in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

export interface Splice {
  file: SourceFile;
  from: Position;
  /** Just past what is replaced. */
  to: Position;
  /** Its lines end in "\n", whatever the file's do. */
  text: string;
}

/** Negative when `a` comes first. */
export function compare(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

/** Replaces the word that starts at a column. */
export function replaceWord({ file, line }: Place, column: number, word: string, text: string): Splice {
  return { file, from: { line, column }, to: { line, column: column + word.length }, text };
}

/** The lines of one file once its splices are applied. They may come in any order, but must not overlap. */
export function applySplices(lines: readonly string[], splices: Omit<Splice, "file">[]): string[] {
  const lastFirst = splices.toSorted((a, b) => compare(a.from, b.from)).reverse();
  return lastFirst.reduce<string[]>(
    (edited, { from, to, text }) => {
      const before = edited[from.line - 1]?.slice(0, from.column) ?? "";
      const after = edited[to.line - 1]?.slice(to.column) ?? "";
      return edited.toSpliced(from.line - 1, to.line - from.line + 1, ...(before + text + after).split("\n"));
    },
    [...lines],
  );
}

/** The same for a text that is split at "\n" alone. New lines end as the line that they are put in does. */
export function splicedText(lines: readonly string[], splices: Splice[]): string {
  const endOf = (line: number) => (lines[Math.min(line, lines.length - 1) - 1]?.endsWith("\r") ? "\r\n" : "\n");
  const written = splices.map((one) => ({ ...one, text: one.text.replaceAll("\n", endOf(one.from.line)) }));
  return applySplices(lines, written).join("\n");
}

/** Each edit once, however many fixes make it. */
export function distinctSplices(splices: Splice[]): Splice[] {
  return firstOfEachKey(splices, ({ file, from, to, text }) =>
    JSON.stringify([file.path, from.line, from.column, to.line, to.column, text]),
  );
}

/** Of one file's splices. */
export function anyOverlap(splices: Splice[]): boolean {
  const sorted = splices.toSorted((a, b) => compare(a.from, b.from));
  return sorted.some(({ from }, at) => compare(from, sorted[at - 1]?.to ?? from) < 0);
}
