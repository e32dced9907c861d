import { groupBy, sum } from "../collections.ts";
import type { Fragment } from "../graph/fragments.ts";
import type { SourceFile } from "../graph/source-file.ts";
import { isComment } from "../languages/conventions.ts";
import { linesFrom } from "../text/lines.ts";
import type { Passage } from "./passages.ts";

/** What is known of a whole file before it is opened. Each is from 0 to 1. */
export interface FileClues {
  /** BM25 of its text. */
  fileWords: number;
  /** BM25 of its path. */
  pathWords: number;
  /** It is named like a changed file: its test, or the source that a changed test is named after. */
  namesake: number;
  /** How near it lies to a changed file. */
  nearness: number;
  /** How often it changed with the changed files. */
  coChange: number;
  /** How often it changed at all. */
  churn: number;
  /** It changed in commits whose subjects match the question. */
  pastWords: number;
}

export interface Features extends FileClues {
  rank: number;
  fileRank: number;
  words: number;
  nameWords: number;
  /** The share of its lines that are code, rather than blank, comments or imports. */
  code: number;
  length: number;
  inFunction: number;
}

export interface Evidence {
  ranks: ReadonlyMap<Fragment, number>;
  seeds: ReadonlyMap<Fragment, number>;
  cluesOf(path: string): FileClues;
}

/** Each passage's features, scaled so that they mean the same for any change. */
export function featuresOf(passages: Passage[], { ranks, seeds, cluesOf }: Evidence): Features[] {
  const outside = [...ranks].filter(([fragment]) => !seeds.has(fragment));
  const byFile = groupBy(outside, ([{ file }]) => file);
  const fileRanks = new Map([...byFile].map(([file, entries]) => [file, sum(entries, ([, rank]) => rank)]));
  const greatest = (values: number[]) => values.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const best = {
    words: greatest(passages.map(({ words }) => words)),
    nameWords: greatest(passages.map(({ nameWords }) => nameWords)),
  };
  return passages.map(({ fragment, range: [first, last], words, nameWords }) => ({
    ...cluesOf(fragment.file.path),
    rank: logScale(ranks.get(fragment)),
    fileRank: logScale(fileRanks.get(fragment.file)),
    words: words / best.words,
    nameWords: nameWords / best.nameWords,
    code: linesFrom(first, last).filter((line) => isCode(fragment.file, line)).length / (last - first + 1),
    length: Math.log(last - first + 1) / Math.log(16),
    inFunction: Number(fragment.symbol?.kind === "function"),
  }));
}

/** Ranks span four orders of magnitude. */
function logScale(rank = 0): number {
  return Math.log10(1 + 10_000 * rank) / 4;
}

function isCode(file: SourceFile, line: number): boolean {
  const text = file.line(line);
  if (!file.language) return /\w/.test(text);
  const isImport = /^\s*(import|from|use|using|#include) /.test(text) || file.referencesOn(line)[0]?.usage === "import";
  return !isImport && !isComment(text) && /[=({[:,;]/.test(text);
}
