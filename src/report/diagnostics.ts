// What a run did, for someone who wonders why a fragment is missing.

import type { Analysis } from "../analysis.ts";
import { entropyOf } from "../rank/pagerank.ts";
import { ABSENT, TOO_LARGE } from "../repo/snapshot.ts";
import type { Halo } from "../select/choose-halo.ts";
import type { Choice, Needs } from "../select/needs.ts";
import type { NearMiss, Result } from "./result.ts";

export function diagnosticsOf(
  analysis: Analysis,
  needs: Needs,
  halo: Halo,
  nearMisses: NearMiss[],
): Result["diagnostics"] {
  const { after } = analysis.workspace;
  const { rounds, stop, ranks } = analysis.ranking.expansion;
  return {
    scannedFiles: after.files.size,
    skippedFiles: [...after.unread.values()].filter((why) => why === TOO_LARGE || why === ABSENT).length,
    rounds,
    expansionStop: stop,
    entropy: Number(entropyOf(ranks.values()).toFixed(2)),
    algorithm: halo.algorithm,
    candidates: countFragments(needs.choices),
    leftOut: countFragments(needs.choices) - countFragments(halo.choices),
    nearMisses,
  };
}

export function checkedOf({ change: { edits, links }, workspace }: Analysis, files = edits.files): Result["checked"] {
  const edited = files.filter(({ substance }) => substance.length > 0);
  const asText = edited.filter(({ head, base }) => !(head ?? base)?.language).map(({ change }) => change.path);
  const unsearched = links.users.filter((users) => users.exposure > 0 && users.unsearched > 0).length;
  const twins = workspace.meter.exhausted.has("twins") && { twinsUnsearched: true as const };
  return { parsed: edited.length - asText.length, asText, unsearched, ...twins };
}

/** Outside the diff. */
export function countFragments(choices: Choice[]): number {
  return new Set(choices.filter(({ role }) => role !== "changed").map(({ key }) => key)).size;
}
