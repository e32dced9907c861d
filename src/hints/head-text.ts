// The part of head's text that hints may point into: no tests, data, records or comments.

import { addTo, bestFirst, ensure, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { isComment } from "../languages/line-looks.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A longer line is data. */
export const MAX_LINE_LENGTH = 300;

export class HeadText {
  private readonly holders = new Map<string, string[]>();

  constructor(private readonly workspace: Workspace) {}

  rarity(name: string): number {
    return this.workspace.text.rarity(name);
  }

  /** A test that lags behind fails by itself, and translations lag by design, so neither is searched. */
  filesWith(word: string): string[] {
    return ensure(this.holders, word, () =>
      this.workspace.text.filesWith(word).filter((path) => {
        const { kind, isData, isRecord } = classify(path);
        return kind !== "test" && !isData && !isRecord;
      }),
    );
  }

  /** The files, docs apart, that hold the most of these things. Each thing has its spellings. */
  likeliestFiles(things: { spellings: string[]; weight: number }[], count: number): string[] {
    const scores = new Map<string, number>();
    for (const { spellings, weight } of things) {
      for (const path of new Set(spellings.flatMap((word) => this.filesWith(word)))) addTo(scores, path, weight);
    }
    // A long file holds many words by chance.
    const byChance = (path: string) =>
      (sum(things, ({ weight }) => weight) * Math.log(1 + this.workspace.bytesOf(path).length)) / 50;
    const ranked = bestFirst(scores, ([path, score]) => score - byChance(path)).map(([path]) => path);
    return ranked.filter((path) => classify(path).format !== "doc").slice(0, count);
  }

  linesOf(path: string): readonly string[] {
    return this.workspace.text.linesOf(path);
  }

  linesWith(path: string, word: string): number[] {
    return this.workspace.text
      .linesWith(path, word)
      .filter(({ text }) => text.length < MAX_LINE_LENGTH && !isComment(text))
      .map(({ line }) => line);
  }
}
