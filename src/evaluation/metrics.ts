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

export interface Ranking {
  reciprocalRank: number;
  precisionAt5: number;
  recallAt10: number;
}

/** For places in order of weight, each given as a test of whether it holds a line. */
export function rankingOf(places: Has[], needs: Need[]): Ranking {
  const meets = (place: Has, { sites }: Need) => sites.some(([path, line]) => place(path, line));
  const hits = places.map((place) => needs.some((need) => meets(place, need)));
  return {
    reciprocalRank: hits.includes(true) ? 1 / (1 + hits.indexOf(true)) : 0,
    precisionAt5: hits.slice(0, 5).filter(Boolean).length / 5,
    recallAt10: mean(needs.map((need) => Number(places.slice(0, 10).some((place) => meets(place, need))))),
  };
}
