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

/** Makes each symbol the owner of its lines, within the owners so far, and sets its `parent`. */
export function assignOwners(symbols: CodeSymbol[], owners: (CodeSymbol | undefined)[]): void {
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

/** A file's fragments. One keeps its identity when a definition is later found inside it. */
export class FragmentTable {
  private fragments: Fragment[] = [];
  private byLine?: Fragment[];

  constructor(private readonly file: SourceFile) {}

  all(): Fragment[] {
    this.byLine ??= this.cut();
    return this.fragments;
  }

  at(line: number): Fragment | undefined {
    this.byLine ??= this.cut();
    return this.byLine[line];
  }

  invalidate(): void {
    this.byLine = undefined;
  }

  private cut(): Fragment[] {
    const earlier = new Map(this.fragments.map((fragment) => [firstLineOf(fragment), fragment]));
    this.fragments = cutIntoFragments(this.file).map((fragment) => {
      const same = earlier.get(firstLineOf(fragment));
      return same && same.symbol === fragment.symbol ? Object.assign(same, fragment) : fragment;
    });
    const byLine = new Array<Fragment>(this.file.lines.length + 1);
    for (const fragment of this.fragments)
      for (const [first, last] of fragment.ranges) byLine.fill(fragment, first, last + 1);
    return byLine;
  }
}

function cutIntoFragments(file: SourceFile): Fragment[] {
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
