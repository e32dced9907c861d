import { blobSizes, MAX_FILE_BYTES, readBlobs } from "./blobs.ts";
import { decodeText, textBytes } from "./decode.ts";
import type { Git } from "./git.ts";
import type { KeptBlobs } from "./kept-blobs.ts";
import { BROKEN_NOTEBOOK, isNotebook, notebookText } from "./notebook.ts";
import { type Entry, isRegularFile, SUBMODULE } from "./tree.ts";

/** The most that one snapshot holds. Earlier entries are read first. */
const MAX_TOTAL_BYTES = 768 * 2 ** 20;

export const TOO_LARGE = "too large";
export const ABSENT = "too large or absent from this clone";

export interface TextFile extends Entry {
  bytes: Buffer;
}

/** The text files of one side, held in memory so that every later stage can read without waiting. */
export class Snapshot {
  readonly files = new Map<string, TextFile>();
  /** Why each other entry has no text. */
  readonly unread = new Map<string, string>();

  static async load(git: Git, entries: Entry[], kept?: KeptBlobs): Promise<Snapshot> {
    const snapshot = new Snapshot();
    const oids = entries.filter(isRegularFile).map((entry) => entry.oid);
    const known = kept?.among(oids) ?? new Map<string, Buffer>();
    const sizes = await blobSizes(
      git,
      oids.filter((oid) => !known.has(oid)),
    );
    for (const [oid, blob] of known) sizes.set(oid, blob.length);
    const chosen = affordable(oids, sizes);
    const blobs = await readBlobs(git, new Map([...chosen].filter(([oid]) => !known.has(oid))));
    kept?.add(blobs);
    for (const [oid, blob] of known) if (chosen.has(oid)) blobs.set(oid, blob);
    for (const entry of entries) {
      const content = contentOf(entry, blobs.get(entry.oid), sizes.has(entry.oid));
      if (typeof content === "string") snapshot.unread.set(entry.path, content);
      else snapshot.files.set(entry.path, { ...entry, bytes: content });
    }
    return snapshot;
  }

  text(path: string): string | undefined {
    const file = this.files.get(path);
    return file && decodeText(file.bytes);
  }
}

function affordable(oids: string[], sizes: Map<string, number>): Map<string, number> {
  const chosen = new Map<string, number>();
  let total = 0;
  for (const oid of new Set(oids)) {
    const size = sizes.get(oid);
    if (size === undefined || size > MAX_FILE_BYTES || total + size > MAX_TOTAL_BYTES) continue;
    chosen.set(oid, size);
    total += size;
  }
  return chosen;
}

/** The entry's text, or the reason why it has none. */
function contentOf(entry: Entry, blob: Buffer | undefined, present: boolean): Buffer | string {
  if (!isRegularFile(entry)) return entry.mode === SUBMODULE ? "submodule" : "symlink";
  if (!blob) return present ? TOO_LARGE : ABSENT;
  if (blob.toString("latin1", 0, 32).startsWith("version https://git-lfs")) return "LFS pointer";
  const text = textBytes(blob);
  if (!text) return "binary";
  return isNotebook(entry.path) ? (notebookText(text) ?? BROKEN_NOTEBOOK) : text;
}
