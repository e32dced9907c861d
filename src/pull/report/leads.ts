// The top of the report: each lead with its code, and what became of the leads of earlier pushes.

import { isFindingKind } from "../../config/options.ts";
import { fenceInfo } from "../../languages/registry.ts";
import { CAPTIONS, furtherFindings } from "../../render/leads.ts";
import { smallPatch } from "../../render/read-patch.ts";
import { describePlace, type ReportedPlace } from "../../report/place.ts";
import type { Result, ResultFinding, ResultLead } from "../../report/result.ts";
import { firstFew, plural } from "../../text/wording.ts";
import { visible } from "../../visible.ts";
import type { LeadRecord } from "../lead-record.ts";
import { inertBlock, inertSentence, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";
import type { Section } from "./sections.ts";

const NAMED_RESOLVED = 3;

export function leadSections(result: Result, commits: Commits): Section[] {
  return [
    {
      noun: "lead",
      blocks: renderLeads(result.leads, commits, "both-ends"),
    },
    {
      noun: "finding",
      blocks: furtherFindings(result).map((finding) => sentenceOf(finding, commits)),
      foldedAs: "More findings",
    },
  ];
}

/** How much code a lead comes with: its place and the edit that raises it, its place or patch alone, or none. */
export type Shown = "both-ends" | "place" | "sentence";

export function renderLeads(leads: ResultLead[], commits: Commits, shown: Shown): string[] {
  return leads.map((lead, index) => {
    const { kind, confidence, id } = lead;
    const aside = isFindingKind(kind) ? kind : `${kind}, ${Math.round(100 * confidence)}%`;
    const sentence = `**${index + 1}.** ${sentenceOf(lead, commits)} <sub>${aside} · ${inertSpan(id)}</sub>`;
    return shown === "sentence" ? sentence : `${sentence}\n\n${evidenceOf(lead, shown, leads[index - 1])}`;
  });
}

function evidenceOf(lead: ResultLead, shown: Shown, above?: ResultLead): string {
  const { kind, path, code, edit, cause } = lead;
  const isEditAbove = above && !isFindingKind(above.kind) && nameOf(above.cause) === nameOf(cause);
  // A finding says its cause in words. A softer lead is judged by seeing both ends.
  const needsCause = shown === "both-ends" && !isFindingKind(kind) && edit !== "" && nameOf(cause) !== nameOf(lead);
  const patch = smallPatch(lead);
  const rows = [
    ...(needsCause && !isEditAbove ? [`@@ ${CAPTIONS.edit}: ${nameOf(cause)}`, edit] : []),
    ...(patch.length > 0
      ? [`@@ ${CAPTIONS.patch}: ${nameOf(lead)}`, ...patch]
      : [`@@ ${CAPTIONS.code}: ${nameOf(lead)}`, code.replace(/^/gm, " ")]),
  ];
  return needsCause || patch.length > 0 ? inertBlock(rows.join("\n"), "diff") : inertBlock(code, fenceInfo(path));
}

export function sentenceOf(place: ResultFinding, commits: Commits): string {
  const { kind, line, message } = place;
  const link = `[${inertSpan(nameOf(place))}](${permalink(commits, place, line)})`;
  return `${link}${isFindingKind(kind) ? ":" : ""} ${inertSentence(message)}.`;
}

function nameOf(place: ReportedPlace): string {
  return visible(describePlace(place));
}

/** Empty when nothing is resolved or dismissed. */
export function fateNote({ dismissed }: Result, resolved: LeadRecord["resolved"]): string {
  const named = resolved.map((lead) => inertSpan(nameOf(lead)));
  return [
    resolved.length > 0 && `✅ Resolved: ${firstFew(named, NAMED_RESOLVED)}.`,
    dismissed.length > 0 && `${plural(dismissed.length, "lead")} dismissed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Empty when there is nothing to dismiss. */
export function dismissalHint({ leads: [first] }: Result, hasCommands: boolean): string {
  const put = hasCommands ? "Comment `/context dismiss 1`, or put" : "Put";
  return first ? `Not a problem? ${put} \`diffhalo-dismiss ${first.kind}\` in a comment on the line above.` : "";
}
