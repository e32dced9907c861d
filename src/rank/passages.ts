// Cuts fragments into passages, and matches each against the query's words.

import { bestFirst, ensure } from "../collections.ts";
import type { Bm25 } from "../search/bm25.ts";
import type { PhraseMatch } from "../search/phrases.ts";
import { indentationBlocks } from "../syntax/blocks.ts";
import type { LineRange } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { Fragment, SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";

const PASSAGE_LINES = 16;
const MAX_LINE_LENGTH = 300;

/** A short stretch of one fragment: the unit that words are matched against. */
export interface Passage {
  fragment: Fragment;
  range: LineRange;
  /** BM25 of its text. */
  words: number;
  /** BM25 of the name of its definition. */
  nameWords: number;
  cosine: number;
  /** The rarity of its definition's name, if the query has that name. */
  named: number;
  phrase: PhraseMatch;
  /** The rarest name that it shares with the query. */
  shared?: string;
}

/** Cuts files into passages and scores them, once each. */
export class Passages {
  // By a fragment's ranges, which are replaced when the fragment is cut anew.
  private readonly known = new Map<LineRange[], Passage[]>();

  constructor(readonly bm25: Bm25) {}

  of(fragment: Fragment): Passage[] {
    return ensure(this.known, fragment.ranges, () => this.cut(fragment));
  }

  /** The best matches in these files, each with its score as a share of the best. */
  best(files: SourceFile[], count: number): { passage: Passage; share: number }[] {
    const top = bestFirst(
      files.flatMap(({ fragments }) => fragments).flatMap((fragment) => this.of(fragment)),
      ({ words }) => words,
    ).slice(0, count);
    return top
      .filter(({ words }) => words > 0)
      .map((passage) => ({ passage, share: passage.words / (top[0]?.words ?? 1) }));
  }

  private cut(fragment: Fragment): Passage[] {
    const { file, symbol, ranges } = fragment;
    const { phrases } = this.bm25;
    const nameWords = symbol ? this.bm25.match(namesIn(qualifiedName(symbol))).score : 0;
    return ranges
      .flatMap((range) => indentationBlocks(file.lines, range, PASSAGE_LINES))
      .map((range): Passage => {
        const lines = file.lines.slice(range[0] - 1, range[1]).map((line) => line.slice(0, MAX_LINE_LENGTH));
        const names = namesIn(lines.join("\n"));
        const { score, cosine, shared } = this.bm25.match(names);
        // The comment above a definition helps to find it. Its first line is shown anyway, with the signature.
        const isHeaded = symbol && range[0] < symbol.line && symbol.line <= range[1];
        return {
          fragment,
          range: isHeaded ? [symbol.line, range[1]] : range,
          words: score,
          cosine,
          nameWords,
          shared,
          named: phrases.rarity(symbol?.name ?? ""),
          phrase: phrases.match(names),
        };
      });
  }
}
