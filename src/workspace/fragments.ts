// Cuts a file into fragments: each definition without those nested in it, and blocks of the text between them.

import { groupBy } from "../collections.ts";
import { indentationBlocks } from "../syntax/blocks.ts";
import type { Definition } from "../syntax/facts.ts";
import type { LineRange } from "../text/lines.ts";
import { linesFrom, rangesOf } from "../text/lines.ts";

const MAX_DEFINITION_LINES = 200;
const MAX_BLOCK_LINES = 24;

/** Makes each symbol the owner of its lines, within the owners so far, and sets its `parent`. */
export function assignOwners<S extends Definition & { parent?: S }>(symbols: S[], owners: (S | undefined)[]): void {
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
}

export function cutByOwner<S>(lines: readonly string[], owners: S[]): { symbol?: S; ranges: LineRange[] }[] {
  return [...groupBy(linesFrom(1, lines.length), (line) => owners[line])].flatMap(([symbol, owned]) => {
    const ranges = rangesOf(owned);
    if (symbol && owned.length <= MAX_DEFINITION_LINES) return [{ symbol, ranges }];
    const limit = symbol ? MAX_DEFINITION_LINES : MAX_BLOCK_LINES;
    const blocks = ranges.flatMap((range) => indentationBlocks(lines, range, limit));
    return blocks.map((block) => ({ symbol, ranges: [block] }));
  });
}

export function linesOf({ ranges }: { ranges: LineRange[] }): number[] {
  return ranges.flatMap(([first, last]) => linesFrom(first, last));
}

export function firstLineOf({ ranges }: { ranges: LineRange[] }): number {
  return ranges[0]?.[0] ?? 1;
}
