import { entropyOf } from "../rank/pagerank.ts";
import { toFragment } from "../render/page.ts";
import type { Result } from "../render/result.ts";
import { ABSENT, TOO_LARGE } from "../repo/snapshot.ts";
import type { Fitted } from "../select/fit.ts";
import type { Surroundings } from "./surroundings.ts";

/** What every kind of question reports. */
export function resultOf(
  { page, tokens, algorithm, candidates, nearMisses }: Fitted,
  budget: number,
  { project, expansion }: Surroundings,
): Result {
  const { base, head, stop, coverage, files, history, findings, unchecked, omitted, leftOut } = page;
  const { after } = project.trees;
  return {
    ...{ schemaVersion: 1, base, head, budget, tokens, stop, coverage, files, symbols: [] },
    fragments: page.excerpts.map(toFragment),
    ...{ history, findings, unchecked, omitted },
    diagnostics: {
      scannedFiles: after.files.size,
      skippedFiles: [...after.unread.values()].filter((why) => why === TOO_LARGE || why === ABSENT).length,
      rounds: expansion.rounds,
      expansionStop: expansion.stop,
      entropy: Number(entropyOf(expansion.ranks.values()).toFixed(2)),
      ...{ algorithm, candidates, leftOut, nearMisses },
    },
  };
}
