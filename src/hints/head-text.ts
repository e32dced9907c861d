// Head as plain text, in any kind of file: which lines hold a word, and how rare the word is. Nothing here parses.

import { bestFirst, ensure, sum } from "../collections.ts";
import { classify, isReadable } from "../files/classify.ts";
import { isComment } from "../languages/line-looks.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import { wholeWord } from "../text/words.ts";
import { TEXT_SEARCH_ALLOWANCE } from "../workspace/allowances.ts";
import type { Trees } from "../workspace/trees.ts";

/** A longer line is data. */
export const MAX_LINE_LENGTH = 300;

export class HeadText {
  private readonly lines = new Map<string, string[]>();
  private readonly rarities = new Map<string, number>();
  private readonly holders = new Map<string, string[]>();
  private readonly found = new Map<string, number[]>();
  private left = TEXT_SEARCH_ALLOWANCE;

  constructor(private readonly trees: Trees) {}

  /** From 0, for a name that every file has, to 1. */
  rarity(name: string): number {
    const { index } = this.trees;
    return ensure(
      this.rarities,
      name,
      () => 1 - Math.log(Math.max(1, index.countFiles(name))) / Math.log(index.files.length + 20),
    );
  }

  /** A test that lags behind fails by itself, and translations lag by design, so neither is searched. */
  filesWith(word: string): string[] {
    return ensure(this.holders, word, () =>
      [...this.trees.mentions(word).keys()].filter((path) => {
        const { kind, isData, isRecord } = classify(path);
        return kind !== "test" && !isData && !isRecord;
      }),
    );
  }

  /** The files, docs apart, that hold the most of these things. Each thing has its spellings. */
  likeliestFiles(things: { spellings: string[]; weight: number }[], count: number): string[] {
    const scores = new Map<string, number>();
    for (const { spellings, weight } of things) {
      for (const path of new Set(spellings.flatMap((word) => this.filesWith(word))))
        scores.set(path, (scores.get(path) ?? 0) + weight);
    }
    // A long file holds many words by chance.
    const byChance = (path: string) =>
      (sum(things, ({ weight }) => weight) * Math.log(1 + this.trees.bytesOf(path).length)) / 50;
    const ranked = bestFirst(scores, ([path, score]) => score - byChance(path)).map(([path]) => path);
    return ranked.filter((path) => classify(path).format !== "doc").slice(0, count);
  }

  /** None for a file that no person wrote. */
  linesOf(path: string): string[] {
    return ensure(this.lines, path, () => {
      const bytes = this.trees.bytesOf(path);
      return isReadable(path, bytes) ? splitLines(decodeText(bytes)) : [];
    });
  }

  /** The lines that hold the whole word, outside comments. None once the allowance is spent. */
  linesWith(path: string, word: string): number[] {
    if (!this.trees.mentions(word).has(path)) return [];
    return ensure(this.found, `${word}\n${path}`, () => {
      this.left -= this.trees.bytesOf(path).length;
      const pattern = new RegExp(wholeWord(word));
      const holding: number[] = [];
      for (const [index, text] of this.left < 0 ? [] : this.linesOf(path).entries()) {
        if (text.includes(word) && text.length < MAX_LINE_LENGTH && pattern.test(text) && !isComment(text))
          holding.push(index + 1);
      }
      return holding;
    });
  }
}
