// Reads a tree's text files into memory, within limits, and records why each other entry was left unread.

import { groupBy, sum } from "../collections.ts";
import { markedEncoding } from "../config/encoding.ts";
import type { BlobCache } from "./blob-cache.ts";
import { blobSizes, MAX_FILE_BYTES, readBlobs } from "./blobs.ts";
import { decodeText, textBytes } from "./decode.ts";
import type { Git } from "./git.ts";
import { BROKEN_NOTEBOOK, isNotebook, notebookText } from "./notebook.ts";
import { type Entry, isRegularFile, SUBMODULE } from "./tree.ts";

/** The most that one run holds. Earlier entries are read first. */
const MAX_TOTAL_BYTES = 768 * 2 ** 20;

export const TOO_LARGE = "too large";
export const ABSENT = "too large or absent from this clone";
/** Entries that have no text of their own to miss. */
export const NOT_FILES = ["submodule", "symlink"];

export interface TextFile extends Entry {
  bytes: Buffer;
  /** What the blob's byte-order mark says. `bytes` has no mark, and is never UTF-16. */
  encoding?: string;
}

export interface Reading {
  kept?: BlobCache;
  /** Told of each text file as it arrives, so that work on it can overlap the reading of the rest. */
  onFile?: (file: TextFile) => void;
}

/** Each entry's text, or the reason why it has none. An entry that the clone lacks is left out. */
type Contents = Map<Entry, TextFile | string>;

/** The text files of one side, held in memory so that every later stage can read without waiting. */
export class Snapshot {
  readonly files = new Map<string, TextFile>();
  /** Why each other entry has no text. */
  readonly unread = new Map<string, string>();

  static async load(git: Git, entries: Entry[], reading?: Reading): Promise<Snapshot> {
    return Snapshot.of(entries, await readContents(git, entries, reading));
  }

  static of(entries: Entry[], contents: Contents): Snapshot {
    const snapshot = new Snapshot();
    for (const entry of entries) {
      const content = contents.get(entry) ?? ABSENT;
      if (typeof content === "string") snapshot.unread.set(entry.path, content);
      else snapshot.files.set(entry.path, content);
    }
    return snapshot;
  }

  text(path: string): string | undefined {
    const file = this.files.get(path);
    return file && decodeText(file.bytes);
  }
}

/** The result holds what was read `earlier` too, which counts towards the limit. */
export async function readContents(
  git: Git,
  entries: Entry[],
  { kept, onFile }: Reading = {},
  earlier?: Contents,
): Promise<Contents> {
  const contents: Contents = new Map(earlier);
  const room = MAX_TOTAL_BYTES - sum(contents.values(), (held) => (typeof held === "string" ? 0 : held.bytes.length));
  for (const entry of entries)
    if (!isRegularFile(entry)) contents.set(entry, entry.mode === SUBMODULE ? "submodule" : "symlink");
  const byOid = groupBy(entries.filter(isRegularFile), ({ oid }) => oid);
  const take = (oid: string, blob: Buffer | undefined) => {
    for (const entry of byOid.get(oid) ?? []) {
      const content = blob ? contentOf(entry, blob) : TOO_LARGE;
      contents.set(entry, content);
      if (typeof content !== "string") onFile?.(content);
    }
  };

  const oids = [...byOid.keys()];
  const known = kept?.among(oids) ?? new Map<string, Buffer>();
  const fresh = new Map<string, Buffer>();
  const isUnread = (oid: string) => !known.has(oid) && !fresh.has(oid);
  const onBlob = (oid: string, blob: Buffer) => {
    fresh.set(oid, blob);
    take(oid, blob);
  };
  // Most trees are read in one go. Only after a blob that cannot be are the sizes of the rest asked for.
  await readBlobs(git, oids.filter(isUnread), room - sum(known.values(), ({ length }) => length), onBlob);
  const sizes = await blobSizes(git, oids.filter(isUnread));
  for (const [oid, blob] of [...known, ...fresh]) sizes.set(oid, blob.length);
  const chosen = affordable(oids, sizes, room);
  for (const oid of sizes.keys()) {
    if (!chosen.has(oid)) take(oid, undefined);
    else if (known.has(oid)) take(oid, known.get(oid));
  }
  const failure = await readBlobs(git, [...chosen].filter(isUnread), room, onBlob);
  if (failure) throw failure;
  kept?.add(fresh);
  return contents;
}

function affordable(oids: string[], sizes: Map<string, number>, room: number): Set<string> {
  const chosen = new Set<string>();
  let total = 0;
  for (const oid of oids) {
    const size = sizes.get(oid);
    if (size === undefined || size > MAX_FILE_BYTES || total + size > room) continue;
    chosen.add(oid);
    total += size;
  }
  return chosen;
}

function contentOf({ path, mode, oid }: Entry, blob: Buffer): TextFile | string {
  if (blob.toString("latin1", 0, 32).startsWith("version https://git-lfs")) return "LFS pointer";
  const text = textBytes(blob);
  if (!text) return "binary";
  const bytes = isNotebook(path) ? notebookText(text) : text;
  return bytes ? { path, mode, oid, bytes, encoding: markedEncoding(blob) } : BROKEN_NOTEBOOK;
}
