// Reads a function's signature as text, for the many functions of which no tree is kept.

import { lexemesOf, listAfter } from "../text/lexemes.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol } from "./source-file.ts";
import { parametersOf } from "./symbols.ts";

const VISIBILITY = /^(public|protected|private|fileprivate|internal|export|pub|crate|super)$/;

export interface Signature {
  /** `type` is all that is written round the name, apart from the default. */
  parameters: { type: string; isOptional: boolean }[];
  /** What is declared after the parameters. */
  result: string;
}

export function readSignature(symbol: CodeSymbol): Signature {
  const { items = [], after = [] } = listAfter(symbol.name, headingOf(symbol)) ?? {};
  const parameters = parametersOf(symbol).map(({ name, optional, rest }, index, all) => {
    // A receiver is an item too, so count from the end.
    const item = items.length >= all.length ? items.at(index - all.length) : items.find((one) => one.includes(name));
    const type = upTo(item ?? [], /^=$/).filter((lexeme) => lexeme !== name);
    return { type: type.join(" "), isOptional: Boolean(optional || rest) };
  });
  return { parameters, result: upTo(after, /^(\{|=>|=|;)$/).join(" ") };
}

/** Whether the text and the parser agree on the parameters. A macro, a directive or syntax that is new to us parts them. */
export function isReadWhole(symbol: CodeSymbol): boolean {
  const { file, body = -1, line, signatureEnd } = symbol;
  const heading = headingOf(symbol);
  // A constructor is written with its type's name.
  const name = heading.includes(symbol.name) ? symbol.name : (symbol.parent?.name ?? "");
  const written = listAfter(name, heading)?.items.filter(
    (item) => !/^(\*|\/|void|&.*)$/.test(item.join("")) || item.includes("self"),
  );
  const parsed = file.symbolsIn(body).filter(({ kind }) => kind === "parameter");
  const hasDirective = linesFrom(line, signatureEnd).some((at) => /^\s*#\s*(if|else)/.test(file.line(at)));
  return !hasDirective && (written === undefined || written.length === parsed.length);
}

export function visibilityOf(symbol: CodeSymbol): string {
  const heading = headingOf(symbol);
  const modifiers = heading.slice(0, Math.max(0, heading.indexOf(symbol.name)));
  return modifiers.filter((word) => VISIBILITY.test(word)).join(" ");
}

export function isVisibility(lexeme: string): boolean {
  return VISIBILITY.test(lexeme);
}

function headingOf({ file, line, signatureEnd }: CodeSymbol): string[] {
  return lexemesOf(linesFrom(line, signatureEnd).map((at) => file.codeOn(at)));
}

function upTo(lexemes: string[], mark: RegExp): string[] {
  const at = lexemes.findIndex((lexeme) => mark.test(lexeme));
  return at < 0 ? lexemes : lexemes.slice(0, at);
}
