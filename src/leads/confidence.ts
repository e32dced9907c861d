// How sure a lead is: the share of its rule's leads that readers found worth a look.

import { isProven, type Lead } from "../checks/lead.ts";

/** What `npm run bench:reading` prints for each rule. */
const READ: Record<string, [worthALook: number, read: number]> = {
  "added-care": [4, 4],
  "replaced-value": [1, 1],
  "repeated-edit": [3, 5],
  "copied-code": [1, 2],
};
/** What is proven is too rare among ordinary changes to be counted there. */
const PROVEN = 0.95;

/** One lead each way is added to the counts, so that a few never give certainty, and a rule with no row gets a half. */
export function confidenceOf(lead: Lead): number {
  if (isProven(lead)) return PROVEN;
  const [worthALook, read] = READ[lead.rule] ?? [0, 0];
  return (worthALook + 1) / (read + 2);
}
