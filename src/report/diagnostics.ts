// What a run did, for someone who wonders why a fragment is missing.

import type { Analysis } from "../analysis.ts";
import { bestFirst, firstOfEachKey } from "../collections.ts";
import { entropyOf } from "../rank/pagerank.ts";
import { ABSENT, TOO_LARGE } from "../repo/snapshot.ts";
import type { Halo } from "../select/choose-halo.ts";
import type { Choice, Needs } from "../select/needs.ts";
import type { Presenter } from "./fragments.ts";
import type { Result } from "./result.ts";

const NEAR_MISSES = 10;

export function diagnosticsOf(
  analysis: Analysis,
  needs: Needs,
  halo: Halo,
  presenter: Presenter,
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
    nearMisses: nearMissesOf(needs, halo.choices).map(({ file, lines, symbol, role, relation }) => ({
      path: file.path,
      line: symbol?.line ?? lines[0] ?? 1,
      symbol: analysis.masker.nameOf(symbol),
      role,
      reason: presenter.reasonOf(relation ? [relation] : []),
    })),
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

/** The weightiest fragments of which nothing is shown. */
function nearMissesOf({ weights, choices }: Needs, chosen: Choice[]): Choice[] {
  const needOf = ({ covers }: Choice) => covers[0]?.[0] ?? 0;
  const [shown, met] = [new Set(chosen.map(({ key }) => key)), new Set(chosen.map(needOf))];
  const missed = choices.filter(
    (choice) => choice.role !== "changed" && !shown.has(choice.key) && !met.has(needOf(choice)),
  );
  const ranked = bestFirst(missed, (choice) => weights[needOf(choice)] ?? 0);
  return firstOfEachKey(ranked, ({ key }) => key).slice(0, NEAR_MISSES);
}
