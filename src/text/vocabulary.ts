// The tokenizer's vocabulary, as a hash table that is searched in its file's own bytes: building a Map of 200,000
// tokens would take a tenth of a cold run. The file holds:
//
//   BUCKETS + 1 offsets of four bytes, then each bucket's entries: length (1 byte), rank (3 bytes), the token

export const VOCABULARY_PATH = "data/o200k_base.bin";

const BUCKETS = 1 << 16;
const ENTRY_HEAD = 4;

/** The tokens of a byte-pair encoding, each with its rank. */
export class Vocabulary {
  constructor(private readonly table: Buffer) {}

  /** -1 when those bytes are no token. */
  rankOf(bytes: Uint8Array, start: number, end: number): number {
    const { table } = this;
    const length = end - start;
    const slot = 4 * bucketOf(bytes, start, end);
    const last = table.readUInt32LE(slot + 4);
    for (let at = table.readUInt32LE(slot); at < last; at += ENTRY_HEAD + (table[at] as number)) {
      if (table[at] !== length) continue;
      let same = 0;
      while (same < length && table[at + ENTRY_HEAD + same] === bytes[start + same]) same++;
      if (same === length) return table.readUIntLE(at + 1, 3);
    }
    return -1;
  }
}

/** The table for tokens that are given in the order of their ranks. */
export function packVocabulary(tokens: Buffer[]): Buffer {
  const buckets = Array.from({ length: BUCKETS }, (): Buffer[] => []);
  for (const [rank, token] of tokens.entries()) {
    const head = Buffer.alloc(ENTRY_HEAD, token.length);
    head.writeUIntLE(rank, 1, 3);
    buckets[bucketOf(token, 0, token.length)]?.push(head, token);
  }
  const bodies = buckets.map((entries) => Buffer.concat(entries));
  const offsets = Buffer.alloc(4 * (BUCKETS + 1));
  for (let bucket = 0, at = offsets.length; bucket <= BUCKETS; at += bodies[bucket++]?.length ?? 0)
    offsets.writeUInt32LE(at, 4 * bucket);
  return Buffer.concat([offsets, ...bodies]);
}

function bucketOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = end - start;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x9e3779b1);
  return hash >>> 16;
}
