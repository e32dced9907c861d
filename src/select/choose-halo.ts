// Chooses the halo: greedily, unless one single choice is worth more than all that the greedy pass took.

import { sum } from "../collections.ts";
import { betterSingleton, type Limits, lazyGreedy, type Picks } from "./greedy.ts";
import type { HaloSelection } from "./halo-selection.ts";
import type { Choice, Needs } from "./needs.ts";
import { Utility } from "./utility.ts";

/** `tau` is the least weight that pays for this many tokens: about one use, with the lines round it. */
export const TOKENS_PER_TAU = 50;

export interface Halo {
  /** In order of choice, so the last is the first to go. */
  choices: Choice[];
  stop: Picks<Choice>["stop"] | "fragment-limit";
  algorithm: "lazy-greedy" | "singleton";
}

/** `newSelection` starts one in which only the diff is shown. */
export function chooseHalo({ choices }: Needs, newSelection: () => HaloSelection, limits: Limits): Halo {
  const selection = newSelection();
  const { chosen, stop } = lazyGreedy(choices, selection, limits);
  const singleton =
    stop === "budget" && betterSingleton(choices, newSelection(), limits.budget, selection.utility.total);
  if (singleton) return { choices: [singleton], stop: "budget", algorithm: "singleton" };
  return { choices: chosen, stop: selection.isFull ? "fragment-limit" : stop, algorithm: "lazy-greedy" };
}

/** The weighted share of the direct needs that these choices meet. */
export function coverageOf({ weights, direct }: Needs, choices: Choice[]): number {
  const utility = new Utility(weights, "sqrt");
  for (const choice of choices) utility.add(choice);
  const whole = sum(direct, (need) => weights[need] ?? 0);
  // The last tenth of a need is a longer choice of something already shown.
  const met = sum(direct, (need) => (weights[need] ?? 0) * Math.min(1, utility.metOf(need) / Math.sqrt(0.9)));
  return whole > 0 ? Math.round((100 * met) / whole) / 100 : 1;
}
