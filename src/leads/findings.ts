import type { EditSet } from "../change/edit-set.ts";
import { groupBy } from "../collections.ts";
import type { History } from "../history/history.ts";
import { languageOf } from "../languages/registry.ts";
import { OVER_LIMIT } from "../repo/diff-limits.ts";
import { Resolver } from "../resolve/resolver.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Finding } from "./check.ts";
import { danglingImports } from "./dangling-imports.ts";
import { danglingReferences } from "./dangling-references.ts";
import { missingImplementations } from "./missing-implementations.ts";
import { staleCallers } from "./stale-callers.ts";
import { staleMentions } from "./stale-mentions.ts";
import { usualCompanions } from "./usual-companions.ts";

/** What each search may parse, apart from the halo's allowance. Most changes need none of it. */
const SEARCH_BYTES = 2_000_000;

export interface Findings {
  /** The surest kinds first. */
  found: Finding[];
  unchecked: { name: string; files: number }[];
}

/** Compares base with head for what the change probably missed. It needs no model. */
export function findingsOf(workspace: Workspace, edits: EditSet, history: History): Findings {
  const unchecked = new Map<string, number>();
  // Each has its own resolver: one that ran out of allowance remembers failures.
  const run = (search: (check: Check) => Finding[]) =>
    workspace.apart(SEARCH_BYTES, () => search({ workspace, edits, unchecked, resolver: new Resolver(workspace) }));
  const imports = run(danglingImports);
  const hasBrokenImport = new Set(imports.map(({ file }) => file));
  const all = [
    ...imports,
    // Every name behind a broken import is broken with it.
    ...run(danglingReferences).filter(({ file }) => !hasBrokenImport.has(file)),
    ...[staleCallers, missingImplementations, staleMentions].flatMap(run),
    ...run((check) => usualCompanions(check, history)),
  ];
  for (const { change, head, base } of edits.files) {
    if (workspace.languageAt(change.path) && [head, base].some((side) => side && !side.language))
      unchecked.set(change.path, 1);
  }
  for (const { path, skipped } of workspace.trees.changes) {
    if (skipped?.startsWith(OVER_LIMIT) && languageOf(path)) unchecked.set(path, 1);
  }
  const distinct = groupBy(all, ({ file, line, message }) => `${line} ${file.path} ${message.split(": ")[0]}`);
  return {
    found: [...distinct.values()].flatMap((same) => same.slice(0, 1)),
    unchecked: Array.from(unchecked, ([name, files]) => ({ name, files })),
  };
}
