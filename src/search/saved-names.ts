// Keeps a repository's scan on disk, so that the next run scans only the files that have changed since.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { versionOfCode, writeCacheFile } from "../cache-files.ts";
import { NameStore } from "./name-store.ts";

export const NAMES_FOLDER = "names";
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
    writeCacheFile(path, serialize(store.isMostlyStale(treeBytes) ? undefined : store.scanned), FOLDER_BYTES);
  }
}

/** A file that is missing or damaged only costs a scan. */
function storeIn(path: string): NameStore {
  try {
    return new NameStore(deserialize(readFileSync(path)));
  } catch {
    return new NameStore();
  }
}
