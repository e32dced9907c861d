// Runs every check. Each compares base with head for what the change probably missed, and needs no model.

import type { EditSet } from "../change/edit-set.ts";
import type { Focus } from "../change/focus.ts";
import { firstOfEachKey } from "../collections.ts";
import type { History } from "../history/history.ts";
import type { Relation } from "../providers/relation.ts";
import type { RelationKind } from "../providers/weights.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Finding } from "./check.ts";
import { damageTo } from "./damaged-source.ts";
import { danglingImports } from "./dangling-imports.ts";
import { danglingReferences, lostNamesIn } from "./dangling-references.ts";
import { Inspection } from "./inspection.ts";
import { leadKindOf } from "./lead.ts";
import { MAX_LEADS } from "./leads.ts";
import { demandsIn, missingImplementations } from "./missing-implementations.ts";
import { reshapedIn, staleCallers } from "./stale-callers.ts";
import { removedNamesIn, staleMentions } from "./stale-mentions.ts";
import { recountedIn, staleResults } from "./stale-results.ts";
import { probablyGenerated, type Unchecked, unreadChanges } from "./unchecked.ts";
import { usualCompanions } from "./usual-companions.ts";

const MAX_IN_HALO = 40;

export interface Findings {
  /** The surest kinds first. */
  found: Finding[];
  /** Suspicions that are short of proof. They are leads, and fail nothing. */
  doubted: Finding[];
  unchecked: Unchecked[];
}

export function findingsOf(workspace: Workspace, edits: EditSet, history: History): Findings {
  const inspection = new Inspection(workspace, edits);
  const parts = inspection.readChange((part) => ({
    damage: part.edits.files.flatMap((file) => damageTo(file, part.workspace)),
    lost: lostNamesIn(part),
    reshaped: reshapedIn(part),
    recounted: recountedIn(part),
    demands: demandsIn(part),
    removed: removedNamesIn(part),
  }));
  const whole = <Key extends keyof (typeof parts)[number]>(key: Key) =>
    parts.flatMap<(typeof parts)[number][Key][number]>((part) => part[key]);
  const imports = inspection.run("dangling-reference", (search) => danglingImports(workspace, search));
  const references = inspection.run("dangling-reference", (search) =>
    danglingReferences(whole("lost"), workspace, search),
  );
  const hasBrokenImport = new Set(imports.map(({ file }) => file));
  // The names of a file that is gone are broken with its import, and need no findings of their own.
  const isBehindImport = ({ file, lostFrom = "" }: Finding) =>
    hasBrokenImport.has(file) && !workspace.after.files.has(lostFrom);
  const all = [
    ...imports,
    ...references.filter((finding) => !isBehindImport(finding)),
    ...inspection.run("stale-caller", (search) => staleCallers(whole("reshaped"), search)),
    ...inspection.run("stale-caller", (search) => staleResults(whole("recounted"), search)),
    ...inspection.run("missing-implementation", (search) =>
      missingImplementations(whole("demands"), workspace, search),
    ),
    ...staleMentions(whole("removed"), { workspace, edits }),
    ...workspace.meter.spend("placesOfFindings", () => usualCompanions({ workspace, edits }, history)),
  ];
  const distinct = firstOfEachKey(all, ({ file, line, kind, subject }) => `${line} ${file.path} ${kind} ${subject}`);
  const generated = distinct.flatMap(({ subject, doubt }) => (doubt?.weight === "unchecked" ? subject : []));
  const unchecked = [
    ...unreadChanges(workspace),
    ...whole("damage"),
    ...inspection.finish(),
    ...generated.map(probablyGenerated),
  ];
  const found = distinct.filter(({ doubt }) => !doubt);
  const proven = new Set(found.map(({ subject }) => subject));
  // A subject's first place tells the reader what to settle, and a proven one leaves nothing to settle.
  const doubted = firstOfEachKey(
    distinct.filter(({ doubt, subject }) => doubt?.weight === "possible" && !proven.has(subject)),
    ({ subject }) => subject,
  );
  return { found, doubted, unchecked };
}

/** The places of the first findings, and the definitions that show why, for the halo. */
export function relationsOfFindings({ found, doubted }: Findings, focus: Focus): Relation[] {
  const placed = [...found, ...doubted.slice(0, MAX_LEADS)]
    .filter(({ kind }) => kind !== "usual-companion")
    .slice(0, MAX_IN_HALO);
  return placed.flatMap((finding, index) => {
    const relation = (kind: RelationKind, to: Place, symbol?: CodeSymbol): Relation => {
      return {
        kind,
        to,
        symbol,
        name: leadKindOf(finding),
        confidence: 1,
        relevance: focus.factor(to) / (1 + index / 5),
      };
    };
    const { evidence } = finding;
    return [relation("finding", finding), ...(evidence ? [relation("finding-cause", evidence, evidence)] : [])];
  });
}
