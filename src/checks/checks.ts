// Every check that works within the halo's allowances. Those that must read all there is are in `findings/`.

import { affectedCallers } from "./affected-callers.ts";
import { brokenNames } from "./broken-names.ts";
import { incompleteLists } from "./incomplete-lists.ts";
import type { Check } from "./lead.ts";
import { leftovers } from "./leftovers.ts";
import { missingGuards } from "./missing-guards.ts";
import { replacedValues } from "./replaced-values.ts";
import { sqlArguments } from "./sql-arguments.ts";
import { stalePaths } from "./stale-paths.ts";
import { strandedNames } from "./stranded-names.ts";
import { twins } from "./twins.ts";
import { usualCompanions } from "./usual-companions.ts";

/** Where two leads are as sure, the earlier check's is shown first. */
export const CHECKS: Check[] = [
  missingGuards,
  brokenNames,
  sqlArguments,
  affectedCallers,
  leftovers,
  replacedValues,
  stalePaths,
  strandedNames,
  twins,
  incompleteLists,
  usualCompanions,
];
