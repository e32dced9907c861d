// A splice replaces one stretch of a file's text. A fix is a list of them.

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
