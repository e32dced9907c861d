// The scan itself: one pass over each file's bytes, into a hash table of names.

import { ensure } from "../collections.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { termsOf, termTest } from "../text/words.ts";

export const MAX_NAME_BYTES = 80;

const NAME_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));

/** A slot's fields lie side by side, so that a name costs the scan one cache miss. An empty slot's id is 0. */
const SLOT = 4;
const HASH = 0;
const ID_PLUS_ONE = 1;
const LATEST_POSTING = 2;
const MOST_FULL = 0.75;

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
  private slots = new Int32Array(SLOT << 12);
  private readonly slotsById = new IntList();
  /** By posting, where a version first spells an id otherwise. */
  private readonly respelled = new Map<number, Spelling>();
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
    return (this.slots[slotOf(this.slots, Buffer.from(name).reduce(mix, 0)) + ID_PLUS_ONE] as number) - 1;
  }

  /** Calls back for each version that mentions the name with this id, latest first. */
  visit(id: number, callback: (version: number, count: number, posting: number) => void): void {
    const { version, count, previous } = this.postings;
    const latest = id < 0 ? -1 : (this.slots[this.slotsById.get(id) + LATEST_POSTING] as number);
    for (let at = latest; at >= 0; at = previous.get(at)) callback(version.get(at), count.get(at), at);
  }

  spelling(id: number, posting: number): string {
    return this.respelled.get(posting)?.name ?? (this.names[id] as string);
  }

  /** The ids of at least the names that have one of these search terms. */
  idsWith(terms: ReadonlySet<string>): Set<number> {
    const ids = new Set(Array.from(this.respelled.values(), ({ id }) => id));
    if (!this.isKept) {
      const hasTerm = termTest(terms);
      for (let id = 0; id < this.names.length; id++) if (hasTerm(this.names[id] as string)) ids.add(id);
      return ids;
    }
    for (; this.splitNames < this.names.length; this.splitNames++) {
      for (const term of termsOf(this.names[this.splitNames] as string))
        ensure(this.idsByTerm, term, () => []).push(this.splitNames);
    }
    for (const term of terms) for (const id of this.idsByTerm.get(term) ?? []) ids.add(id);
    return ids;
  }

  private scan(bytes: Buffer, version: number): number {
    const firstPosting = this.postings.version.length;
    const { length } = bytes;
    const { count } = this.postings;
    const isNameByte = NAME_BYTE;
    let total = 0;
    for (let at = 0; at < length; at++) {
      const first = bytes[at] as number;
      if (isNameByte[first] === 0) continue;
      const start = at;
      let hash = mix(0, first);
      while (++at < length) {
        const byte = bytes[at] as number;
        if (isNameByte[byte] === 0) break;
        hash = mix(hash, byte);
      }
      if (at - start > MAX_NAME_BYTES || isDigit(first)) continue;
      total++;
      const { slots } = this;
      const slot = slotOf(slots, hash);
      const latest = slots[slot + ID_PLUS_ONE] === 0 ? -1 : (slots[slot + LATEST_POSTING] as number);
      if (latest >= firstPosting) count.set(latest, count.get(latest) + 1);
      else this.post(bytes, start, at, hash, version);
    }
    return total;
  }

  /** Records a version's first mention of a name. */
  private post(bytes: Buffer, start: number, end: number, hash: number, number: number): void {
    const { version, count, previous } = this.postings;
    let slot = slotOf(this.slots, hash);
    const id = (this.slots[slot + ID_PLUS_ONE] as number) - 1;
    if (id < 0) slot = this.register(hash, bytes.toString("latin1", start, end));
    else if (!spells(bytes, start, end, this.names[id] as string))
      this.respelled.set(version.length, { id, name: bytes.toString("latin1", start, end) });
    previous.push(this.slots[slot + LATEST_POSTING] as number);
    this.slots[slot + LATEST_POSTING] = version.length;
    version.push(number);
    count.push(1);
  }

  /** Gives a new name its id, and returns its slot. */
  private register(hash: number, name: string): number {
    if (SLOT * this.names.length >= MOST_FULL * this.slots.length) this.grow();
    const slot = slotOf(this.slots, hash);
    this.slots[slot + HASH] = hash;
    this.slots[slot + ID_PLUS_ONE] = this.names.push(name);
    this.slots[slot + LATEST_POSTING] = -1;
    this.slotsById.push(slot);
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let id = 0; id < this.names.length; id++) {
      const from = this.slotsById.get(id);
      const to = slotOf(this.slots, old[from + HASH] as number);
      for (let field = 0; field < SLOT; field++) this.slots[to + field] = old[from + field] as number;
      this.slotsById.set(id, to);
    }
  }
}

/** The slot that holds this hash, or the empty one where it belongs. */
function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - SLOT;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + ID_PLUS_ONE] !== 0 && slots[slot + HASH] !== hash) slot = (slot + SLOT) & mask;
  return slot;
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
