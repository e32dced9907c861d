// Runs every check. Each compares base with head for what the change probably missed, and needs no model.

import type { EditSet } from "../change/edit-set.ts";
import type { Focus } from "../change/focus.ts";
import { firstOfEachKey } from "../collections.ts";
import type { FindingKind } from "../config/options.ts";
import type { History } from "../history/history.ts";
import type { Relation } from "../providers/relation.ts";
import type { RelationKind } from "../providers/weights.ts";
import { Resolver } from "../resolve/resolver.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Finding } from "./check.ts";
import { damageTo } from "./damaged-source.ts";
import { danglingImports } from "./dangling-imports.ts";
import { danglingReferences } from "./dangling-references.ts";
import { leadKindOf } from "./lead.ts";
import { MAX_LEADS } from "./leads.ts";
import { misreadSource } from "./misread.ts";
import { missingImplementations } from "./missing-implementations.ts";
import { staleCallers } from "./stale-callers.ts";
import { staleMentions } from "./stale-mentions.ts";
import { staleResults } from "./stale-results.ts";
import {
  cutShort,
  probablyGenerated,
  SOURCE_KINDS,
  type Unchecked,
  unread,
  unreadChanges,
  unreadUsers,
} from "./unchecked.ts";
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
  const unparsed = (blocks: readonly FindingKind[]) =>
    Array.from(workspace.unparsed, ([path, reason]) => unread(path, reason, blocks));
  const unchecked = [
    ...unreadChanges(workspace),
    ...unparsed(SOURCE_KINDS),
    ...edits.files.flatMap((file) => damageTo(file, workspace)),
  ];
  // Each has its own resolver: one that ran out of allowance has cached its failures.
  const run = (kind: FindingKind, search: (check: Check) => Finding[]) => {
    const left = new Map<string, number>();
    workspace.searchedLanguages.clear();
    const findings = workspace.meter.spend("eachCheck", () =>
      search({ workspace, edits, unchecked: left, resolver: new Resolver(workspace) }),
    );
    unchecked.push(...unparsed([kind]), ...unreadUsers(workspace, [...workspace.searchedLanguages], kind));
    for (const [name, files] of left) unchecked.push(cutShort(name, files, kind));
    return findings;
  };
  const imports = run("dangling-reference", danglingImports);
  const hasBrokenImport = new Set(imports.map(({ file }) => file));
  // The names of a file that is gone are broken with its import, and need no findings of their own.
  const isBehindImport = ({ file, lostFrom = "" }: Finding) =>
    hasBrokenImport.has(file) && !workspace.after.files.has(lostFrom);
  const all = [
    ...imports,
    ...run("dangling-reference", danglingReferences).filter((finding) => !isBehindImport(finding)),
    ...run("stale-caller", staleCallers),
    ...run("stale-caller", staleResults),
    ...run("missing-implementation", missingImplementations),
    ...run("stale-mention", staleMentions),
    ...run("usual-companion", (check) => usualCompanions(check, history)),
  ];
  unchecked.push(...misreadSource(workspace));
  const distinct = firstOfEachKey(all, ({ file, line, kind, subject }) => `${line} ${file.path} ${kind} ${subject}`);
  for (const { subject, doubt } of distinct)
    if (doubt?.weight === "unchecked") unchecked.push(probablyGenerated(subject));
  const found = distinct.filter(({ doubt }) => !doubt);
  // A subject's first place tells the reader what to settle, and a proven one leaves nothing to settle.
  const doubted = firstOfEachKey(
    distinct.filter(
      ({ doubt, subject }) => doubt?.weight === "possible" && !found.some((one) => one.subject === subject),
    ),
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
