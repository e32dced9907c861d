import { type Call, headName } from "../syntax/facts.ts";
import type { CodeSymbol } from "./symbols.ts";

/** A function's parameters, without the one that receives its object. */
export function parametersOf({ file, body, reach }: CodeSymbol): CodeSymbol[] {
  const all = body === undefined ? [] : file.symbolsIn(body).filter(({ kind }) => kind === "parameter");
  return reach === "member" && all[0]?.isReceiver ? all.slice(1) : all;
}

/** Tells overloads apart. */
export function parameterTypes(symbol: CodeSymbol): string {
  return parametersOf(symbol)
    .map(({ value }) => headName(value))
    .join();
}

export function acceptsCount(symbol: CodeSymbol, { positional, keywords }: Call): boolean {
  const parameters = parametersOf(symbol);
  const given = positional.length + keywords.length;
  const required = parameters.filter(({ optional, rest }) => !optional && !rest).length;
  return given >= required && (given <= parameters.length || parameters.some(({ rest }) => rest));
}
