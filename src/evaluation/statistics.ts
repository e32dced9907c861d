import jStat from "jstat";
import { sum } from "../collections.ts";
import { mean } from "./metrics.ts";

/** A p below this is taken for more than chance. */
export const SIGNIFICANT = 0.05;

export interface Paired {
  difference: number;
  /** Two-sided, from Student's t. */
  p: number;
  /** Cohen's d for pairs: the mean difference over its standard deviation. */
  effect: number;
}

/** Whether differences, one for each commit, are other than zero. `comparisons` applies Bonferroni's correction. */
export function pairedTest(differences: number[], comparisons = 1): Paired {
  const { length } = differences;
  const difference = length > 0 ? mean(differences) : 0;
  const deviation = Math.sqrt(sum(differences, (value) => (value - difference) ** 2) / (length - 1));
  if (length < 2 || difference === 0) return { difference, p: 1, effect: 0 };
  const effect = difference / Math.max(deviation, 1e-9);
  const p = 2 * jStat.studentt.cdf(-Math.abs(effect) * Math.sqrt(length), length - 1);
  return { difference, effect, p: Math.min(1, p * comparisons) };
}
