// Finds a file's symbols by their qualified name. Thousands may share a plain one, as parameters called `x` do.

import { ensure } from "../collections.ts";
import type { CodeSymbol, SourceFile } from "./source-file.ts";
import { qualifiedName } from "./symbols.ts";

const keyOf = (symbol: CodeSymbol) => `${symbol.reach} ${qualifiedName(symbol)}`;

export class Namesakes {
  private readonly known = new Map<CodeSymbol[], { count: number; byName: Map<string, CodeSymbol[]> }>();

  /** Those in `file` with the qualified name and the reach of `symbol`. */
  of(symbol: CodeSymbol, file: SourceFile): CodeSymbol[] {
    const named = file.symbolsNamed(symbol.name);
    if (named.length === 0) return [];
    const index = ensure(this.known, named, () => ({ count: 0, byName: new Map<string, CodeSymbol[]>() }));
    // The list grows as bodies are parsed.
    for (const other of named.slice(index.count)) ensure(index.byName, keyOf(other), () => []).push(other);
    index.count = named.length;
    return index.byName.get(keyOf(symbol)) ?? [];
  }
}
