import { type EntryChange, listChanges } from "./changes.ts";
import { isGenerated, isMinified } from "./file-kinds.ts";
import type { Git } from "./git.ts";
import { diffTexts, type Hunk } from "./hunks.ts";
import { isNotebook } from "./notebook.ts";
import type { Endpoints } from "./range.ts";
import { withScratchDir } from "./scratch.ts";
import { type Reading, readContents, Snapshot } from "./snapshot.ts";
import { type Entry, isRegularFile, listTree } from "./tree.ts";
import { recordWorkingTree } from "./working-tree.ts";

export interface FileChange {
  /** Its path in head, or in base when it was deleted. */
  path: string;
  /** Its path in base; absent when it was added. */
  basePath?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  hunks: Hunk[];
  /** Why its content is not compared. */
  skipped?: string;
  /** What the hunks do not tell. */
  note?: string;
  /** Its banner says that a tool wrote it. */
  generated?: boolean;
}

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
  if (endpoints.head) return compareTrees(git, endpoints, endpoints.head, exclude, reading);
  return withScratchDir(async (scratch) => {
    const recorded = await recordWorkingTree(git, scratch);
    return compareTrees(recorded.git, endpoints, recorded.tree, exclude, reading);
  });
}

/** One tree, as a comparison with no changes. */
export function readTree(git: Git, endpoints: Endpoints, exclude: Exclusion, reading?: Reading): Promise<Comparison> {
  const load = async (from: Git, tree: string): Promise<Comparison> => {
    const entries = (await listTree(from, tree)).filter(({ path }) => !exclude(path));
    return { ...endpoints, changes: [], before: new Snapshot(), after: await Snapshot.load(from, entries, reading) };
  };
  if (endpoints.head) return load(git, endpoints.head);
  return withScratchDir(async (scratch) => {
    const recorded = await recordWorkingTree(git, scratch);
    return load(recorded.git, recorded.tree);
  });
}

async function compareTrees(
  git: Git,
  endpoints: Endpoints,
  tree: string,
  exclude: Exclusion,
  reading?: Reading,
): Promise<Comparison> {
  const [entries, pairs] = await Promise.all([listTree(git, tree), listChanges(git, endpoints.base, tree)]);
  const excluded = (pair: EntryChange) =>
    sidesOf(pair)
      .map((entry) => exclude(entry.path))
      .find(Boolean);
  const readable = pairs.filter((pair) => !excluded(pair));
  const changed = new Set(pairs.map((pair) => pair.after?.path));
  const untouched = entries.filter((entry) => !changed.has(entry.path) && !exclude(entry.path));
  const newer = readable.flatMap((pair) => pair.after ?? []);
  const older = readable.flatMap((pair) => pair.before ?? []);
  const rest = readable.length > 0 ? untouched : [];
  const contents = await readContents(git, [...newer, ...older, ...rest], reading);
  const [after, before] = [Snapshot.of([...newer, ...rest], contents), Snapshot.of(older, contents)];

  const skipped = pairs.map(
    (pair) => excluded(pair) ?? unreadable(pair.after, after) ?? unreadable(pair.before, before),
  );
  const textOf = (entry: Entry | undefined, side: Snapshot) => (entry && side.text(entry.path)) ?? "";
  const hunks = await diffTexts(
    git,
    pairs.map((pair, i) =>
      skipped[i]
        ? { before: "", after: "" }
        : { before: textOf(pair.before, before), after: textOf(pair.after, after) },
    ),
  );
  const changes = pairs.map((pair, i) => {
    const change = describe(pair, hunks[i] ?? [], skipped[i]);
    const newest = (pair.after ? after : before).files.get(change.path);
    return { ...change, generated: newest && isGenerated(newest.bytes) };
  });
  return { ...endpoints, after, before, changes };
}

function sidesOf({ before, after }: EntryChange): Entry[] {
  return [after, before].filter((entry) => entry !== undefined);
}

function unreadable(entry: Entry | undefined, side: Snapshot): string | undefined {
  if (!entry) return undefined;
  const file = side.files.get(entry.path);
  if (!file) return side.unread.get(entry.path);
  return isMinified(file.path, file.bytes) ? "minified" : undefined;
}

function describe({ before, after }: EntryChange, hunks: Hunk[], skipped?: string): FileChange {
  if (!after) return { path: before.path, basePath: before.path, status: "deleted", hunks, skipped };
  if (!before) {
    return { path: after.path, status: "added", hunks, skipped, note: hunks.length || skipped ? undefined : "empty" };
  }
  const sameContent = before.oid === after.oid;
  const unseen = isNotebook(after.path) ? "outputs or metadata" : "line endings or encoding";
  const notes = [
    before.mode !== after.mode && isRegularFile(after) && `mode ${before.mode} → ${after.mode}`,
    !sameContent && !skipped && hunks.length === 0 && `only ${unseen} changed`,
    hunks.length === 1 && hunks[0]?.added === 0 && isEmptyBlob(after) && "emptied",
  ];
  return {
    path: after.path,
    basePath: before.path,
    status: before.path === after.path ? "modified" : "renamed",
    hunks,
    skipped: sameContent ? undefined : skipped,
    note: notes.filter(Boolean).join(", ") || undefined,
  };
}

/** The empty blob's id starts so under SHA-1 and SHA-256. */
function isEmptyBlob({ oid }: Entry): boolean {
  return oid.startsWith("e69de29bb2d1d643") || oid.startsWith("473a0f4c3be8a936");
}
