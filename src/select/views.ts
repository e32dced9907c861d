import { parentLine } from "../syntax/blocks.ts";
import { linesFrom } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { type CodeSymbol, isType, lineage } from "../workspace/symbols.ts";

// The ways to show a place, from the least to the most, each with how well it serves a reader.

export interface Extract {
  lines: number[];
  strength: number;
}

const MAX_SIGNATURE_LINES = 8;
const HEAD_LINES = { type: 10, other: 20 };
const MAX_WHOLE_LINES = 60;
const SHORT_FUNCTION_LINES = 40;
const SHORT_CALLER_LINES = 14;
const LINES_ROUND_USE = 2;

/** A definition's signature and the start of its documentation. */
export function signatureOf({ line, signatureEnd, doc }: CodeSymbol): number[] {
  // A long list of parameters is cut to its first line: half of one reads as if it were whole.
  const last = signatureEnd - line < MAX_SIGNATURE_LINES ? signatureEnd : line;
  return [...(doc === undefined ? [] : [doc]), ...linesFrom(line, last)];
}

/** What says where a line stands: the signature round it or, in plain text, the line that it is indented under. */
export function anchorOf(file: SourceFile, line: number): number[] {
  const symbol = file.symbolAt(line);
  if (symbol) return [...signatureOf(symbol), holderOf(symbol)?.line ?? symbol.line];
  const above = parentLine(file.lines, line);
  return above === undefined ? [] : [above];
}

/** Whose fragment shows a symbol: a field is shown under its type, or under the method that assigns it. */
export function holderOf(symbol: CodeSymbol | undefined): CodeSymbol | undefined {
  return lineage(symbol).find(({ kind, standalone }) => standalone && kind !== "field");
}

export function extractsOfDefinition(symbol: CodeSymbol): Extract[] {
  const { line, start, end } = symbol;
  const signature = signatureOf(symbol);
  const headEnd = Math.min(end, line + HEAD_LINES[isType(symbol) ? "type" : "other"] - 1);
  const upTo = (last: number) => [...signature, ...linesFrom(line, last)];
  const extracts = [
    { lines: signature, strength: 0.3 },
    { lines: upTo(Math.min(headEnd, line + 7)), strength: 0.3 + (0.6 * 8) / Math.max(8, headEnd - line + 1) },
    { lines: upTo(headEnd), strength: 0.9 },
  ];
  if (end - start < MAX_WHOLE_LINES) extracts.push({ lines: linesFrom(start, end), strength: 1 });
  const holder = holderOf(symbol);
  const around = holder && holder !== symbol ? [holder.line] : [];
  return extracts.map(({ lines, strength }) => ({ lines: [...around, ...lines], strength }));
}

export function extractsOfUse(file: SourceFile, line: number): Extract[] {
  const anchor = anchorOf(file, line);
  const symbol = file.symbolAt(line);
  const extracts = [
    { lines: [...anchor, line], strength: 0.3 },
    { lines: [...anchor, ...linesRound(file, line, line, LINES_ROUND_USE)], strength: 0.9 },
  ];
  if (symbol && symbol.end - symbol.line < SHORT_CALLER_LINES) {
    extracts.push({ lines: [...(extracts[1]?.lines ?? []), ...linesFrom(symbol.line, symbol.end)], strength: 1 });
  }
  return extracts;
}

/** For the changed lines `first` to `last`; for a pure removal, `last` is the line before `first`. */
export function extractsOfChange(file: SourceFile, first: number, last: number): Extract[] {
  const anchor = anchorOf(file, first);
  const near = [...anchor, ...linesRound(file, first, last, 3)];
  const extracts = [
    { lines: [...anchor, ...linesRound(file, first, last, 1)], strength: 0.45 },
    { lines: near, strength: 0.8 },
  ];
  const symbol = file.symbolAt(first);
  if (symbol && !isType(symbol) && symbol.end - symbol.line < SHORT_FUNCTION_LINES) {
    extracts.push({ lines: [...near, ...linesFrom(symbol.line, symbol.end)], strength: 1 });
  }
  return extracts;
}

function linesRound(file: SourceFile, first: number, last: number, reach: number): number[] {
  let [from, to] = [Math.max(1, first - reach), Math.min(file.lines.length, last + reach)];
  while (from < first && file.line(from).trim() === "") from++;
  while (to > last && file.line(to).trim() === "") to--;
  return linesFrom(from, to);
}
