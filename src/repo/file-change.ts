// Describes what happened to each changed file: its status and hunks, or the reason why it was not compared.

import { isUtf8 } from "node:buffer";
import type { EntryChange } from "./changes.ts";
import { tooLargeToCompare, tooManyChangedLines } from "./diff-limits.ts";
import { isMinified, MINIFIED } from "./file-kinds.ts";
import type { Git } from "./git.ts";
import { diffTexts, type Hunk } from "./hunks.ts";
import { isNotebook } from "./notebook.ts";
import type { Snapshot } from "./snapshot.ts";
import { type Entry, isRegularFile } from "./tree.ts";

const EMPTY = Buffer.alloc(0);

export interface FileChange {
  /** Its path in head, or in base when it was deleted. */
  path: string;
  /** Its path in base; absent when it was added. */
  basePath?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  hunks: Hunk[];
  /** Why its content is not compared. */
  skipped?: string;
  /** What changed that the hunks do not show, such as the mode or the line endings. */
  note?: string;
  /** A tool writes it. Set once the whole tree is known. */
  generated?: boolean;
}

/** What happened to each file: its hunks, or the reason why it has none. */
export async function describeChanges(
  git: Git,
  pairs: EntryChange[],
  { before, after }: Record<"before" | "after", Snapshot>,
  excluded: (pair: EntryChange) => string | undefined,
): Promise<FileChange[]> {
  const skipped = new Map<EntryChange, string>();
  const versions = new Map<EntryChange, [before: Buffer, after: Buffer]>();
  const bytesOf = (entry: Entry | undefined, side: Snapshot) => (entry && side.files.get(entry.path)?.bytes) ?? EMPTY;
  for (const pair of pairs) {
    const reason = excluded(pair) ?? unreadable(pair.after, after) ?? unreadable(pair.before, before);
    if (reason) skipped.set(pair, reason);
    else if (pair.before?.oid !== pair.after?.oid)
      versions.set(pair, [bytesOf(pair.before, before), bytesOf(pair.after, after)]);
  }
  for (const [pair, reason] of tooLargeToCompare(versions)) skipped.set(pair, reason);

  const compared = [...versions].filter(([pair]) => !skipped.has(pair));
  // One character for each byte: decoding would hide an edit between two bytes that both show as U+FFFD.
  const asText = (bytes: Buffer) => bytes.toString("latin1").replaceAll("\r\n", "\n");
  const texts = compared.map(([, [older, newer]]) => ({ before: asText(older), after: asText(newer) }));
  const found = await diffTexts(git, texts);
  const hunks = new Map(compared.map(([pair], index) => [pair, found[index] ?? []]));
  for (const [pair, reason] of tooManyChangedLines(hunks)) skipped.set(pair, reason);

  return pairs.map((pair) =>
    describe(pair, skipped.has(pair) ? [] : (hunks.get(pair) ?? []), skipped.get(pair), versions.get(pair)),
  );
}

function unreadable(entry: Entry | undefined, side: Snapshot): string | undefined {
  if (!entry) return undefined;
  const file = side.files.get(entry.path);
  if (!file) return side.unread.get(entry.path);
  return isMinified(file.path, file.bytes) ? MINIFIED : undefined;
}

function describe(
  { before, after }: EntryChange,
  hunks: Hunk[],
  skipped?: string,
  versions: Buffer[] = [],
): FileChange {
  if (!after) return { path: before.path, basePath: before.path, status: "deleted", hunks, skipped };
  if (!before) {
    return { path: after.path, status: "added", hunks, skipped, note: hunks.length || skipped ? undefined : "empty" };
  }
  const sameContent = before.oid === after.oid;
  const unseen = isNotebook(after.path) ? "outputs or metadata" : "line endings or encoding";
  const notes = [
    before.mode !== after.mode && isRegularFile(after) && `mode ${before.mode} → ${after.mode}`,
    !sameContent && !skipped && hunks.length === 0 && `only ${unseen} changed`,
    // It explains two lines that differ and look alike.
    hunks.length > 0 && !versions.every((bytes) => isUtf8(bytes)) && "not UTF-8",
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
