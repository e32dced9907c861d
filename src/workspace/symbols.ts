// Questions about one definition: its full name, its owner and its parameters.

import { parentLine } from "../syntax/blocks.ts";
import { headName, type Term } from "../syntax/facts.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, SourceFile } from "./source-file.ts";
import { lineage } from "./source-file.ts";

/** `Class.method`. A test is named by its own title, without those of its groups. */
export function qualifiedName(symbol: CodeSymbol): string {
  const { name, kind, parent } = symbol;
  const owner = parent?.body === symbol.scope ? "" : headName(ownerOf(symbol));
  if (owner) return `${owner}.${name}`;
  return parent && kind !== "test" && parent.kind !== "test" ? `${qualifiedName(parent)}.${name}` : name;
}

/** The `Class` of `Class.method`. */
export function ownerName(symbol: CodeSymbol): string | undefined {
  return qualifiedName(symbol).split(".").at(-2);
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

/** What its users name: for a constructor, the class. */
export function subjectFor(symbol: CodeSymbol): CodeSymbol {
  return (isConstructor(symbol) && symbol.parent) || symbol;
}

/** Equal for definitions that a reader takes as one: the signatures of a function, or a type and a value of one name. */
export function entityKey({ file, scope, name, line, reach, kind }: CodeSymbol): string {
  const isApart =
    (kind === "function" && file.language?.overloads) || (reach === "member" && scope === 0) || kind === "local";
  return `${file.side} ${scope} ${isApart ? line : 0} ${name} ${file.path}`;
}

/** Equal for one scope in any workspace. */
export function scopeKey({ file, scope }: Pick<CodeSymbol, "file" | "scope">): string {
  return `${file.side} ${scope} ${file.path}`;
}

/** The type that a member belongs to, when it is written outside that type. */
export function ownerOf({ file, scope, body, kind, reach }: CodeSymbol): Term | undefined {
  if (reach !== "member") return undefined;
  return (kind === "function" && body !== undefined ? file.scope(body).owner : undefined) ?? file.scope(scope).owner;
}

/** A function's parameters, without the one that receives its object. */
export function parametersOf({ file, body, reach }: CodeSymbol): CodeSymbol[] {
  const all = body === undefined ? [] : file.symbolsIn(body).filter(({ kind }) => kind === "parameter");
  // TypeScript lets any function declare its `this`.
  return all[0]?.isReceiver && (reach === "member" || all[0].name === "this") ? all.slice(1) : all;
}

/** Tells overloads apart. */
export function parameterTypes(symbol: CodeSymbol): string {
  return parametersOf(symbol)
    .map(({ value }) => headName(value))
    .join();
}

const MAX_SIGNATURE_LINES = 8;

/** A definition's signature and the start of its documentation. */
export function signatureOf({ line, signatureEnd, doc }: CodeSymbol): number[] {
  // A long list of parameters is cut to its first line: half of one reads as if it were whole.
  const last = signatureEnd - line < MAX_SIGNATURE_LINES ? signatureEnd : line;
  return [...(doc === undefined ? [] : [doc]), ...linesFrom(line, last)];
}

/** What says where a line stands: the first line of the definition round it or, in plain text, the line that it is indented under. */
export function headingLinesOf(file: SourceFile, line: number): number[] {
  const symbol = file.symbolAt(line);
  if (symbol) return [symbol.line, holderOf(symbol)?.line ?? symbol.line];
  const above = parentLine(file.lines, line);
  return above === undefined ? [] : [above];
}

/** The definition under which a symbol is shown. A field is shown under its type, or under the method that assigns it. */
export function holderOf(symbol: CodeSymbol | undefined): CodeSymbol | undefined {
  return lineage(symbol).find(({ kind, standalone }) => standalone && kind !== "field");
}
