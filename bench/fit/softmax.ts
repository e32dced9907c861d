import type { Example } from "./examples.ts";

const STEPS = 120;
const STEP_SIZE = 0.25;
/** Pulls weights towards zero: there are few cases. */
const RIDGE = 0.25;
/** About 3,500 tokens: what a budget of 5,000 leaves for ranked passages beside a diff. */
const ROOM_CHARACTERS = 12_000;
const OVERHEAD_CHARACTERS = 90;
/** Too rare in commit messages to be learnt, yet a path that a user spells out must count for its file. */
const LEAST: Record<string, number> = { pointedAt: 1.5, stemWords: 0 };

function chances({ rows }: Example, weights: number[]): number[] {
  const scores = rows.map((row) => row.reduce((total, value, at) => total + value * (weights[at] ?? 0), 0));
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((a, b) => a + b, 0);
  return odds.map((value) => value / total);
}

/** The weights under which the needed passages are likeliest, by gradient ascent with Adam. */
export function fitSoftmax(examples: Example[]): number[] {
  const zeros = () => new Array<number>(examples[0]?.names.length ?? 0).fill(0);
  let [weights, drift, spread] = [zeros(), zeros(), zeros()];
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight) => -RIDGE * weight);
    for (const example of examples) {
      const reached = example.credits.reduce((a, b) => a + b, 0);
      for (const [index, chance] of chances(example, weights).entries()) {
        const surprise = (example.credits[index] ?? 0) - reached * chance;
        const row = example.rows[index] ?? [];
        for (let at = 0; at < row.length; at++) slope[at] = (slope[at] ?? 0) + surprise * (row[at] ?? 0);
      }
    }
    drift = drift.map((old, at) => 0.85 * old + 0.15 * (slope[at] ?? 0));
    spread = spread.map((old, at) => 0.99 * old + 0.01 * (slope[at] ?? 0) ** 2);
    const move = (at: number) =>
      (drift[at] ?? 0) / (1 - 0.85 ** step) / (Math.sqrt((spread[at] ?? 0) / (1 - 0.99 ** step)) + 1e-9);
    const least = (at: number) => LEAST[examples[0]?.names[at] ?? ""] ?? -Infinity;
    weights = weights.map((weight, at) => Math.max(least(at), weight + STEP_SIZE * (1 - step / STEPS) * move(at)));
  }
  return weights;
}

/** The share of needs among the passages that would fit: a quick stand-in for the yardstick. */
export function recallOf(example: Example, weights: number[]): number {
  const costs = example.characters.map((count) => count + OVERHEAD_CHARACTERS);
  const ranked = chances(example, weights).map((chance, index) => ({ index, density: chance / (costs[index] ?? 1) }));
  let [left, recall] = [ROOM_CHARACTERS, 0];
  for (const { index } of ranked.sort((a, b) => b.density - a.density)) {
    left -= costs[index] ?? 0;
    if (left < 0) break;
    recall += example.credits[index] ?? 0;
  }
  return recall;
}
