// Keeps what was read from files' bytes without parsing, for workspaces that share their blobs.

import { LRUCache } from "lru-cache";
import { ensure } from "../collections.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import type { TextFile } from "../repo/snapshot.ts";

const MOST_VERDICTS = 500_000;

export class TextCache {
  private readonly lines: LRUCache<string, readonly string[]>;
  private verdicts = new WeakMap<Buffer, Map<string, boolean>>();
  private verdictCount = 0;

  constructor(mostBytes: number) {
    this.lines = new LRUCache({ maxSize: Math.ceil(mostBytes) });
  }

  linesOf({ oid, bytes }: TextFile): readonly string[] {
    // One blob has two texts if it is a notebook under only one of its names.
    const key = `${oid} ${bytes.length}`;
    const lines = this.lines.get(key) ?? splitLines(decodeText(bytes));
    this.lines.set(key, lines, { size: 1 + bytes.length });
    return lines;
  }

  /** The answer to a question that depends only on these bytes. */
  verdict(bytes: Buffer, question: string, judge: () => boolean): boolean {
    if (this.verdictCount >= MOST_VERDICTS) [this.verdicts, this.verdictCount] = [new WeakMap(), 0];
    const known = this.verdicts.get(bytes) ?? new Map<string, boolean>();
    this.verdicts.set(bytes, known);
    return ensure(known, question, () => {
      this.verdictCount++;
      return judge();
    });
  }
}
