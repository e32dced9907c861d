// Chooses among the leads that the checks raise, and puts the surest first.

import type { Change } from "../change/change.ts";
import { isBreak, isFinding, isProven, isSoft, type Lead } from "../checks/lead.ts";
import { bestFirst, firstOfEachKey, groupBy, unique } from "../collections.ts";
import type { FindingKind, Options } from "../config/options.ts";
import type { Relation } from "../providers/relation.ts";
import { type Place, placeKey, type SourceFile } from "../workspace/source-file.ts";
import type { Trees } from "../workspace/trees.ts";
import { confidenceOf } from "./confidence.ts";
import { isMarkedDismissed } from "./dismissal-marker.ts";
import { idOf, placeIn } from "./lead-id.ts";

export const MAX_LEADS = 5;
/** Later findings are only listed, and so need no id. */
const MAX_FINDINGS_LED = 50;
const MAX_FINDINGS_IN_HALO = 40;
/** Of the leads that are not findings. */
const MOST_FROM_ONE_CAUSE = 3;

export interface Leads {
  /** Surest first. Only the first few are shown. */
  open: Lead[];
  /** All that are not dismissed, whether or not they are among `open`. */
  findings: (Lead & { kind: FindingKind })[];
  dismissed: Lead[];
  /** All that have a patch and are not dismissed, however many one edit raises. Surest first. */
  withPatch: Lead[];
}

interface Dismissals {
  ids: string[];
  /** A pull request must not be able to talk its own check into passing, so these kinds stay. */
  failOn: Options["fail-on"];
}

export function chooseLeads(
  raised: Lead[],
  { edits, focus }: Change,
  trees: Trees,
  { ids, failOn }: Dismissals,
): Leads {
  const isKept = ({ file }: { file: SourceFile }) => trees.isKeptByHand(file.path);
  const isFromGenerated = ({ cause }: Lead) => edits.fileOf(cause.file)?.change.generated;
  // A break or a broken name says more than that a place may have been forgotten, however often either is right.
  const rankOf = (lead: Lead) => Number(isFinding(lead)) + Number(!isSoft(lead)) + confidenceOf(lead);
  const wanted = bestFirst(raised, rankOf)
    .filter((lead) => (isKept(lead) && !isFromGenerated(lead)) || isProven(lead))
    .filter((lead) => !isSoft(lead) || (!edits.isOfTestsAlone && focus.factor(lead, lead.cause) === 1))
    .map((lead): Lead => ({ ...lead, patch: lead.patch?.every(isKept) ? lead.patch : undefined }));
  const findings = wanted.filter(isFinding);
  const others = firstOfEachKey(
    wanted.filter((lead) => !isFinding(lead)),
    (lead) => `${placeKey(lead)} ${lead.kind} ${isBreak(lead) && lead.subject}`,
  );
  const distinct = new Set([...findings, ...others]);
  const byCause = groupBy(others, ({ cause }) => placeKey(cause));
  // These are capped first, so that to dismiss one does not bring up the next of its cause.
  const capped = [...byCause.values()].flatMap((alike) => alike.slice(0, MOST_FROM_ONE_CAUSE));
  const isDismissed = (lead: Lead) =>
    !failOn.some((kind) => kind === lead.kind) && (isMarkedDismissed(lead) || isAmong(ids, lead));
  const dismissed = new Set([...findings, ...capped].filter(isDismissed));
  const standing = findings.filter((lead) => !dismissed.has(lead));
  const kept = new Set([...standing.slice(0, MAX_FINDINGS_LED), ...capped]);
  const open = wanted.filter((lead) => kept.has(lead) && !dismissed.has(lead));
  return {
    open: firstOfEachKey(open, placeKey),
    findings: standing,
    dismissed: [...dismissed],
    withPatch: wanted.filter((lead) => lead.patch?.length && distinct.has(lead) && !isDismissed(lead)),
  };
}

/** An id that is only a place says nothing of what was dismissed there, so it hides no break. */
export function isAmong(ids: string[], lead: Lead): boolean {
  if (ids.length === 0) return false;
  const id = idOf(lead);
  return ids.includes(id) || (!isBreak(lead) && ids.includes(placeIn(id)));
}

/** The code round the first findings and the shown leads, and the definitions that show why, for the halo. */
export function relationsOfLeads({ open, findings }: Leads, { focus }: Change): Relation[] {
  return unique([...findings.slice(0, MAX_FINDINGS_IN_HALO), ...open.slice(0, MAX_LEADS)])
    .filter(({ kind }) => kind !== "usual-companion")
    .flatMap((lead, index): Relation[] => {
      const { kind: name, cause, evidence } = lead;
      const leadingTo = (to: Place) => ({ to, name, confidence: 1, relevance: focus.factor(to) / (1 + index / 5) });
      const own: Relation = isSoft(lead)
        ? { kind: "lead", from: cause, to: lead, name, confidence: confidenceOf(lead) }
        : { kind: "finding", ...leadingTo(lead) };
      return evidence ? [own, { kind: "finding-cause", symbol: evidence, ...leadingTo(evidence) }] : [own];
    });
}
