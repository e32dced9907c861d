// Gives each suspect line its chances, by the fitted trees in `data/models/`.

import { ensure, groupBy, sum } from "../collections.ts";
import { readShipped } from "../shipped-files.ts";
import { type Described, type Forest, scoreWith } from "./forest.ts";
import type { Suspect } from "./suspects.ts";

/**
 * The first two say whether a line must change with a change to source, or to tests alone. They learn from commits with a
 * part hidden. The third learns from real regressions, which are far fewer, and so it starts from the first one's answer.
 */
export const MODEL_NAMES = ["source", "tests", "faults"] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

const NEAR = 3;

const scorers = new Map<ModelName, (described: Described) => number>();

export function textOfModel(name: ModelName): string {
  return readShipped(`data/models/${name}.json`).toString();
}

function oddsBy(name: ModelName, described: Described): number {
  return Math.exp(ensure(scorers, name, () => scoreWith(JSON.parse(textOfModel(name)) as Forest))(described));
}

/** For each line, that it must change with the change. */
export function chancesOfChange(suspects: Suspect[], name: "source" | "tests"): number[] {
  return suspects.map(({ described }) => 1 - 1 / (1 + oddsBy(name, described)));
}

/** For each line, that a fault outside the diff, if there is one, lies on it. What is left is for the lines never read. */
export function chancesOfFault(described: Described[]): number[] {
  const odds = described.map((line) => oddsBy("faults", line));
  const whole = 1 + sum(odds, (own) => own);
  return odds.map((own) => own / whole);
}

/** Each line's description, with what `chancesOfChange` says of it and of those round it. */
export function describedForFaults(suspects: Suspect[], chances: number[]): Described[] {
  const rated = suspects.map(({ file, candidate }, at) => ({ file, candidate, chance: chances[at] ?? 0 }));
  const totalsBy = <Key>(keyOf: (line: (typeof rated)[number]) => Key) =>
    new Map(Array.from(groupBy(rated, keyOf), ([key, own]) => [key, sum(own, ({ chance }) => chance)]));
  const [byFragment, byFile] = [totalsBy(({ candidate }) => candidate.passage.fragment), totalsBy(({ file }) => file)];
  const whole = sum(chances, (chance) => chance);
  return rated.map(({ file, candidate, chance }, at) => {
    // A passage's lines follow each other in the list.
    const near = rated.slice(Math.max(0, at - NEAR), at + NEAR + 1).filter((other) => other.candidate === candidate);
    const prior = {
      logChance: Math.log(chance),
      share: chance / whole,
      near: sum(near, (other) => other.chance) / whole,
      fragment: (byFragment.get(candidate.passage.fragment) ?? 0) / whole,
      file: (byFile.get(file) ?? 0) / whole,
    };
    return { ...suspects[at]?.described, prior };
  });
}
