// The ways to show a place, from the fewest lines to the most, each with how well it serves a reader.

import { Sections } from "../files/sections.ts";
import type { Relation } from "../providers/relation.ts";
import type { ViewName } from "../providers/weights.ts";
import { KINDS } from "../providers/weights.ts";
import { lastLineUnder, parentLine } from "../syntax/blocks.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import { entityKey, headingLinesOf, holderOf, isLocal, isType, signatureOf } from "../workspace/symbols.ts";

export interface View {
  /** The definition under whose name the lines are shown. */
  symbol?: CodeSymbol;
  lines: number[];
  /** From 0 to 1: how well they serve a reader. */
  strength: number;
}

const HEAD_LINES = { type: 10, other: 20 };
const MAX_WHOLE_LINES = 60;
const SHORT_FUNCTION_LINES = 40;
const SHORT_CALLER_LINES = 14;
const LINES_ROUND_USE = 2;
const MAX_OVERLOADS = 4;
const MAX_TEST_LINES = 40;
const MAX_VALUE_LINES = 6;

const VIEWS: Record<ViewName, (relation: Relation) => View[]> = {
  definition: ({ symbol }) => (symbol ? viewsOfDefinition(symbol) : []),
  overloads: ({ symbol }) => (symbol ? viewsOfOverloads(symbol) : []),
  "definition-start": (relation) => VIEWS.definition(relation).slice(0, 2),
  signature: (relation) => VIEWS.definition(relation).slice(0, 1),
  members: ({ symbol }) => (symbol ? viewsOfMembers(symbol) : []),
  use: ({ to }) => viewsOfUse(to.file, to.line),
  failure: ({ to, lastLine }) => viewsOfFailure(to, lastLine ?? to.line),
  key: ({ to }) => viewsOfKey(to),
  declaration: ({ to, lastLine }) => viewsOfDeclaration(to, lastLine ?? to.line),
  section: ({ to }) => viewsOfSection(to),
  paragraph: ({ to }) => viewsOfParagraph(to),
  passage: ({ to: { file, line }, lastLine = line }) => [
    { lines: [...headingLinesOf(file, line), ...linesFrom(line, lastLine)], strength: 1 },
  ],
};

export function viewsOf(relation: Relation): View[] {
  const { file, line } = relation.to;
  const symbol = holderOf(file.symbolAt(line));
  return VIEWS[KINDS[relation.kind].view](relation).map((view) => ({ symbol, ...view }));
}

function viewsOfDefinition(symbol: CodeSymbol): View[] {
  const { line, start, end } = symbol;
  const signature = signatureOf(symbol);
  const headEnd = Math.min(end, line + HEAD_LINES[isType(symbol) ? "type" : "other"] - 1);
  const upTo = (last: number) => [...signature, ...linesFrom(line, last)];
  const views = [
    { lines: signature, strength: 0.3 },
    { lines: upTo(Math.min(headEnd, line + 7)), strength: 0.3 + (0.6 * 8) / Math.max(8, headEnd - line + 1) },
    { lines: upTo(headEnd), strength: 0.9 },
  ];
  if (end - start < MAX_WHOLE_LINES) views.push({ lines: linesFrom(start, end), strength: 1 });
  const holder = holderOf(symbol);
  const around = holder && holder !== symbol ? [holder.line] : [];
  return views.map(({ lines, strength }) => ({ symbol: holder, lines: [...around, ...lines], strength }));
}

function viewsOfUse(file: SourceFile, line: number): View[] {
  const anchor = headingLinesOf(file, line);
  const symbol = file.symbolAt(line);
  const views = [
    { lines: [...anchor, line], strength: 0.3 },
    { lines: [...anchor, ...linesRound(file, line, line, LINES_ROUND_USE)], strength: 0.9 },
  ];
  if (symbol && symbol.end - symbol.line < SHORT_CALLER_LINES) {
    views.push({ lines: [...(views[1]?.lines ?? []), ...linesFrom(symbol.line, symbol.end)], strength: 1 });
  }
  return views;
}

