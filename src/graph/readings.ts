import { ensure } from "../collections.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import { Recent } from "../repo/recent.ts";
import type { TextFile } from "../repo/snapshot.ts";

const MOST_VERDICTS = 500_000;

/** What was read from files' bytes without parsing. Projects that share their blobs can share this too. */
export class Readings {
  private readonly lines: Recent<string, readonly string[]>;
  private verdicts = new WeakMap<Buffer, Map<string, boolean>>();
  private verdictCount = 0;

  constructor(mostBytes: number) {
    this.lines = new Recent(mostBytes);
  }

  linesOf({ oid, bytes }: TextFile): readonly string[] {
    // One blob has two texts if it is a notebook under only one of its names.
    const key = `${oid} ${bytes.length}`;
    return this.lines.get(key) ?? this.lines.set(key, splitLines(decodeText(bytes)), bytes.length);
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
