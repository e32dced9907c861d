// Runs the checks that do a compiler's work. Their silence is a promise, so they read every file that may matter.

import type { EditSet } from "../change/edit-set.ts";
import { firstOfEachKey } from "../collections.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { danglingImports } from "./dangling-imports.ts";
import { danglingReferences, lostNamesIn } from "./dangling-references.ts";
import { damageTo } from "./inspection/damaged-source.ts";
import { Inspection } from "./inspection/inspection.ts";
import { isSelfContained, probablyGenerated, type Unchecked, unreadChanges } from "./inspection/unchecked.ts";
import { type Lead, POSSIBLE_BREAK } from "./lead.ts";
import { oldNameOf } from "./mentions.ts";
import { demandsIn, missingImplementations, unfinishedTypes } from "./missing-implementations.ts";
import { newCalls } from "./new-calls.ts";
import { reshapedIn, staleCallers } from "./stale-callers.ts";
import { staleMentions } from "./stale-mentions.ts";
import { recountedIn, staleResults } from "./stale-results.ts";
import { unresolvedInWritten, usesOfWithdrawn } from "./unresolved/unresolved.ts";
import { withdrawnIn, writtenIn } from "./unresolved/written.ts";
import { withdrawnMembers, withdrawnMembersIn } from "./withdrawn-members.ts";

export function inspect(workspace: Workspace, edits: EditSet): { leads: Lead[]; unchecked: Unchecked[] } {
  const inspection = new Inspection(workspace, edits);
  const parts = inspection.readChange((part) => ({
    damage: part.edits.files.flatMap((file) => damageTo(file, part.workspace)),
    lost: lostNamesIn(part),
    written: writtenIn(part),
    withdrawn: withdrawnIn(part),
    reshaped: reshapedIn(part),
    recounted: recountedIn(part),
    demands: demandsIn(part),
    members: withdrawnMembersIn(part),
    edited: part.edits.files.flatMap(({ head, substance }) =>
      head?.language && substance.length > 0 ? head.path : [],
    ),
    removed: part.gone.map(oldNameOf),
  }));
  const whole = <Key extends keyof (typeof parts)[number]>(key: Key) =>
    parts.flatMap<(typeof parts)[number][Key][number]>((part) => part[key]);
  const imports = inspection.run("dangling-reference", (search) => danglingImports(workspace, search));
  const withBrokenImport = new Set(imports.map(({ file }) => file.path));
  const removed = [
    ...imports,
    ...inspection.run("dangling-reference", (search) =>
      danglingReferences(whole("lost"), withBrokenImport, workspace, search),
    ),
  ];
  // What the change removed explains a line best.
  const explained = new Set(removed.map(({ file, line }) => `${line} ${file.path}`));
  const unresolved = inspection.run("dangling-reference", (search) => [
    ...unresolvedInWritten(whole("written"), search),
    ...usesOfWithdrawn(whole("withdrawn"), workspace, search),
  ]);
  const all = [
    ...removed,
    ...unresolved.filter(({ file, line }) => !explained.has(`${line} ${file.path}`)),
    ...inspection.run("stale-caller", (search) => staleCallers(whole("reshaped"), search)),
    ...inspection.run("stale-caller", (search) => staleResults(whole("recounted"), search)),
    ...inspection.run("missing-implementation", (search) =>
      missingImplementations(whole("demands"), workspace, search),
    ),
    ...inspection.run("dangling-reference", (search) => withdrawnMembers(whole("members"), workspace, search)),
    ...inspection.run("stale-caller", (search) => newCalls(whole("edited"), search)),
    ...inspection.run("missing-implementation", (search) => unfinishedTypes(whole("edited"), search)),
    ...staleMentions(whole("removed"), { workspace, edits }),
  ];
  const distinct = firstOfEachKey(all, ({ file, line, kind, subject }) => `${line} ${file.path} ${kind} ${subject}`);
  const generated = distinct.flatMap(({ subject, doubt }) => (doubt?.weight === "unchecked" ? subject : []));
  const unchecked = [
    ...unreadChanges(workspace),
    ...whole("damage"),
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
