// Reads both sides of a range into memory, with what changed between them. The later stages start from this.

import { type EntryChange, listChanges } from "./changes.ts";
import { describeChanges, type FileChange } from "./file-change.ts";
import type { Git } from "./git.ts";
import type { Endpoints } from "./range.ts";
import { withScratchDir } from "./scratch.ts";
import { type Reading, readContents, Snapshot } from "./snapshot.ts";
import { listTree } from "./tree.ts";
import { recordWorkingTree } from "./working-tree.ts";

export interface Comparison extends Endpoints {
  changes: FileChange[];
  /** Every readable file of head. */
  after: Snapshot;
  /** The changed files only, as base has them. */
  before: Snapshot;
}

/** Gives the reason why a path must not be read, if there is one. */
export type Exclusion = (path: string) => string | undefined;

export function compare(git: Git, endpoints: Endpoints, exclude: Exclusion, reading?: Reading): Promise<Comparison> {
  return withHeadTree(git, endpoints, async (from, tree) => {
    const [entries, pairs] = await Promise.all([listTree(from, tree), listChanges(from, endpoints.base, tree)]);
    const excluded = (pair: EntryChange) =>
      (pair.after && exclude(pair.after.path)) ?? (pair.before && exclude(pair.before.path));
    const readable = pairs.filter((pair) => !excluded(pair));
    const changed = new Set(pairs.map((pair) => pair.after?.path));
    const untouched = entries.filter((entry) => !changed.has(entry.path) && !exclude(entry.path));
    const newer = readable.flatMap((pair) => pair.after ?? []);
    const older = readable.flatMap((pair) => pair.before ?? []);
    const rest = readable.length > 0 ? untouched : [];
    const contents = await readContents(from, [...newer, ...older, ...rest], reading);
    const [after, before] = [Snapshot.of([...newer, ...rest], contents), Snapshot.of(older, contents)];
    return { ...endpoints, after, before, changes: await describeChanges(from, pairs, { before, after }, excluded) };
  });
}

/** One tree, as a comparison with no changes. */
export function readTree(git: Git, endpoints: Endpoints, exclude: Exclusion, reading?: Reading): Promise<Comparison> {
  return withHeadTree(git, endpoints, async (from, tree) => {
    const entries = (await listTree(from, tree)).filter(({ path }) => !exclude(path));
    return { ...endpoints, changes: [], before: new Snapshot(), after: await Snapshot.load(from, entries, reading) };
  });
}

/** Runs `work` on head's tree. Uncommitted work is first recorded as a tree in a scratch folder. */
function withHeadTree<T>(git: Git, { head }: Endpoints, work: (git: Git, tree: string) => Promise<T>): Promise<T> {
  if (head) return work(git, head);
  return withScratchDir(async (scratch) => {
    const recorded = await recordWorkingTree(git, scratch);
    return work(recorded.git, recorded.tree);
  });
}
