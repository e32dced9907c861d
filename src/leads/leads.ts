// Chooses the leads: findings, then broken names, then the likeliest hints, less those that a person has dismissed.

import { firstOfEachKey } from "../collections.ts";
import type { FindingKind, Options } from "../config/options.ts";
import type { Relation } from "../providers/relation.ts";
import { causeOf } from "./causes.ts";
import type { Check, Finding } from "./check.ts";
import { isMarkedDismissed } from "./dismissal-marker.ts";
import { isBreak, type Lead, leadKindOf, POSSIBLE_BREAK, shareCause } from "./lead.ts";
import { idOf, placeIn } from "./lead-id.ts";

export const MAX_LEADS = 5;
/** Later findings are only listed, and so need no cause and no id. */
const MAX_FINDINGS_LED = 50;

/** The checks that claim a break prove it. The others are judged by reading them. */
const CONFIDENCE: Record<FindingKind | typeof POSSIBLE_BREAK, number> = {
  "dangling-reference": 0.95,
  "stale-caller": 0.95,
  "missing-implementation": 0.95,
  "stale-mention": 0.7,
  "usual-companion": 0.5,
  [POSSIBLE_BREAK]: 0.5,
};

export interface Leads {
  /** Likeliest first. Only the first few are shown. */
  open: Lead[];
  dismissed: Lead[];
}

export interface Dismissals {
  ids: string[];
  /** A pull request must not be able to talk its own check into passing, so these kinds stay. */
  failOn: Options["fail-on"];
}

export function leadsOf(
  findings: Finding[],
  { named, hinted }: Record<"named" | "hinted", Lead[]>,
  check: Pick<Check, "edits" | "workspace">,
  { ids, failOn }: Dismissals,
): Leads {
  const found = findings.slice(0, MAX_FINDINGS_LED).map((finding): Lead => {
    const { file, line } = finding;
    const kind = leadKindOf(finding);
    return { kind, file, line, confidence: CONFIDENCE[kind], cause: causeOf(finding, check), finding };
  });
  // A hint beside a finding, or with its cause, says the same less surely.
  const surer = [...found, ...named];
  const isNews = (lead: Lead) =>
    !surer.some(
      (other) => (other.file === lead.file && Math.abs(other.line - lead.line) <= 3) || shareCause(other, lead),
    );
  const isDismissed = (lead: Lead) =>
    !failOn.some((kind) => kind === lead.kind) && (isMarkedDismissed(lead) || isAmong(ids, lead));
  const all = [...surer, ...hinted.filter(isNews)];
  return {
    open: firstOfEachKey(
      all.filter((lead) => !isDismissed(lead)),
      ({ file, line }) => `${line} ${file.path}`,
    ),
    dismissed: all.filter(isDismissed),
  };
}

/** An id that is only a place says nothing of what was dismissed there, so it hides no break. */
export function isAmong(ids: string[], lead: Lead): boolean {
  if (ids.length === 0) return false;
  const id = idOf(lead);
  return ids.includes(id) || (!isBreak(lead) && ids.includes(placeIn(id)));
}

/** The code round each shown lead, for the halo. Findings bring their own. */
export function relationsOfLeads({ open }: Leads): Relation[] {
  return open.slice(0, MAX_LEADS).flatMap((lead): Relation[] => {
    const { kind, hint, finding, cause, confidence } = lead;
    if (finding) return [];
    return [
      hint
        ? { kind: "lead", from: cause, to: lead, hint, confidence }
        : { kind: "finding", to: lead, name: kind, confidence },
    ];
  });
}
