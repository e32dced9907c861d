// Words the leads, and gives each the few lines that show it.

import type { Change } from "../change/change.ts";
import type { Lead } from "../checks/lead.ts";
import { unique } from "../collections.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import { confidenceOf } from "../leads/confidence.ts";
import { idOf } from "../leads/lead-id.ts";
import { type Leads, MAX_LEADS } from "../leads/leads.ts";
import type { Printer } from "../report/printer.ts";
import type { Result, ResultFinding, ResultLead } from "../report/result.ts";
import { linesFrom } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import type { Place } from "../workspace/source-file.ts";
import { patchesOf } from "./patches.ts";

const MAX_FINDINGS = 500;
const MAX_MESSAGE_LENGTH = 400;
const EDIT_LINES_A_SIDE = 2;
const MAX_LINE_LENGTH = 160;

/** What stands above each piece of a lead's code. */
export const CAPTIONS = { edit: "changed", patch: "suggested", code: "not changed" };

export function reportLeads(
  { leads, change, workspace }: CheckedChange,
  printer: Printer,
): Pick<Result, "leads" | "moreLeads" | "dismissed"> {
  const shown = leads.open.slice(0, MAX_LEADS);
  const patches = patchesOf(shown, workspace, printer.masker);
  const textOf = (place: Place) => clip(printer.masker.line(place.file, place.line), MAX_LINE_LENGTH);
  const report = (lead: Lead): ResultLead => {
    const { kind, file, line, cause } = lead;
    const around = linesFrom(Math.max(1, line - 1), Math.min(file.lines.length, line + 1));
    return {
      kind,
      ...printer.place(file, line),
      confidence: Math.round(100 * confidenceOf(lead)) / 100,
      message: messageOf(lead, printer),
      cause: printer.place(cause.file, cause.line),
      ...anchorOf(lead, change, printer),
      id: idOf(lead),
      code: around.map((at) => textOf({ file, line: at })).join("\n"),
      edit: editAt(cause, change)
        .map(([mark, place]) => mark + textOf(place))
        .join("\n"),
      ...(patches.has(lead) && { patch: patches.get(lead) }),
    };
  };
  return {
    leads: shown.map(report),
    moreLeads: leads.open.slice(MAX_LEADS).map(idOf),
    dismissed: unique(leads.dismissed.map(idOf)),
  };
}

export function reportFindings({ findings }: Leads, change: Change, printer: Printer) {
  return findings.slice(0, MAX_FINDINGS).map(
    (finding): ResultFinding => ({
      kind: finding.kind,
      ...printer.place(finding.file, finding.line),
      message: messageOf(finding, printer),
      ...anchorOf(finding, change, printer),
    }),
  );
}

/** A pull request shows a remark only on a line that it adds. */
function anchorOf(lead: Lead, { edits }: Change, printer: Printer) {
  const addedTo = ({ file }: Place) => edits.fileAt(file.path)?.added ?? new Set<number>();
  const near = addedTo(lead).has(lead.line) ? lead : lead.cause;
  let line = Infinity;
  const isSeparator = (at: number) => printer.cellPlace(near.file, at)?.line === 0;
  for (const added of addedTo(near))
    if (!isSeparator(added) && Math.abs(added - near.line) < Math.abs(line - near.line)) line = added;
  return line === Infinity ? {} : { anchor: printer.place(near.file, line) };
}

/** The findings that are not among the leads. */
export function furtherFindings({ leads, findings }: Pick<Result, "leads" | "findings">): ResultFinding[] {
  const keyOf = ({ path, line, cell, message }: ResultFinding) => JSON.stringify([path, line, cell, message]);
  const led = new Set(leads.map(keyOf));
  return findings.filter((finding) => !led.has(keyOf(finding)));
}

/** Every place to check, each once. */
export function placesToCheck(result: Pick<Result, "leads" | "findings">): (ResultFinding & Partial<ResultLead>)[] {
  return [...result.leads, ...furtherFindings(result)];
}

export function messageOf({ message, doubt }: Lead, { masker }: Pick<Printer, "masker">): string {
  const words = doubt
    ? `may break: ${message.replace(/^This /, "this ")}. It is sound only if ${doubt.unless}`
    : message;
  return clip(masker.text(words), MAX_MESSAGE_LENGTH);
}

/** The lines of the cause's hunk that lie nearest to it, on each side. */
function editAt({ file, line }: Place, { edits }: Change): [mark: string, place: Place][] {
  const { head, base, change } = edits.fileOf(file) ?? {};
  const startOf = (hunk: { headStart: number; baseStart: number }) => (file === head ? hunk.headStart : hunk.baseStart);
  const hunk = change?.hunks.findLast((one) => startOf(one) <= line) ?? change?.hunks[0];
  if (!hunk) return [];
  const side = (mark: string, source: Place["file"] | undefined, start: number, count: number) => {
    const first = start + Math.max(0, Math.min(line - startOf(hunk), count - EDIT_LINES_A_SIDE));
    const lines = linesFrom(first, start + count - 1).filter((at) => source?.line(at).trim());
    return source
      ? lines.slice(0, EDIT_LINES_A_SIDE).map((at): [string, Place] => [mark, { file: source, line: at }])
      : [];
  };
  return [...side("-", base, hunk.baseStart, hunk.removed), ...side("+", head, hunk.headStart, hunk.added)];
}
