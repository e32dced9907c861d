import { groupBy } from "../collections.ts";
import { indentationBlocks } from "../syntax/blocks.ts";
import { type LineRange, linesFrom, rangesOf } from "../text/lines.ts";
import type { SourceFile } from "./source-file.ts";
import type { CodeSymbol } from "./symbols.ts";

const MAX_DEFINITION_LINES = 200;
const MAX_BLOCK_LINES = 24;

/** A node of the graph: a definition without those nested in it, or a block of other text. */
export interface Fragment {
  file: SourceFile;
  symbol?: CodeSymbol;
  ranges: LineRange[];
}

/** The innermost standalone definition of each line. Sets each symbol's `parent` on the way. */
export function ownersByLine(symbols: CodeSymbol[], lineCount: number): (CodeSymbol | undefined)[] {
  const owners = new Array<CodeSymbol | undefined>(lineCount + 1).fill(undefined);
  const outerFirst = symbols.filter(({ standalone }) => standalone).sort((a, b) => a.start - b.start || b.end - a.end);
  for (const symbol of outerFirst) {
    const around = owners[symbol.line];
    symbol.parent = around && around.end >= symbol.end && around.scope !== symbol.scope ? around : around?.parent;
    // A line that names two definitions belongs to the outer one.
    owners.fill(symbol, Math.max(symbol.start, (symbol.parent?.line ?? 0) + 1), symbol.end + 1);
  }
  for (const symbol of symbols) {
    if (!symbol.standalone) symbol.parent = owners[symbol.line];
  }
  return owners;
}

export function cutIntoFragments(file: SourceFile): Fragment[] {
  const owned = groupBy(linesFrom(1, file.lines.length), (line) => file.symbolAt(line));
  return [...owned].flatMap(([symbol, lines]): Fragment[] => {
    const ranges = rangesOf(lines);
    if (symbol && lines.length <= MAX_DEFINITION_LINES) return [{ file, symbol, ranges }];
    const limit = symbol ? MAX_DEFINITION_LINES : MAX_BLOCK_LINES;
    const blocks = ranges.flatMap((range) => indentationBlocks(file.lines, range, limit));
    return blocks.map((block) => ({ file, symbol, ranges: [block] }));
  });
}

export function linesOf({ ranges }: Fragment): number[] {
  return ranges.flatMap(([first, last]) => linesFrom(first, last));
}

export function firstLineOf({ ranges }: Fragment): number {
  return ranges[0]?.[0] ?? 1;
}
