import { type Definition, headName, type Term } from "../syntax/facts.ts";
import type { SourceFile } from "./source-file.ts";

/** A definition in its file. There is one object for each, so symbols compare by identity. */
export interface CodeSymbol extends Definition {
  file: SourceFile;
  /** The standalone definition that it is written in. */
  parent?: CodeSymbol;
}

/** `Class.method`. A test's title stands alone: it is a sentence, and so are those round it. */
export function qualifiedName(symbol: CodeSymbol): string {
  const { name, kind, parent } = symbol;
  const owner = parent?.body === symbol.scope ? "" : headName(ownerOf(symbol));
  if (owner) return `${owner}.${name}`;
  return parent && kind !== "test" && parent.kind !== "test" ? `${qualifiedName(parent)}.${name}` : name;
}

/** The symbol, then each definition round it. */
export function lineage(symbol: CodeSymbol | undefined): CodeSymbol[] {
  const chain: CodeSymbol[] = [];
  for (let next = symbol; next; next = next.parent) chain.push(next);
  return chain;
}

/** Parameters and locals mean nothing outside their function. */
export function isLocal({ kind }: CodeSymbol): boolean {
  return kind === "local" || kind === "parameter";
}

export function isType({ kind }: CodeSymbol): boolean {
  return kind === "class" || kind === "type";
}

export function isConstructor({ name, reach, file }: CodeSymbol): boolean {
  return reach === "member" && name === file.language?.constructorName;
}

/** Signatures of one function, and a type and a value of one name, are one thing to a reader. */
export function entityKey({ file, scope, name, line, reach, kind }: CodeSymbol): string {
  const isApart =
    (kind === "function" && file.language?.overloads) || (reach === "member" && scope === 0) || kind === "local";
  return `${file.side} ${scope} ${isApart ? line : 0} ${name} ${file.path}`;
}

/** The type that a member belongs to, when it is written outside that type. */
export function ownerOf({ file, scope, body, kind, reach }: CodeSymbol): Term | undefined {
  if (reach !== "member") return undefined;
  return (kind === "function" && body !== undefined ? file.scope(body).owner : undefined) ?? file.scope(scope).owner;
}
