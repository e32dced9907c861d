// Turns the hints that the lead model believes into leads.

import type { Change } from "../change/change.ts";
import { bestFirst } from "../collections.ts";
import type { Hint } from "../hints/hint.ts";
import { judgeBy } from "../rank/line-model.ts";
import type { Suspect } from "../rank/suspects.ts";
import { type Lead, SOFT_KINDS } from "./lead.ts";

/** Under this, most leads on a complete change would be idle. */
const LEAST_CONFIDENCE = 0.1;
/** A reader who goes to one place sees what lies this near. */
const SAME_PLACE = 10;
const MOST_FROM_ONE_CAUSE = 3;

/** Likeliest first. A change to tests alone breaks nothing, and gets none. */
export function hintedLeads(suspects: Suspect[], { edits, focus }: Change, least = LEAST_CONFIDENCE): Lead[] {
  if (edits.isOfTestsAlone) return [];
  const all = suspects.flatMap(({ file, line, hints, described }): Lead[] => {
    const [hint] = bestFirst(
      hints.filter((one) => one.line === line && isSoft(one)),
      ({ strength }) => strength,
    );
    if (!hint || !isSoft(hint) || focus.factor({ file, line }, hint.from) < 1) return [];
    const confidence = judgeBy("leads")(described);
    return confidence < least ? [] : [{ kind: SOFT_KINDS[hint.kind], file, line, confidence, cause: hint.from, hint }];
  });
  const kept: Lead[] = [];
  for (const lead of bestFirst(all, ({ confidence }) => confidence)) {
    const isBeside = kept.some(({ file, line }) => file === lead.file && Math.abs(line - lead.line) <= SAME_PLACE);
    const alike = kept.filter(({ cause }) => cause.file === lead.cause.file && cause.line === lead.cause.line);
    if (!isBeside && alike.length < MOST_FROM_ONE_CAUSE) kept.push(lead);
  }
  return kept;
}

function isSoft(hint: Hint): hint is Hint & { kind: keyof typeof SOFT_KINDS } {
  return hint.kind in SOFT_KINDS;
}
