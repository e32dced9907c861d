// Fuses a passage's features into one score, and the scores into chances.

import { sum } from "../collections.ts";

/** A weight for each feature. */
export type Model<Of> = Partial<Record<keyof Of, number>>;

export function scoreOf<Of extends Record<keyof Of, number>>(features: Of, model: Model<Of>): number {
  let score = 0;
  for (const name in model) score += (model[name] ?? 0) * features[name];
  return score;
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
