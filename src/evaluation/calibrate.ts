// Searches for the settings that suit one repository's history, and checks them on commits that it has not seen.

import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { groupBy } from "../collections.ts";
import type { Options } from "../config/options.ts";
import type { Git } from "../repo/git.ts";
import { borrowObjects } from "../repo/restage.ts";
import { withScratchDir } from "../repo/scratch.ts";
import { MemoryCache } from "../workspace/memory-cache.ts";
import type { Case } from "./cases.ts";
import { METHODS, type Method, OURS } from "./methods.ts";
import type { Paired } from "./metrics.ts";
import { mean, pairedTest, SIGNIFICANT } from "./metrics.ts";
import { Trial } from "./trial.ts";

export type Settings = Pick<Options, "alpha" | "tau" | "weights">;

export interface Calibration {
  best: Settings;
  /** Commits in each part. */
  searched: number;
  heldOut: number;
  /** The best settings against the present ones, on the held-out commits. */
  gain: Paired;
  wins: boolean;
  /** The present settings' recall on tasks, if there were any. */
  success?: number;
}

export interface Search {
  options: Options;
  budget: number;
  trials: number;
  onCase?(done: number): void;
}

const HELD_OUT_SHARE = 1 / 3;
/** A few tokens saved on each of three commits is significant, and no reason to change a config. */
const LEAST = { commits: 10, gain: 0.005 };
/** What a whole budget of tokens is worth in recall. Without it, the best tau would always be 0. */
const TOKEN_PRICE = 0.05;

/** A seeded random search on the older commits. Its one winner is then tried on the newest, which it has not seen. */
export async function calibrate(source: Git, cases: Case[], search: Search): Promise<Calibration> {
  const { options, budget } = search;
  const commits = [
    ...groupBy(
      cases.filter(({ task }) => task !== "own-deps"),
      ({ head }) => head,
    ).values(),
  ];
  const heldOut = commits.slice(0, Math.ceil(HELD_OUT_SHARE * commits.length));
  const searched = commits.slice(heldOut.length);
  const present: Settings = { alpha: options.alpha, tau: options.tau, weights: options.weights };
  const taskScores: number[] = [];
  const memory = new MemoryCache();
  let done = 0;

  return withScratchDir(async (dir) => {
    const git = await borrowObjects(source, dir);
    /** For each commit, what each of the settings is worth. */
    const measure = async (groups: Case[][], candidates: Settings[]) => {
      const table: number[][] = [];
      for (const group of groups) {
        const values: number[][] = [];
        for (const item of group) {
          const trial = await Trial.open(git, item, options, memory);
          const outcomes = candidates.map((explores) =>
            trial.run({ ...(METHODS[OURS] as Method), explores }, [budget]),
          );
          if (item.task === "task") taskScores.push(outcomes[0]?.scores[budget] ?? 0);
          values.push(
            outcomes.map(
              ({ scores, tokens }) => (scores[budget] ?? 0) - (TOKEN_PRICE * (tokens[budget] ?? 0)) / budget,
            ),
          );
          search.onCase?.(++done);
        }
        table.push(candidates.map((_, at) => mean(values.map((row) => row[at] ?? 0))));
      }
      return table;
    };

    const candidates = [present, ...variationsOf(present, search.trials)];
    const table = await measure(searched, candidates);
    const totals = candidates.map((_, at) => mean(table.map((row) => row[at] ?? 0)));
    const best = candidates[totals.indexOf(Math.max(...totals))] ?? present;
    const gain = pairedTest((await measure(heldOut, [present, best])).map(([before = 0, after = 0]) => after - before));
    const success = taskScores.length > 0 ? Number(mean(taskScores).toFixed(2)) : undefined;
    return {
      best,
      searched: searched.length,
      heldOut: heldOut.length,
      gain,
      wins: heldOut.length >= LEAST.commits && gain.difference >= LEAST.gain && gain.p < SIGNIFICANT,
      success,
    };
  });
}

function variationsOf({ weights }: Settings, count: number): Settings[] {
  const random = xoroshiro128plus(1);
  const pick = (values: number[]) => values[uniformInt(random, 0, values.length - 1)] ?? 0;
  const scaled = (weight: number) => Math.min(10, Number((weight * pick([0.4, 1, 1, 2.5])).toFixed(2)));
  return Array.from({ length: count }, () => ({
    alpha: pick([0.4, 0.5, 0.6, 0.7, 0.8]),
    tau: pick([0.002, 0.005, 0.01, 0.02, 0.04]),
    weights: Object.fromEntries(
      Object.entries(weights).map(([name, weight]) => [name, scaled(weight)]),
    ) as Options["weights"],
  }));
}
