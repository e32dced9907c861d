// Scores a selection against a case's answers, and tests whether two methods differ.

import jStat from "jstat";
import { sum } from "../collections.ts";
import { linesFrom } from "../text/lines.ts";
import type { Need, Site } from "./cases.ts";

export type Has = (path: string, line: number) => boolean;

export function mean(values: number[]): number {
  return sum(values, (value) => value) / values.length;
}

/** A site earns 0.5 for its key line, and up to 0.5 more for the written lines round it. */
export function creditOf({ sites, want }: Need, has: Has, isWritten: Has): number {
  const credit = ([path, line, start, end]: Site) => {
    const written = linesFrom(start, end).filter((at) => isWritten(path, at));
    return has(path, line)
      ? 0.5 + 0.5 * (written.length > 0 ? mean(written.map((at) => Number(has(path, at)))) : 1)
      : 0;
  };
  return mean(
    sites
      .map(credit)
      .sort((a, b) => b - a)
      .slice(0, want),
  );
}

export interface Localisation {
  reciprocalRank: number;
  precisionAt5: number;
  recallAt10: number;
}

/** For places in order of weight, each given as a test of whether it holds a line. */
export function localisationOf(places: Has[], needs: Need[]): Localisation {
  const meets = (place: Has, { sites }: Need) => sites.some(([path, line]) => place(path, line));
  const hits = places.map((place) => needs.some((need) => meets(place, need)));
  return {
    reciprocalRank: hits.includes(true) ? 1 / (1 + hits.indexOf(true)) : 0,
    precisionAt5: hits.slice(0, 5).filter(Boolean).length / 5,
    recallAt10: mean(needs.map((need) => Number(places.slice(0, 10).some((place) => meets(place, need))))),
  };
}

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
