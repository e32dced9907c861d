import { sum } from "../collections.ts";
import type { Features } from "./features.ts";

export type Model = { bias: number } & Record<keyof Features, number>;

export const MODEL: Model = {
  bias: -11,
  fileWords: 1.5,
  pathWords: 0.5,
  namesake: 1,
  nearness: 0.5,
  coChange: 1,
  churn: 0,
  pastWords: 0.3,
  rank: 2,
  fileRank: 1,
  words: 2.5,
  nameWords: 0.5,
  code: 0.7,
  length: 1.9,
  inFunction: 0.2,
};

/** The chance that a passage matters to the change. */
export function relevanceOf(features: Features, model: Model = MODEL): number {
  const names = Object.keys(features) as (keyof Features)[];
  return 1 / (1 + Math.exp(-model.bias - sum(names, (name) => model[name] * features[name])));
}
