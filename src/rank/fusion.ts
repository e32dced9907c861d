import { sum } from "../collections.ts";
import type { Features } from "./features.ts";

/** A weight for each feature. */
export type Model = Partial<Record<keyof Features, number>>;

export function scoresOf(passages: Features[], model: Model): number[] {
  const weights = Object.entries(model) as [keyof Features, number][];
  return passages.map((features) => sum(weights, (entry) => entry[1] * features[entry[0]]));
}

/** Turns scores into chances that sum to 1 over the passages that `compete`. The others are measured against those. */
export function chancesOf(scores: number[], compete: boolean[]): number[] {
  const rivals = scores.filter((_, index) => compete[index]);
  const best = (rivals.length > 0 ? rivals : scores).reduce((a, b) => Math.max(a, b), -Infinity);
  const total = Math.max(
    1,
    sum(rivals, (score) => Math.exp(score - best)),
  );
  return scores.map((score) => Math.exp(Math.min(0, score - best)) / total);
}