/** For the changed lines `first` to `last`; for a pure removal, `last` is the line before `first`. */
export function viewsOfChange(file: SourceFile, first: number, last: number): View[] {
  const anchor = headingLinesOf(file, first);
  const symbol = file.symbolAt(first);
  const near = [...anchor, ...(symbol ? signatureOf(symbol) : []), ...linesRound(file, first, last, 3)];
  const views = [
    { lines: [...anchor, ...linesRound(file, first, last, 1)], strength: 0.45 },
    { lines: near, strength: 0.8 },
  ];
  if (symbol && !isType(symbol) && symbol.end - symbol.line < SHORT_FUNCTION_LINES) {
    views.push({ lines: [...near, ...linesFrom(symbol.line, symbol.end)], strength: 1 });
  }
  return views;
}

function viewsOfOverloads(target: CodeSymbol): View[] {
  const isVersion = (other: CodeSymbol) => other.reach === target.reach && entityKey(other) === entityKey(target);
  const versions = isLocal(target) ? [target] : target.file.symbolsNamed(target.name).filter(isVersion);
  return versions.slice(-MAX_OVERLOADS).flatMap((symbol) => {
    // Of overloads, the last is the one with a body.
    const share = symbol.kind !== "function" || symbol === versions.at(-1) ? 1 : 0.6;
    return viewsOfDefinition(symbol).map((view) => ({ ...view, strength: view.strength * share }));
  });
}

function viewsOfMembers(type: CodeSymbol): View[] {
  const members = type.file.symbols.filter(({ parent, standalone }) => parent === type && standalone);
  return [{ lines: [type, ...members].flatMap(signatureOf), strength: 1 }];
}

function viewsOfFailure({ file, line }: Place, failedAt: number): View[] {
  const least = [line, ...(viewsOfUse(file, failedAt)[1]?.lines ?? [])];
  const whole = linesFrom(line, Math.min(file.symbolAt(line)?.end ?? line, line + MAX_TEST_LINES - 1));
  return [
    { lines: [line, failedAt], strength: 0.3 },
    { lines: least, strength: 0.6 },
    { lines: [...least, ...whole], strength: 1 },
  ];
}

/** The key under its parent or its `[section]`, then with its comment and the start of a nested value. */
function viewsOfKey({ file, line }: Place): View[] {
  const section = linesFrom(Math.max(1, line - 200), line).findLast((at) => /^\[.+\]\s*$/.test(file.line(at)));
  const key = [...headingLinesOf(file, line), ...(section ? [section] : []), line];
  const last = lastLineUnder(file.lines, line, MAX_VALUE_LINES);
  const first = /^\s*(#|;|\/\/)/.test(file.line(line - 1)) ? line - 1 : line;
  return [
    { lines: key, strength: last > line ? 0.2 : 0.8 },
    { lines: [...key, ...linesFrom(first, last)], strength: 1 },
  ];
}

/** A route, a column or a rule, under the line that it belongs to, and then the start of what it holds. */
function viewsOfDeclaration({ file, line }: Place, lastLine: number): View[] {
  const own = [...headingLinesOf(file, line), ...(file.language ? [parentLine(file.lines, line) ?? line] : []), line];
  const last = Math.min(lastLine, line + HEAD_LINES.type - 1, file.lines.length);
  return [
    { lines: own, strength: last > line ? 0.3 : 1 },
    ...(last > line ? [{ lines: [...own, ...linesFrom(line, last)], strength: 1 }] : []),
  ];
}

function viewsOfSection({ file, line }: Place): View[] {
  const sections = new Sections(file.lines);
  const [start, end] = sections.around(line);
  // A directive may stand just above the heading that it labels.
  const title = end - line < 3 && sections.isHeading(end + 1) && !sections.isHeading(line) ? end + 1 : line;
  const heading = title === line && sections.isHeading(start) ? [start] : [];
  return [
    { lines: [...heading, ...linesFrom(...sections.opening(title, 4))], strength: 0.6 },
    { lines: [...heading, ...linesFrom(...sections.opening(title, 10))], strength: 1 },
  ];
}

function viewsOfParagraph({ file, line }: Place): View[] {
  const sections = new Sections(file.lines);
  const [start] = sections.around(line);
  return [
    { lines: [...(sections.isHeading(start) ? [start] : []), ...linesFrom(...sections.paragraph(line))], strength: 1 },
  ];
}

function linesRound(file: SourceFile, first: number, last: number, reach: number): number[] {
  let [from, to] = [Math.max(1, first - reach), Math.min(file.lines.length, last + reach)];
  while (from < first && file.line(from).trim() === "") from++;
  while (to > last && file.line(to).trim() === "") to--;
  return linesFrom(from, to);
}
