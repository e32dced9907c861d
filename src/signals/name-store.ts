import { ensure } from "../collections.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { termsOf } from "../text/words.ts";

export const MAX_NAME_BYTES = 80;

const NAME_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));

export interface Spelling {
  id: number;
  name: string;
}

/** The names in each version of a file that was scanned. It only grows, so several trees can share it. */
export class NameStore {
  scannedBytes = 0;
  /** How many names each version holds. */
  readonly lengths: number[] = [];
  private readonly versions = new Map<string, number>();
  /** By id, as it was first met. */
  private readonly names: string[] = [];
  // Open addressing by hash. Two names with one hash share an id, which at worst parses a needless file.
  private slots = new Int32Array(1 << 16);
  /** By posting, where a version first spells an id otherwise. */
  private readonly respelled = new Map<number, Spelling>();
  private readonly hashes = new IntList();
  private readonly latestPosting = new IntList();
  private readonly postings = { version: new IntList(), count: new IntList(), previous: new IntList() };
  private readonly idsByTerm = new Map<string, number[]>();
  private splitNames = 0;

  /** A table of every term repays its making only in a store that is kept for further queries. */
  constructor(private readonly isKept = false) {}

  /** The number of this version, which is scanned if it is new. */
  add({ path, oid, bytes }: TextFile): number {
    return ensure(this.versions, `${oid} ${bytes.length} ${path}`, () => {
      this.scannedBytes += bytes.length;
      return this.lengths.push(this.scan(bytes, this.lengths.length)) - 1;
    });
  }

  /** -1 for a name that was never met. */
  idOf(name: string): number {
    return (this.slots[this.slotOf(Buffer.from(name).reduce(mix, 0))] as number) - 1;
  }

  /** Calls back for each version that mentions the name with this id, latest first. */
  visit(id: number, callback: (version: number, count: number, posting: number) => void): void {
    const { version, count, previous } = this.postings;
    for (let at = id < 0 ? -1 : this.latestPosting.get(id); at >= 0; at = previous.get(at))
      callback(version.get(at), count.get(at), at);
  }

  spelling(id: number, posting: number): string {
    return this.respelled.get(posting)?.name ?? (this.names[id] as string);
  }

  /** The ids of at least the names that have one of these search terms. */
  idsWith(terms: ReadonlySet<string>): Set<number> {
    const ids = new Set(Array.from(this.respelled.values(), ({ id }) => id));
    if (!this.isKept) {
      for (const [id, name] of this.names.entries()) if (termsOf(name).some((term) => terms.has(term))) ids.add(id);
      return ids;
    }
    for (; this.splitNames < this.names.length; this.splitNames++) {
      for (const term of termsOf(this.names[this.splitNames] as string))
        ensure(this.idsByTerm, term, () => []).push(this.splitNames);
    }
    for (const term of terms) for (const id of this.idsByTerm.get(term) ?? []) ids.add(id);
    return ids;
  }

  private scan(bytes: Buffer, number: number): number {
    const { version, count, previous } = this.postings;
    const firstPosting = version.length;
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
      if (!spells(bytes, start, at, this.names[known] as string))
        this.respelled.set(version.length, { id: known, name: bytes.toString("latin1", start, at) });
      this.latestPosting.set(known, version.length);
      version.push(number);
      count.push(1);
      previous.push(latest);
    }
    return total;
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

function spells(bytes: Buffer, start: number, end: number, name: string): boolean {
  if (end - start !== name.length) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== name.charCodeAt(at - start)) return false;
  return true;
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
