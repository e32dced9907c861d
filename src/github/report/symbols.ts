import type { ResultSymbol } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { inertName, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";
import { renderCallers, renderDependencies, renderTests } from "./relations.ts";

/** The symbols that have something to say, riskiest first: removed but still used, then the most used. */
export function linkedSymbols(symbols: ResultSymbol[]): ResultSymbol[] {
  const dangling = ({ status, callers }: ResultSymbol) => Number(status === "removed" && callers.total > 0);
  return symbols
    .filter(({ callers, dependencies, tests }) => callers.total + dependencies.total + tests.total > 0)
    .sort((a, b) => dangling(b) - dangling(a) || b.callers.total - a.callers.total);
}

export function renderSymbol(symbol: ResultSymbol, commits: Commits): string {
  const { name, path, line, status, kind, unsearched } = symbol;
  const usedBy = status === "removed" ? "Still used by" : kind === "function" ? "Called by" : "Used by";
  return [
    `**[${inertName(name)}](${permalink(commits, symbol, line)})** ${status} in ${inertSpan(path)}`,
    ...renderCallers(usedBy, symbol.callers, commits),
    ...renderDependencies(symbol.dependencies, commits),
    ...renderTests(symbol.tests, commits),
    ...(unsearched > 0 ? [`- The name also occurs in ${plural(unsearched, "file")} not examined`] : []),
  ].join("\n");
}
