// Searches head as plain text, in any kind of file. Nothing here parses, and each caller keeps the kinds that it wants.

import { ensure } from "../collections.ts";
import { isReadable } from "../files/classify.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import { wholeWord } from "../text/words.ts";
import type { WorkMeter } from "./allowances.ts";
import type { Side, Trees } from "./trees.ts";

const MAX_DECODED_LINE_BYTES = 400;

export interface TextLine {
  line: number;
  text: string;
}

export class TextSearch {
  private readonly rarities = new Map<string, number>();
  private readonly lines = new Map<string, readonly string[]>();
  private readonly found = new Map<string, readonly TextLine[]>();

  constructor(
    private readonly trees: Trees,
    private readonly meter: WorkMeter,
  ) {}

  /** Whether the current step has searched all that it may. Finding no line then proves nothing. */
  get ranOut(): boolean {
    return this.meter.searchable < 0;
  }

  /** From 0, for a name that every file has, to 1. */
  rarity(name: string): number {
    const { index } = this.trees;
    return ensure(
      this.rarities,
      name,
      () => 1 - Math.log(Math.max(1, index.countFiles(name))) / Math.log(index.files.length + 20),
    );
  }

  /** The files that hold every one of the words, of which each may be a phrase. It reads no lines, and is free. */
  filesWith(...words: string[]): string[] {
    const [rarest, ...others] = words.map((word) => this.trees.mentions(word)).sort((a, b) => a.size - b.size);
    return [...(rarest?.keys() ?? [])].filter((path) => others.every((files) => files.has(path)));
  }

  /** None for a file that no person wrote, or that only records the past. */
  linesOf(path: string): readonly string[] {
    return ensure(this.lines, path, () => {
      const bytes = this.trees.bytesOf(path);
      return isReadable(path, bytes) ? splitLines(decodeText(bytes)) : [];
    });
  }

  /** Those of them that hold the whole word. A new search costs the step the file's size. */
  linesWith(path: string, word: string): readonly TextLine[] {
    if (!this.trees.mentions(word).has(path)) return [];
    const key = `${word}\n${path}`;
    if (!this.found.has(key)) this.meter.searchable -= this.trees.bytesOf(path).length;
    if (this.ranOut) return this.found.get(key) ?? [];
    return ensure(this.found, key, () => {
      const pattern = new RegExp(wholeWord(word));
      const holding: TextLine[] = [];
      for (const [index, text] of this.linesOf(path).entries())
        if (text.includes(word) && pattern.test(text)) holding.push({ line: index + 1, text });
      return holding;
    });
  }

  /**
   * Whether some line that holds `piece` passes the test, to tell if a file is worth parsing.
   * It decodes only those lines, so it is free, and it takes any file.
   */
  hasLine(path: string, piece: string, test: (line: string) => boolean, side: Side = "head"): boolean {
    const bytes = this.trees.bytesOf(path, side);
    const needle = Buffer.from(piece);
    for (let at = needle.length > 0 ? bytes.indexOf(needle) : -1; at >= 0; ) {
      const start = bytes.lastIndexOf(10, at) + 1;
      const newline = bytes.indexOf(10, at + 1);
      const end = newline < 0 ? bytes.length : newline;
      if (end - start < MAX_DECODED_LINE_BYTES && test(bytes.toString("utf8", start, end).trimEnd())) return true;
      at = bytes.indexOf(needle, end);
    }
    return false;
  }
}
