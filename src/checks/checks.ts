// Every check that works within the halo's allowances. Those that must read all there is are in `inspect.ts`.

import { brokenNames } from "./broken-names.ts";
import type { Check } from "./lead.ts";
import { usualCompanions } from "./usual-companions.ts";

/** Where two leads are as sure, the earlier check's is shown first. */
export const CHECKS: Check[] = [
  // Names and files that are tied together by convention.
  brokenNames,
  usualCompanions,
];
