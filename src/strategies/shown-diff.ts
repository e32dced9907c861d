import type { EditSet } from "../change/edit-set.ts";
import { groupBy } from "../collections.ts";
import type { Offer } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { type CodeSymbol, lineage } from "../workspace/symbols.ts";

/** The part of the diff that made it into the core. */
export class ShownDiff {
  private readonly lines = new Map<SourceFile | undefined, Set<number>>();
  private readonly symbols = new Set<CodeSymbol | undefined>();
  private holders?: Set<CodeSymbol | undefined>;

  constructor(
    core: Slice[],
    private readonly edits: EditSet,
  ) {
    for (const [{ head, base }, own] of groupBy(core, ({ file }) => file)) {
      this.lines.set(head, new Set(own.flatMap(({ added }) => added)));
      this.lines.set(base, new Set(own.flatMap(({ removed }) => removed)));
      for (const { at, added } of own) for (const line of [at, ...added]) this.symbols.add(head?.symbolAt(line));
    }
    this.symbols.delete(undefined);
  }

  has(file: SourceFile, line: number): boolean {
    return this.lines.get(file)?.has(line) ?? false;
  }

  /** Whether a shown edit lies in this definition. */
  holds(symbol: CodeSymbol | undefined): boolean {
    this.holders ??= new Set([...this.symbols].flatMap((shown) => lineage(shown)));
    return this.holders.has(symbol);
  }

  /** Lines of a definition whose diff is shown join that diff. No view may pass off a dropped edit as unchanged. */
  beside(offer: Offer): Offer {
    const { file, symbol, role } = offer;
    if (!this.edits.fileOf(file)) return offer;
    const isDropped = (line: number) => this.edits.touches(file, line) && !this.has(file, line);
    const extracts = offer.extracts.map(({ lines, strength }) => ({
      lines: lines.filter((line) => !isDropped(line)),
      strength,
    }));
    return { ...offer, role: this.symbols.has(symbol) ? "changed" : role, extracts };
  }
}
