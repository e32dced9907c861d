// Which files mention which names, from one pass over their bytes. That is many times cheaper than parsing,
// and says which few files are worth parsing.

import { ensure } from "../collections.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { hashOf, MAX_NAME_BYTES, NameStore, nameAt } from "./name-store.ts";

export class NameIndex {
  /** How many names each file holds. */
  readonly lengths: Int32Array;
  /** For each version in the store, its place in `files`, or -1. */
  private readonly places: Int32Array;

  private readonly found = new Map<string, Map<string, number>>();
  private readonly counted = new Map<string, number>();

  /** Scans into `store` the files that are new to it. What else it holds changes no answer. */
  static of(files: readonly TextFile[], store = new NameStore()): NameIndex {
    const versions = files.map((file) => store.add(file));
    return new NameIndex(files, store, versions);
  }

  private constructor(
    readonly files: readonly TextFile[],
    private readonly store: NameStore,
    versions: number[],
  ) {
    this.lengths = Int32Array.from(versions, (version) => store.scanned.lengths[version] as number);
    this.places = new Int32Array(store.scanned.lengths.length).fill(-1);
    for (const [file, version] of versions.entries()) this.places[version] = file;
  }

  /** Paths of the files that hold `name` as a whole word, with their counts. */
  mentions(name: string): ReadonlyMap<string, number> {
    return ensure(this.found, name, () => this.search(name));
  }

  private search(name: string): Map<string, number> {
    const found = new Map<string, number>();
    const parts = name.match(/[\w$]+/g)?.filter((part) => !/^\d/.test(part) && part.length <= MAX_NAME_BYTES);
    const longest = parts?.reduce((a, b) => (b.length > a.length ? b : a), "");
    // Only ASCII runs are indexed, so a name such as `größe` or `http-cache` is confirmed in the bytes.
    const add = (index: number, count: number) => {
      const { path, bytes } = this.files[index] as TextFile;
      if (longest === name || bytes.includes(name)) found.set(path, count);
    };
    if (!longest) {
      for (const index of this.files.keys()) add(index, 1);
      return found;
    }
    // The order must not depend on when each file was scanned.
    const holders: [file: number, count: number][] = [];
    this.visit(hashOf(longest), (file, count) => holders.push([file, count]));
    for (const [file, count] of holders.sort((a, b) => b[0] - a[0])) add(file, count);
    return found;
  }

  countFiles(name: string): number {
    return ensure(this.counted, name, () => {
      let count = 0;
      this.visit(hashOf(name), () => count++);
      return count;
    });
  }

  /** The names in these files that pass the test. */
  namesWhere(passes: (name: string) => boolean): { hash: number; name: string }[] {
    const names: { hash: number; name: string }[] = [];
    const { files, places, store } = this;
    let [firstFile, firstOffset] = [0, 0];
    // Of names that share a hash, the first in these files stands for all.
    const keepFirst = (version: number, _count: number, offset: number) => {
      const file = places[version] ?? -1;
      if (file < 0 || file > firstFile) return;
      firstFile = file;
      firstOffset = offset;
    };
    store.forEachName((hash) => {
      firstFile = files.length;
      store.visit(hash, keepFirst);
      const file = files[firstFile];
      const name = file && nameAt(file.bytes, firstOffset);
      if (name && passes(name)) names.push({ hash, name });
    });
    return names;
  }

  /** Calls back for each file that mentions the name with this hash, in no fixed order. */
  visit(hash: number, callback: (file: number, count: number) => void): void {
    this.store.visit(hash, (version, count) => {
      const file = this.places[version] ?? -1;
      if (file >= 0) callback(file, count);
    });
  }
}
