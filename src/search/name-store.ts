// The scan itself: one pass over each file's bytes, into a hash table of names. It holds numbers alone, so it is quick
// to save and load. A name's spelling is read from a file that has it.

import { ensure } from "../collections.ts";
import type { TextFile } from "../repo/snapshot.ts";

export const MAX_NAME_BYTES = 80;
/** How many bytes of past versions may pile up, at the least, before a store is worth starting afresh. */
const STALE_BYTES = 2 * 2 ** 20;

const NAME_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));

/** A slot is one name, known by its hash. Two names with one hash share it, which at worst parses a needless file. */
const SLOT = 2;
const [HASH, LATEST_POSTING] = [0, 1];
const MOST_FULL = 0.6;

/** A posting is one name in one version of a file. The first stays empty, so that 0 means none. */
const POSTING = 4;
const [VERSION, COUNT, OFFSET, PREVIOUS] = [0, 1, 2, 3];

/** All that a store knows. */
export interface Scanned {
  bytes: number;
  versions: Map<string, number>;
  /** How many names each version holds. */
  lengths: number[];
  slots: Int32Array;
  names: number;
  postings: Int32Array;
  postingsEnd: number;
}

function nothingScanned(): Scanned {
  const [slots, postings] = [new Int32Array(SLOT << 12), new Int32Array(POSTING << 12)];
  return { bytes: 0, versions: new Map(), lengths: [], slots, names: 0, postings, postingsEnd: POSTING };
}

/** The names in each version of a file that was scanned. It only grows, so several trees can share it. */
export class NameStore {
  constructor(readonly scanned = nothingScanned()) {}

  /** The number of this version, which is scanned if it is new. */
  add({ path, oid, bytes }: TextFile): number {
    const { scanned } = this;
    return ensure(scanned.versions, `${oid} ${bytes.length} ${path}`, () => {
      scanned.bytes += bytes.length;
      return scanned.lengths.push(this.scan(bytes, scanned.lengths.length)) - 1;
    });
  }

  /** Each edit leaves a version that nobody will ask for again. True once those outweigh a tree of this size. */
  isMostlyStale(treeBytes: number): boolean {
    return this.scanned.bytes > 2 * treeBytes + STALE_BYTES;
  }

  /** Calls back with the hash of each name. */
  forEachName(callback: (hash: number) => void): void {
    const { slots } = this.scanned;
    for (let slot = 0; slot < slots.length; slot += SLOT)
      if (slots[slot + LATEST_POSTING] !== 0) callback(slots[slot + HASH] as number);
  }

  /** Calls back for each version that has the name, latest first, with where it first does. */
  visit(hash: number, callback: (version: number, count: number, offset: number) => void): void {
    const { slots, postings } = this.scanned;
    for (let at = slots[slotOf(slots, hash) + LATEST_POSTING]; at; at = postings[at + PREVIOUS])
      callback(postings[at + VERSION] as number, postings[at + COUNT] as number, postings[at + OFFSET] as number);
  }

  private scan(bytes: Buffer, version: number): number {
    const { scanned } = this;
    const firstPosting = scanned.postingsEnd;
    const { length } = bytes;
    const isNameByte = NAME_BYTE;
    let { slots, postings } = scanned;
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
      const slot = slotOf(slots, hash);
      const latest = slots[slot + LATEST_POSTING] as number;
      if (latest >= firstPosting) postings[latest + COUNT] = (postings[latest + COUNT] as number) + 1;
      else {
        this.post(slot, hash, version, start);
        ({ slots, postings } = scanned);
      }
    }
    return total;
  }

  /** Records a version's first mention of a name, and makes room for the next. */
  private post(slot: number, hash: number, version: number, offset: number): void {
    const { scanned } = this;
    const { slots, postings, postingsEnd: at } = scanned;
    const previous = slots[slot + LATEST_POSTING] as number;
    postings[at + VERSION] = version;
    postings[at + COUNT] = 1;
    postings[at + OFFSET] = offset;
    postings[at + PREVIOUS] = previous;
    slots[slot + HASH] = hash;
    slots[slot + LATEST_POSTING] = at;
    scanned.postingsEnd += POSTING;
    if (scanned.postingsEnd === postings.length) scanned.postings = doubled(postings);
    if (previous === 0 && SLOT * ++scanned.names > MOST_FULL * slots.length) scanned.slots = rehashed(slots);
  }
}

export function hashOf(name: string): number {
  return Buffer.from(name).reduce(mix, 0);
}

export function nameAt(bytes: Buffer, offset: number): string {
  let end = offset;
  while (end < bytes.length && NAME_BYTE[bytes[end] as number] === 1) end++;
  return bytes.toString("latin1", offset, end);
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(2 * numbers.length);
  larger.set(numbers);
  return larger;
}

function rehashed(old: Int32Array): Int32Array {
  const slots = new Int32Array(2 * old.length);
  for (let from = 0; from < old.length; from += SLOT) {
    if (old[from + LATEST_POSTING] === 0) continue;
    const to = slotOf(slots, old[from + HASH] as number);
    slots[to + HASH] = old[from + HASH] as number;
    slots[to + LATEST_POSTING] = old[from + LATEST_POSTING] as number;
  }
  return slots;
}

/** The slot that holds this hash, or the empty one where it belongs. */
function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - SLOT;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + HASH] !== hash && slots[slot + LATEST_POSTING] !== 0) slot = (slot + SLOT) & mask;
  return slot;
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x9e3779b1);
}

function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}
