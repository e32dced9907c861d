import type { TextFile } from "../repo/snapshot.ts";

const MAX_NAME_BYTES = 80;

const NAME_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));

/**
 * Which files mention which names, from one pass over their bytes. It stands in for an index: it is many
 * times cheaper than parsing, and says which few files are worth parsing.
 */
export class NameIndex {
  /** Every distinct name; a name's place here is its id. */
  readonly names: string[] = [];
  /** How many names each file holds. */
  readonly lengths: Int32Array;
  // Open addressing by hash. Two names with one hash share an id, which at worst parses a needless file.
  private slots = new Int32Array(1 << 16);
  private readonly hashes = new IntList();
  private readonly latestPosting = new IntList();
  private readonly postings = { file: new IntList(), count: new IntList(), previous: new IntList() };

  constructor(readonly files: readonly TextFile[]) {
    this.lengths = Int32Array.from(files, (file, index) => this.scan(file.bytes, index));
  }

  /** Paths of the files that hold `name` as a whole word, with their counts. */
  mentions(name: string): Map<string, number> {
    const found = new Map<string, number>();
    const parts = name.match(/[\w$]+/g)?.filter((part) => !/^\d/.test(part) && part.length <= MAX_NAME_BYTES);
    const longest = parts?.reduce((a, b) => (b.length > a.length ? b : a), "");
    // Only ASCII runs are indexed, so a name such as `größe` or `http-cache` is confirmed in the bytes.
    const add = (index: number, count: number) => {
      const { path, bytes } = this.files[index] as TextFile;
      if (longest === name || bytes.includes(name) || bytes.includes(name, 0, "latin1")) found.set(path, count);
    };
    if (longest) this.visit(this.idOf(longest), add);
    else for (const index of this.files.keys()) add(index, 1);
    return found;
  }

  countFiles(name: string): number {
    let count = 0;
    this.visit(this.idOf(name), () => count++);
    return count;
  }

  /** Calls back for each file that mentions the name with this id. */
  visit(id: number, callback: (file: number, count: number) => void): void {
    const { file, count, previous } = this.postings;
    for (let at = id < 0 ? -1 : this.latestPosting.get(id); at >= 0; at = previous.get(at))
      callback(file.get(at), count.get(at));
  }

  private scan(bytes: Buffer, fileIndex: number): number {
    const { file, count, previous } = this.postings;
    const firstPosting = file.length;
    let total = 0;
    for (let at = 0; at < bytes.length; at++) {
      if (NAME_BYTE[bytes[at] as number] === 0) continue;
      const start = at;
      let hash = 0;
      for (; at < bytes.length && NAME_BYTE[bytes[at] as number] === 1; at++) hash = mix(hash, bytes[at] as number);
      if (at - start > MAX_NAME_BYTES || isDigit(bytes[start] as number)) continue;
      total++;
      const id = (this.slots[this.slotOf(hash)] as number) - 1;
      const known = id >= 0 ? id : this.register(hash, bytes.toString("latin1", start, at));
      const latest = this.latestPosting.get(known);
      if (latest >= firstPosting) {
        count.set(latest, count.get(latest) + 1);
        continue;
      }
      this.latestPosting.set(known, file.length);
      file.push(fileIndex);
      count.push(1);
      previous.push(latest);
    }
    return total;
  }

  private idOf(name: string): number {
    return (this.slots[this.slotOf(Buffer.from(name).reduce(mix, 0))] as number) - 1;
  }

  /** The slot that holds this hash's id plus one, or the empty slot where it belongs. */
  private slotOf(hash: number): number {
    const mask = this.slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (this.slots[slot] !== 0 && this.hashes.get((this.slots[slot] as number) - 1) !== hash)
      slot = (slot + 1) & mask;
    return slot;
  }

  private register(hash: number, name: string): number {
    this.slots[this.slotOf(hash)] = this.names.push(name);
    this.hashes.push(hash);
    this.latestPosting.push(-1);
    if (this.names.length * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (const id of this.names.keys()) this.slots[this.slotOf(this.hashes.get(id))] = id + 1;
    }
    return this.names.length - 1;
  }
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x9e3779b1);
}

function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

/** A growing list at four bytes an item. */
class IntList {
  length = 0;
  private items = new Int32Array(1024);

  get(index: number): number {
    return this.items[index] as number;
  }

  set(index: number, value: number): void {
    this.items[index] = value;
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }
}
