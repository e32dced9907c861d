// Runs the checks that do a compiler's work. Their silence is a promise, so they read every file that may matter.

import type { EditSet } from "../../change/edit-set.ts";
import { firstOfEachKey } from "../../collections.ts";
import { placeKey } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Lead, POSSIBLE_BREAK } from "../lead.ts";
import { oldNameOf } from "../shared/mentions.ts";
import { danglingImports } from "./dangling-imports.ts";
import { danglingReferences } from "./dangling-references.ts";
import { damageTo } from "./inspection/damaged-source.ts";
import type { FindingCheck } from "./inspection/inquiry.ts";
import { Inspection } from "./inspection/inspection.ts";
import { isSelfContained, probablyGenerated, type Unchecked, unreadChanges } from "./inspection/unchecked.ts";
import { missingImplementations } from "./missing-implementations.ts";
import { newCalls } from "./new-calls.ts";
import { staleCallers } from "./stale-callers.ts";
import { staleMentions } from "./stale-mentions.ts";
import { staleResults } from "./stale-results.ts";
import { unfinishedTypes } from "./unfinished-types.ts";
import { unresolved } from "./unresolved.ts";
import { withdrawnMembers } from "./withdrawn-members.ts";

/** The order of the first three matters: each leaves out what those before it explain. */
const FINDING_CHECKS: FindingCheck<unknown>[] = [
  danglingImports,
  danglingReferences,
  unresolved,
  staleCallers,
  staleResults,
  missingImplementations,
  withdrawnMembers,
  newCalls,
  unfinishedTypes,
];

export function inspect(workspace: Workspace, edits: EditSet): { leads: Lead[]; unchecked: Unchecked[] } {
  const inspection = new Inspection(workspace, edits);
  const parts = inspection.readChange((part) => ({
    damage: part.edits.files.flatMap((file) => damageTo(file, part.workspace)),
    readBy: new Map(FINDING_CHECKS.map((check) => [check, check.read?.(part)])),
    oldNames: part.gone.map(oldNameOf),
  }));
  let raised: Lead[] = [];
  for (const check of FINDING_CHECKS) {
    const read = parts.flatMap(({ readBy }) => readBy.get(check) ?? []);
    raised = raised.concat(inspection.run(check.kind, (search) => check.seek(read, search, workspace, raised)));
  }
  const oldNames = parts.flatMap((part) => part.oldNames);
  const all = [...raised, ...staleMentions(oldNames, { workspace, edits })];
  const distinct = firstOfEachKey(all, (lead) => `${placeKey(lead)} ${lead.kind} ${lead.subject}`);
  const generated = distinct.flatMap(({ subject, doubt }) => (doubt?.weight === "unchecked" ? subject : []));
  const unchecked = [
    ...unreadChanges(workspace),
    ...parts.flatMap(({ damage }) => damage),
    ...inspection.finish(),
    ...generated.map(probablyGenerated),
  ].filter((one) => !isSelfContained(one, workspace));
  const found = distinct.filter(({ doubt }) => !doubt);
  const proven = new Set(found.map(({ subject }) => subject));
  // A subject's first place tells the reader what to settle, and a proven one leaves nothing to settle.
  const doubted = firstOfEachKey(
    distinct.filter(({ doubt, subject }) => doubt?.weight === "possible" && !proven.has(subject)),
    ({ subject }) => subject,
  );
  const possible = doubted.map((lead): Lead => ({ ...lead, kind: POSSIBLE_BREAK, rule: POSSIBLE_BREAK }));
  return { leads: [...found, ...possible], unchecked };
}
