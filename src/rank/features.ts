// Describes each passage by numbers, for the fitted model to weigh.

import { ensure, groupBy, sum } from "../collections.ts";
import { isBranch, isStatement } from "../languages/line-looks.ts";
import { linesFrom } from "../text/lines.ts";
import type { Fragment, SourceFile } from "../workspace/source-file.ts";
import type { FileFeatures } from "./file-features.ts";
import type { Passage } from "./passages.ts";

export interface Features extends FileFeatures {
  /** PageRank of its fragment, and of its file. */
  rank: number;
  fileRank: number;
  /** BM25 of its text, of the best passage of its fragment, and of its definition's name. */
  words: number;
  fragmentWords: number;
  nameWords: number;
  /** TF-IDF cosine of its text. */
  cosine: number;
  /** How many files name its definition, for the passage that opens it. */
  centrality: number;
  /** The question has its definition's very name; more for a rare one. */
  named: number;
  names: number;
  newPairs: number;
  oldPairs: number;
  /** The share of its lines that are code, rather than blank, comments or imports. */
  code: number;
  length: number;
  inFunction: number;
  /** How long its fragment and its file are: their evidence is shared among their passages. */
  fragmentSize: number;
  fileSize: number;
  /** How many of its lines branch. */
  branches: number;
  /** Its `words` against the best in its own file. */
  bestInFile: number;
}

export interface Evidence {
  ranks: ReadonlyMap<Fragment, number>;
  changed: ReadonlySet<Fragment>;
  filesNaming(name: string): number;
  fileFeaturesOf(path: string): FileFeatures;
  /** Whether a passage sets the scale. A changed file or a test would outshine all the source. */
  setsScale(passage: Passage): boolean;
}

/** Each passage's features, scaled so that they mean the same for any question. */
export function featuresOf(
  passages: Passage[],
  { ranks, changed, fileFeaturesOf, filesNaming, setsScale }: Evidence,
): Features[] {
  const outside = [...ranks].filter(([fragment]) => !changed.has(fragment));
  const byFile = groupBy(outside, ([{ file }]) => file);
  const fileRanks = new Map([...byFile].map(([file, entries]) => [file, sum(entries, ([, rank]) => rank)]));
  const siblings = groupBy(passages, ({ fragment }) => fragment);
  const bestByFile = new Map<SourceFile, number>();
  for (const { fragment, words } of passages)
    bestByFile.set(fragment.file, Math.max(words, bestByFile.get(fragment.file) ?? 0));
  const bestByFragment = new Map<Fragment, number>();
  const standard = passages.filter(setsScale);
  const scaled = (measure: (passage: Passage) => number, least: number) => {
    const best = standard.reduce((most, passage) => Math.max(most, measure(passage)), least);
    return (passage: Passage) => Math.min(1, measure(passage) / best);
  };
  const words = scaled((passage) => passage.words, 1);
  const nameWords = scaled((passage) => passage.nameWords, 1);
  const cosine = scaled((passage) => passage.cosine, Number.MIN_VALUE);
  // The floors keep a weak best match from looking like a strong one.
  const names = scaled(({ phrase }) => Math.sqrt(phrase.names), 4);
  const newPairs = scaled(({ phrase }) => Math.sqrt(phrase.newPairs), 4);
  const oldPairs = scaled(({ phrase }) => Math.sqrt(phrase.oldPairs), 4);

  return passages.map((passage) => {
    const { fragment, range } = passage;
    const { file, symbol } = fragment;
    const lines = linesFrom(...range);
    const code = lines.filter((line) => isCode(file, line));
    const ofFile = fileFeaturesOf(file.path);
    const others = siblings.get(fragment) ?? [];
    return {
      rank: logScale(ranks.get(fragment)),
      fileRank: logScale(fileRanks.get(file)),
      words: words(passage),
      fragmentWords: ensure(bestByFragment, fragment, () => Math.max(...others.map(words))),
      nameWords: nameWords(passage),
      bestInFile: passage.words / (bestByFile.get(file) || 1),
      cosine: cosine(passage),
      centrality:
        symbol && lines.includes(symbol.line) ? Math.min(1, Math.log(1 + filesNaming(symbol.name)) / Math.log(50)) : 0,
      named: Math.min(1, passage.named / 6),
      names: names(passage),
      newPairs: newPairs(passage),
      oldPairs: oldPairs(passage),
      code: code.length / lines.length,
      length: Math.log(1 + code.length) / Math.log(17),
      inFunction: Number(fragment.symbol?.kind === "function"),
      fragmentSize: Math.log(others.length) / Math.log(16),
      fileSize: Math.log(file.lines.length) / Math.log(4000),
      // Spelt out: spreading them in makes this, the hottest object, ten times slower to build.
      fileWords: ofFile.fileWords,
      pathWords: ofFile.pathWords,
      stemWords: ofFile.stemWords,
      namesake: ofFile.namesake,
      nearness: ofFile.nearness,
      coChange: ofFile.coChange,
      churn: ofFile.churn,
      recency: ofFile.recency,
      pastWords: ofFile.pastWords,
      pointedAt: ofFile.pointedAt,
      branches: Math.min(1, code.filter((line) => isBranch(file.line(line))).length / 4),
    };
  });
}

/** Ranks span four orders of magnitude. */
function logScale(rank = 0): number {
  return Math.log10(1 + 10_000 * rank) / 4;
}

function isCode(file: SourceFile, line: number): boolean {
  const text = file.line(line);
  if (!file.language) return /\w/.test(text);
  return isStatement(text) && file.referencesOn(line)[0]?.usage !== "import";
}
