// What the checks could not examine, so that their silence is never taken for a pass.

import { FINDING_KINDS, type FindingKind } from "../../../config/options.ts";
import { areKin, type Language } from "../../../languages/language.ts";
import { OVER_LIMIT } from "../../../repo/diff-limits.ts";
import { isMinified, MINIFIED } from "../../../repo/file-kinds.ts";
import { NOT_FILES } from "../../../repo/snapshot.ts";
import type { Trees } from "../../../workspace/trees.ts";

/** A name with the number of files that were not searched for it, or the path of a file with what is wrong with it. */
export interface Unchecked {
  name: string;
  files: number;
  reason?: string;
  cause: "conflict" | "unread" | "cut-short" | "syntax" | "generated";
  /** The kinds of finding whose check it keeps from passing. A mere suspicion has none. */
  blocks: readonly FindingKind[];
}

/** The kinds of finding that start from the definitions in changed source. */
export const SOURCE_KINDS = FINDING_KINDS.filter((kind) => kind !== "usual-companion" && kind !== "team-rule");

export function conflicted(path: string): Unchecked {
  return { name: path, files: 1, reason: "conflict markers", cause: "conflict", blocks: FINDING_KINDS };
}

export function unread(path: string, reason: string, blocks: readonly FindingKind[]): Unchecked {
  return { name: path, files: 1, reason, cause: "unread", blocks };
}

export function cutShort(name: string, files: number, kind: FindingKind): Unchecked {
  return { name, files, cause: "cut-short", blocks: [kind] };
}

export function malformed(path: string): Unchecked {
  return {
    name: path,
    files: 1,
    reason: "new syntax error, or syntax that diffhalo cannot read",
    cause: "syntax",
    blocks: [],
  };
}

export function probablyGenerated(name: string): Unchecked {
  return { name, files: 1, cause: "generated", blocks: [] };
}

/** Changed source that was not compared. What is left out by its name, as ignored or vendored, is not missed. */
export function unreadChanges(trees: Trees): Unchecked[] {
  const { changes, after, before } = trees;
  return changes.flatMap(({ path, basePath = path, status, skipped }) => {
    const isSource = trees.languageAt(path) ?? trees.languageAt(basePath, "base");
    if (!isSource || (skipped === undefined && status !== "renamed")) return [];
    const isRefused = skipped === MINIFIED || skipped?.startsWith(OVER_LIMIT);
    const reason = isRefused ? skipped : (after.unread.get(path) ?? before.unread.get(basePath));
    return reason && !NOT_FILES.includes(reason) ? unread(path, reason, SOURCE_KINDS) : [];
  });
}

/** A file that was never read may use any name that was sought in its language. */
export function unreadUsers(trees: Trees, searched: Language[], kind: FindingKind): Unchecked[] {
  const mayUse = (path: string) => searched.some((language) => areKin(trees.languageAt(path), language));
  return [...trees.after.unread].flatMap(([path, reason]) =>
    !NOT_FILES.includes(reason) && mayUse(path) ? unread(path, reason, [kind]) : [],
  );
}

/** Other people's code does not use the project's names, and a bundle that the change leaves alone has its own copies. */
export function isSelfContained({ name: path, cause }: Unchecked, trees: Trees): boolean {
  if (cause !== "unread") return false;
  const bytes = trees.after.files.get(path)?.bytes;
  const isBundle = bytes !== undefined && isMinified(path, bytes);
  return trees.origins.of(path) === "vendored" || (isBundle && !trees.changes.some((change) => change.path === path));
}
