// The names under which other files can use a definition.

import { moduleNameOf } from "../languages/registry.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Resolver } from "./resolver.ts";

/** Importers of a default export choose their own name for it, but must spell its module's. */
export function wordFor(name: string, exporter: SourceFile): string {
  return name === "default" ? moduleNameOf(exporter.path) : name;
}

interface Renamed {
  names: string[];
  /** Set when constructors are sought. */
  constructorName?: string;
  isSought(symbol: CodeSymbol): boolean;
}

/**
 * The names of imports and exports that rename what is sought, and of subclasses that inherit it as their constructor.
 * `offered` are those by which other files can use it.
 */
export function renamingsIn(
  workspace: Workspace,
  { evaluator: { lookup } }: Resolver,
  file: SourceFile,
  { names, constructorName, isSought }: Renamed,
): { own: string[]; offered: string[] } {
  // An import inside a function may rename it, and is found only once that function is parsed.
  for (const name of names) file.referencesTo(name);
  const others = file.symbols.filter((other) => {
    const { kind, name, value, body } = other;
    if ((kind !== "class" && kind !== "alias") || names.includes(name)) return false;
    if (kind === "class" && body !== undefined && constructorName && !file.language?.overloads) {
      return lookup.members({ is: "scope", file, scope: body }, constructorName).some(isSought);
    }
    const renamed = value?.is === "name" || value?.is === "member" ? value.name : "default";
    return kind === "alias" && names.includes(renamed) && lookup.follow([other]).some(isSought);
  });
  const exported = others.filter(({ reach, kind }) => reach === "export" || kind === "class");
  return {
    own: others.map(({ name }) => name),
    offered: [...exported.map(({ name }) => name), ...others.flatMap((other) => workspace.autoImportNames(other))],
  };
}

/** A function inside another is private, unless an object hands it out under the same name. */
export function isVisibleOutside({ file, name, scope, reach }: CodeSymbol): boolean {
  const isOuter = scope === 0 || reach !== "lexical" || file.scope(scope).kind === "namespace";
  return isOuter || file.symbolsNamed(name).some((other) => other.reach === "member");
}
