// How sure a lead is: the share of its rule's leads that readers found worth a look.

import type { Lead } from "../checks/lead.ts";

/** Placeholders, until they are filled in from the totals that `bench/reading` prints. */
const READ: Record<string, [worthALook: number, read: number]> = {
  "dangling-reference": [18, 18],
  "stale-caller": [18, 18],
  "missing-implementation": [18, 18],
  "team-rule": [18, 18],
  "dangling-name": [7, 8],
  "stale-mention": [6, 8],
  "unknown-name": [6, 8],
  "missing-migration": [5, 8],
};

/** One lead each way is added to the counts, so that a few never give certainty, and a rule with no row gets a half. */
export function confidenceOf({ rule }: Lead): number {
  const [worthALook, read] = READ[rule] ?? [0, 0];
  return (worthALook + 1) / (read + 2);
}
