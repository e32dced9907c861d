import { entropyOf } from "../rank/pagerank.ts";
import type { Surroundings } from "../rank/ranking.ts";
import type { Fitted } from "../render/fit.ts";
import { ABSENT, TOO_LARGE } from "../repo/snapshot.ts";
import { toFragment } from "../report/page.ts";
import type { Result } from "../report/result.ts";

/** What every kind of question reports. */
export function resultOf(
  { page, tokens, algorithm, candidates, nearMisses }: Fitted,
  budget: number,
  { workspace, expansion }: Surroundings,
): Result {
  const { base, head, stop, coverage, files, history, findings, unchecked, omitted, leftOut } = page;
  const { after } = workspace.trees;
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
