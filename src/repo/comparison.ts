// Reads both sides of a range into memory, with what changed between them. The later stages start from this.

import { type EntryChange, listChanges } from "./changes.ts";
import { describeChanges, type FileChange } from "./file-change.ts";
import type { Git } from "./git.ts";
import { withScratchDir } from "./scratch.ts";
import { type Reading, readContents, Snapshot } from "./snapshot.ts";
import { listTree } from "./tree.ts";
import { recordIndex, recordWorkingTree } from "./working-tree.ts";

export interface Endpoints {
  /** A commit, or the empty tree when nothing came before. */
  base: string;
  /** Null for uncommitted work. */
  head: string | null;
  /** Set when that work is the index, and not the working tree. */
  staged?: Staged;
}

export interface Staged {
  /** Unset: the repository's own. */
  indexFile?: string;
}

export interface Comparison extends Endpoints {
  changes: FileChange[];
  /** Every readable file of head, or only the changed ones if the rest was not needed. */
  after: Snapshot;
  /** The changed files only, as base has them. */
  before: Snapshot;
  /** Every path of either side, read or not. */
  paths: string[];
}

export interface Scope extends Reading {
  exclude: Exclusion;
  /** Files and folders that the run writes. What an earlier run left there is no part of the working tree. */
  outputs?: string[];
  /** Looks at no other path, so that the cost does not grow with the tree or the rest of the range. */
  only?: string[];
  /** Shown the changed files alone, it says whether to read the rest of head too. Unset: yes. */
  needsRest?(changed: Comparison): Promise<boolean>;
}

/** Gives the reason why a path must not be read, if there is one. */
export type Exclusion = (path: string) => string | undefined;

export function compare(git: Git, endpoints: Endpoints, scope: Scope): Promise<Comparison> {
  const { exclude, outputs, only, needsRest = async () => true, ...reading } = scope;
  return withHeadTree(git, endpoints, outputs, async (from, tree) => {
    const [entries, pairs] = await Promise.all([
      only ? [] : listTree(from, tree),
      listChanges(from, endpoints.base, tree, only),
    ]);
    const excluded = (pair: EntryChange) =>
      (pair.after && exclude(pair.after.path)) ?? (pair.before && exclude(pair.before.path));
    const readable = pairs.filter((pair) => !excluded(pair));
    const newer = readable.flatMap((pair) => pair.after ?? []);
    const older = readable.flatMap((pair) => pair.before ?? []);
    const contents = await readContents(from, [...newer, ...older], reading);
    const [after, before] = [Snapshot.of(newer, contents), Snapshot.of(older, contents)];
    const changes = await describeChanges(from, pairs, { before, after }, excluded);
    const paths = [...entries, ...pairs.flatMap((pair) => pair.before ?? [])].map(({ path }) => path);
    const comparison = { ...endpoints, after, before, changes, paths };
    if (readable.length === 0 || !(await needsRest(comparison))) return comparison;

    const changed = new Set(pairs.map((pair) => pair.after?.path));
    const rest = entries.filter((entry) => !changed.has(entry.path) && !exclude(entry.path));
    const all = await readContents(from, rest, reading, contents);
    return { ...comparison, after: Snapshot.of([...newer, ...rest], all) };
  });
}

/** One tree, as a comparison with no changes. */
export function readTree(git: Git, endpoints: Endpoints, { exclude, outputs, ...reading }: Scope): Promise<Comparison> {
  return withHeadTree(git, endpoints, outputs, async (from, tree) => {
    const entries = await listTree(from, tree);
    const readable = entries.filter(({ path }) => !exclude(path));
    const after = await Snapshot.load(from, readable, reading);
    return { ...endpoints, changes: [], before: new Snapshot(), after, paths: entries.map(({ path }) => path) };
  });
}

/** Runs `work` on head's tree. Uncommitted work is first recorded as a tree in a scratch folder. */
function withHeadTree<T>(
  git: Git,
  { head, staged }: Endpoints,
  outputs: string[] | undefined,
  work: (git: Git, tree: string) => Promise<T>,
): Promise<T> {
  if (head) return work(git, head);
  return withScratchDir(async (scratch) => {
    const recorded = await (staged
      ? recordIndex(git, scratch, staged.indexFile)
      : recordWorkingTree(git, scratch, outputs));
    return work(recorded.git, recorded.tree);
  });
}
