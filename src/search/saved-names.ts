// Keeps a repository's scan on disk, so that the next run scans only the files that have changed since.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { versionOfCode, writeCacheFile } from "../cache-files.ts";
import { NameStore } from "./name-store.ts";

export const NAMES_FOLDER = "names";
const CHECKSUM_BYTES = 4;
const FOLDER_BYTES = 256_000_000;
/** Scanning less than this again is quicker than saving it. */
const WORTH_SAVING_BYTES = 1_000_000;

export class SavedNames {
  readonly store: NameStore;
  private readonly path: string;
  private readonly savedBytes: number;

  constructor(cacheDir: string, repositoryDir: string) {
    const name = createHash("sha256").update(versionOfCode(import.meta.url) + repositoryDir);
    this.path = join(cacheDir, NAMES_FOLDER, name.digest("hex"));
    this.store = storeIn(this.path);
    this.savedBytes = this.store.scanned.bytes;
  }

  /** To be called once a whole tree, of this size, is in the store. */
  save(treeBytes: number): void {
    const { store, path } = this;
    if (store.scanned.bytes - this.savedBytes < WORTH_SAVING_BYTES) return;
    const content = serialize(store.isMostlyStale(treeBytes) ? undefined : store.scanned);
    writeCacheFile(path, Buffer.concat([checksumOf(content), content]), FOLDER_BYTES);
  }
}

/** A file that is missing or damaged only costs a scan. Damaged numbers would still load, and hide a name's users. */
function storeIn(path: string): NameStore {
  try {
    const file = readFileSync(path);
    const [checksum, content] = [file.subarray(0, CHECKSUM_BYTES), file.subarray(CHECKSUM_BYTES)];
    return new NameStore(checksum.equals(checksumOf(content)) ? deserialize(content) : undefined);
  } catch {
    return new NameStore();
  }
}

function checksumOf(content: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(crc32(content)).buffer);
}
