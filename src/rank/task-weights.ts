// Chooses the weights by which a task's passages are judged.

import type { Options } from "../config/options.ts";
import type { Features } from "./features.ts";
import type { Model } from "./fusion.ts";
import models from "./models.json" with { type: "json" };

/** Each is from 0 to 1. */
export interface QueryFeatures {
  /** The share of its identifiers that name a definition. */
  hitRatio: number;
  /** The IDF-weighted score of its rarest term. */
  rarity: number;
  /** How much of it is identifiers, paths and frames. */
  density: number;
}

/** Each plain strategy judges a passage by one kind of evidence. The weights are large so that the best passages stand out. */
export const PLAIN: Record<Exclude<Options["strategy"], "auto">, Model<Features>> = {
  grep: { names: 8, length: 1 },
  bm25: { words: 6, fileWords: 3, length: 1 },
  tfidf: { cosine: 8, length: 1 },
  "repo-map": { centrality: 5, fileWords: 3, named: 3 },
  graph: { rank: 8, centrality: 1, length: 1 },
};

/**
 * The weights for one query. `auto` is a fitted blend of all the evidence, in which each strategy's weight
 * moves with the query's features: "rank*hitRatio" is how much more the graph counts when the names are real.
 */
export function modelFor(strategy: Options["strategy"], query: QueryFeatures): Model<Features> {
  if (strategy !== "auto") return PLAIN[strategy];
  const model: Model<Features> = {};
  for (const [key, weight] of Object.entries(models.task)) {
    const [name, factor] = key.split("*") as [keyof Features, (keyof QueryFeatures)?];
    model[name] = (model[name] ?? 0) + weight * (factor ? query[factor] : 1);
  }
  return model;
}
