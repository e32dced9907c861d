// Which files mention which names, from one pass over their bytes. That is many times cheaper than parsing,
// and says which few files are worth parsing.

import { ensure } from "../collections.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { MAX_NAME_BYTES, NameStore, type Spelling } from "./name-store.ts";

export class NameIndex {
  /** How many names each file holds. */
  readonly lengths: Int32Array;
  /** For each version in the store, its place in `files`, or -1. */
  private readonly places: Int32Array;

  private readonly found = new Map<string, Map<string, number>>();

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
    this.lengths = Int32Array.from(versions, (version) => store.lengths[version] as number);
    this.places = new Int32Array(store.lengths.length).fill(-1);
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
    this.visit(this.store.idOf(longest), (file, count) => holders.push([file, count]));
    for (const [file, count] of holders.sort((a, b) => b[0] - a[0])) add(file, count);
    return found;
  }

  countFiles(name: string): number {
    let count = 0;
    this.visit(this.store.idOf(name), () => count++);
    return count;
  }

  /** At least the names in these files that have one of the search terms. */
  namesWith(terms: ReadonlySet<string>): Spelling[] {
    return [...this.store.idsWith(terms)].flatMap((id) => {
      // Of names that share an id, the first in these files stands for all.
      let [firstFile, firstPosting] = [this.files.length, -1];
      this.visit(id, (file, _count, posting) => {
        if (file > firstFile) return;
        firstFile = file;
        firstPosting = posting;
      });
      return firstPosting < 0 ? [] : { id, name: this.store.spelling(id, firstPosting) };
    });
  }

  /** Calls back for each file that mentions the name with this id, in no fixed order. */
  visit(id: number, callback: (file: number, count: number, posting: number) => void): void {
    this.store.visit(id, (version, count, posting) => {
      const file = this.places[version] ?? -1;
      if (file >= 0) callback(file, count, posting);
    });
  }
}
