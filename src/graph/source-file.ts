import { groupBy } from "../collections.ts";
import { isTestPath } from "../languages/conventions.ts";
import type { Language } from "../languages/language.ts";
import type { Definition, Facts, Reference, Scope } from "../syntax/facts.ts";
import { cutIntoFragments, type Fragment, linesOf, ownersByLine } from "./fragments.ts";
import { type CodeSymbol, lineage } from "./symbols.ts";

export type Side = "head" | "base";

/** One version of one file, with its facts arranged for look-up. A file that was not parsed has none. */
export class SourceFile {
  readonly symbols: CodeSymbol[];
  private readonly hasTestPath: boolean;
  private readonly owners: (CodeSymbol | undefined)[];
  private readonly symbolsByName: Map<string, CodeSymbol[]>;
  private symbolsByScope?: Map<number, CodeSymbol[]>;
  private referencesByName?: Map<string, Reference[]>;
  private referencesByLine?: Map<number, Reference[]>;
  private cut?: { all: Fragment[]; byLine: Fragment[] };

  constructor(
    readonly path: string,
    readonly side: Side,
    readonly lines: readonly string[],
    readonly facts: Facts,
    readonly language?: Language,
  ) {
    this.hasTestPath = isTestPath(path);
    this.symbols = facts.definitions.map((definition) => ({ ...definition, file: this, parent: undefined }));
    this.owners = ownersByLine(this.symbols, lines.length);
    this.symbolsByName = groupBy(this.symbols, ({ name }) => name);
  }

  line(number: number): string {
    return this.lines[number - 1] ?? "";
  }

  scope(index: number): Scope {
    return this.facts.scopes[index] as Scope;
  }

  isTestAt(line: number): boolean {
    return this.hasTestPath || lineage(this.symbolAt(line)).some(({ kind }) => kind === "test");
  }

  symbolAt(line: number): CodeSymbol | undefined {
    return this.owners[line];
  }

  symbolsNamed(name: string): CodeSymbol[] {
    return this.symbolsByName.get(name) ?? [];
  }

  declared(scope: number, name: string, reach: Definition["reach"]): CodeSymbol[] {
    return this.symbolsNamed(name).filter((symbol) => symbol.scope === scope && symbol.reach === reach);
  }

  symbolsIn(scope: number): CodeSymbol[] {
    this.symbolsByScope ??= groupBy(this.symbols, (symbol) => symbol.scope);
    return this.symbolsByScope.get(scope) ?? [];
  }

  /** The definition whose body is this scope. */
  opener(scope: number): CodeSymbol | undefined {
    return this.symbolsIn(this.scope(scope).parent).find(({ body }) => body === scope);
  }

  referencesTo(name: string): Reference[] {
    this.referencesByName ??= groupBy(this.facts.references, (reference) => reference.name);
    return this.referencesByName.get(name) ?? [];
  }

  referencesOn(line: number): Reference[] {
    this.referencesByLine ??= groupBy(this.facts.references, (reference) => reference.line);
    return this.referencesByLine.get(line) ?? [];
  }

  get fragments(): Fragment[] {
    return this.fragmentTable().all;
  }

  /** Undefined for a blank line between fragments. */
  fragmentAt(line: number): Fragment | undefined {
    return this.fragmentTable().byLine[line];
  }

  private fragmentTable() {
    if (this.cut) return this.cut;
    this.cut = { all: cutIntoFragments(this), byLine: new Array<Fragment>(this.lines.length + 1) };
    for (const fragment of this.cut.all) for (const line of linesOf(fragment)) this.cut.byLine[line] = fragment;
    return this.cut;
  }
}
