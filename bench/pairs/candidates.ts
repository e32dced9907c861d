// Finds in a project's history the pairs that no reader has judged.

import { firstOfEachKey } from "../../src/collections.ts";
import { type Accusation, accusationsIn } from "../../src/evaluation/accusations.ts";
import type { Need } from "../../src/evaluation/cases.ts";
import { type Repair, repairsOf } from "../../src/evaluation/repairs.ts";
import { Git } from "../../src/repo/git.ts";
import { readMergedChanges } from "../../src/repo/merged-changes.ts";
import { readRows } from "../json-lines.ts";
import { FILES } from "./pairs.ts";
import type { Project } from "./projects.ts";

export interface Found extends Accusation {
  id: string;
  repairs: Repair[];
  side: "inside" | "outside";
}

const SEARCHED_COMMITS = 20_000;
const MOST_REPAIRS = 8;
const LINES_ROUND = 2;

/** The newest first. Named culprits are confirmed more often, so they get three places in four. */
export async function* unjudgedPairs(
  { repo, tip }: Pick<Project, "repo" | "tip">,
  dir: string,
  bases = ["named", "admitted"],
): AsyncGenerator<Found> {
  const met = new Set(Object.values(FILES).flatMap((file) => readRows<{ id: string }>(file).map(({ id }) => id)));
  const git = new Git(dir);
  // A revert says nothing of where the fault lay.
  const all = [...accusationsIn(await readMergedChanges(git, tip, SEARCHED_COMMITS))].filter(
    ({ fix, basis }) =>
      bases.includes(basis) &&
      !/\brevert/i.test(fix.message.split("\n", 1).join()) &&
      !/This reverts commit/.test(fix.message),
  );
  const turns = { named: 0, admitted: 0 };
  const queue = all.map((one) => ({ one, turn: ++turns[one.basis] * (one.basis === "named" ? 1 : 3) }));
  for (const { one } of queue.sort((a, b) => a.turn - b.turn)) {
    const { culprit, fix } = one;
    const id = `regression-${repo.split("/")[1]?.toLowerCase()}-${culprit.head.slice(0, 8)}`;
    if (met.has(id)) continue;
    const repairs = await repairsOf(git, culprit, { base: fix.parents[0] ?? "", head: fix.id });
    if (repairs.length === 0 || repairs.length > MOST_REPAIRS) continue;
    met.add(id);
    yield { ...one, id, repairs, side: repairs.every(({ isInside }) => isInside) ? "inside" : "outside" };
  }
}

export function needsOf(repairs: Repair[]): Need[] {
  return firstOfEachKey(repairs, ({ path, first }) => `${first} ${path}`).map(({ path, first }) => ({
    kind: "repair",
    name: "",
    want: 1,
    sites: [[path, first, Math.max(1, first - LINES_ROUND), first + LINES_ROUND]],
  }));
}
