// Scores passages by the exact names, and pairs of names, that they share with a query.

import { ensure } from "../collections.ts";
import { namesIn } from "../text/words.ts";

export interface PhraseMatch {
  /** The query's own names, each by its rarity. */
  names: number;
  /** Pairs of names that follow each other as in the new lines. */
  newPairs: number;
  /** The same for the lines that were removed or stand beside an edit: the sign of a copy that was not edited. */
  oldPairs: number;
}

/** Finds a query's exact names and phrases in a passage. BM25 splits names and forgets their order. */
export class Phrases {
  private readonly worth = new Map<string, number>();
  private readonly pairs = new Map<string, Map<string, { isNew: boolean; isOld: boolean }>>();

  constructor(texts: { fresh: string[]; old: string[] }, rarityOf: (name: string) => number) {
    for (const [lines, flag] of [
      [texts.fresh, "isNew"],
      [texts.old, "isOld"],
    ] as const) {
      for (const names of lines.map(namesIn)) {
        for (const [index, name] of names.entries()) {
          ensure(this.worth, name, () => rarityOf(name));
          const next = names[index + 1];
          if (next)
            ensure(
              ensure(this.pairs, name, () => new Map()),
              next,
              () => ({ isNew: false, isOld: false }),
            )[flag] = true;
        }
      }
    }
  }

  has(name: string): boolean {
    return this.worth.has(name);
  }

  rarity(name: string): number {
    return this.worth.get(name) ?? 0;
  }

  match(names: string[]): PhraseMatch {
    const phrase = { names: 0, newPairs: 0, oldPairs: 0 };
    const seen = new Set<unknown>();
    for (let index = 0; index < names.length; index++) {
      const name = names[index] as string;
      const worth = this.worth.get(name);
      if (worth === undefined) continue;
      if (!seen.has(name)) phrase.names += worth ** 2;
      seen.add(name);
      const next = names[index + 1] ?? "";
      const pair = this.pairs.get(name)?.get(next);
      if (!pair || seen.has(pair)) continue;
      seen.add(pair);
      const both = worth + this.rarity(next);
      if (pair.isNew) phrase.newPairs += both;
      if (pair.isOld) phrase.oldPairs += both;
    }
    return phrase;
  }
}
