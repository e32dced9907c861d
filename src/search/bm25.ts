// Scores files and passages by the words that they share with a query.

import { addTo, sum } from "../collections.ts";
import { namesIn, termsOf, termTest } from "../text/words.ts";
import type { NameIndex } from "./name-index.ts";
import { Phrases } from "./phrases.ts";

const K1 = 1.2;
const B = 0.75;
/** A language's own words may be rare in a repository, but are no reason to give. Few of them are compounds. */
const DISTINCTIVE = /^(?!__|to_?[Ss]tring|\w+(Error|Exception)$).*([a-z][A-Z]|\w_\w)/;
const COMMON_FILES = 2;
const MAX_QUERY_TERMS = 150;
const USUAL_PASSAGE_NAMES = 60;

/** Text to search for, how much it counts, and whether it was there before the change. */
export type Query = { text: string; weight: number; isOld?: boolean }[];

/** Okapi BM25 for one query, over whole files and over passages, with the scan's document frequencies. */
export class Bm25 {
  /** Each matching file's score, as a share of the best. */
  readonly fileScores = new Map<string, number>();
  /** Each query term's weight times its rarity. */
  private readonly worth: Map<string, number>;
  /** The query's terms in each name that has any. */
  private readonly termsByName = new Map<string, string[]>();

  readonly greatestWorth: number;
  readonly phrases: Phrases;

  constructor(index: NameIndex, query: Query) {
    const linesOf = (old: boolean) =>
      query.filter(({ isOld = false }) => isOld === old).flatMap(({ text }) => text.split("\n"));
    const rarityOf = (holders: number) => Math.log(1 + (index.files.length - holders + 0.5) / (holders + 0.5));
    this.phrases = new Phrases({ fresh: linesOf(false), old: linesOf(true) }, (name) =>
      rarityOf(index.countFiles(name)),
    );
    const weights = termWeights(query);
    const hashesByTerm = new Map([...weights.keys()].map((term) => [term, [] as number[]]));
    for (const { hash, name } of index.namesWhere(termTest(new Set(weights.keys())))) {
      const terms = termsOf(name).filter((term) => weights.has(term));
      this.termsByName.set(name, terms);
      for (const term of terms) hashesByTerm.get(term)?.push(hash);
    }

    const matches = [...hashesByTerm].map(([term, hashes]) => {
      const counts = new Map<number, number>();
      for (const hash of hashes) index.visit(hash, (file, count) => addTo(counts, file, count));
      const rarity = rarityOf(counts.size);
      return { term, counts, worth: (weights.get(term) ?? 0) * rarity };
    });
    // A word that most files have, such as a keyword, tells none of them apart.
    const telling = matches.filter(({ counts }) => counts.size <= Math.max(COMMON_FILES, index.files.length / 2));
    const kept = telling.sort((a, b) => b.worth - a.worth).slice(0, MAX_QUERY_TERMS);
    this.worth = new Map(kept.map(({ term, worth }) => [term, worth]));
    this.greatestWorth = kept[0]?.worth ?? 0;

    const usualLength = index.lengths.reduce((sum, length) => sum + length, 0) / index.files.length;
    const scores = new Float64Array(index.files.length);
    for (const { counts, worth } of kept) {
      for (const [file, count] of counts)
        scores[file] = (scores[file] ?? 0) + worth * saturate(count, (index.lengths[file] ?? 0) / usualLength);
    }
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    for (const [file, { path }] of index.files.entries())
      if (scores[file]) this.fileScores.set(path, scores[file] / best);
  }

  /** For a path, whose names the scan may never have met. */
  matchPath(path: string): number {
    if (this.worth.size === 0) return 0;
    return sum(new Set(namesIn(path).flatMap(termsOf)), (term) => this.worth.get(term) ?? 0);
  }

  /** The score of a short text's names, and the rarest name that it shares with the query. */
  match(names: string[]): { score: number; cosine: number; shared?: string } {
    const counts = new Map<string, number>();
    let strongest: { name?: string; worth: number } = { worth: 0 };
    for (const name of names) {
      const terms = this.termsByName.get(name);
      if (!terms) continue;
      for (const term of terms) {
        addTo(counts, term, 1);
        const worth = this.worth.get(term) ?? 0;
        if (worth > strongest.worth && this.phrases.has(name) && DISTINCTIVE.test(name)) strongest = { name, worth };
      }
    }
    let score = 0;
    let product = 0;
    counts.forEach((count, term) => {
      const worth = this.worth.get(term) ?? 0;
      score += worth * saturate(count, names.length / USUAL_PASSAGE_NAMES);
      product += worth ** 2 * (1 + Math.log(count));
    });
    // The text's own length stands in for its norm, whose other terms have no frequencies here.
    return { score, cosine: product / Math.sqrt(1 + names.length), shared: strongest.name };
  }
}

function saturate(count: number, relativeLength: number): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}

function termWeights(query: Query): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { text, weight } of query) {
    for (const term of namesIn(text).flatMap(termsOf)) addTo(totals, term, weight);
  }
  // A repeated term counts for more, but never for more than twice a single one.
  return new Map(Array.from(totals, ([term, total]) => [term, (2 * total) / (1 + total)]));
}
