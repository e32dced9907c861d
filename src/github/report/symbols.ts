import { plural } from "../../render/markup.ts";
import type { ResultSite, ResultSymbol } from "../../render/result.ts";
import { inertName, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

const LISTED_SITES = 10;
const CONFIDENT = 0.5;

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
    ...renderRelation(usedBy, symbol.callers, commits),
    ...renderRelation("Relies on", symbol.dependencies, commits),
    ...renderRelation("Tested by", symbol.tests, commits),
    ...(unsearched > 0 ? [`- The name also occurs in ${plural(unsearched, "file")} not examined`] : []),
  ].join("\n");
}

function renderRelation(label: string, { total, sites }: ResultSymbol["callers"], commits: Commits): string[] {
  const listed = sites.slice(0, LISTED_SITES);
  if (listed.length === 0) return [];
  const entries = groupByDefinition(listed).map((group) => renderSites(group, commits));
  const more = total > listed.length ? [`and ${total - listed.length} more`] : [];
  if (entries.length === 1) return [`- ${[label, ...entries, ...more].join(" ")}`];
  return [`- ${label}`, ...[...entries, ...more].map((entry) => `  - ${entry}`)];
}

type SiteGroup = ResultSite & { lines: number[] };

function groupByDefinition(sites: ResultSite[]): SiteGroup[] {
  const groups = new Map<string, SiteGroup>();
  for (const site of sites) {
    const key = JSON.stringify([site.path, site.symbol, site.confidence < CONFIDENT]);
    groups.set(key, { ...site, lines: [...(groups.get(key)?.lines ?? []), site.line] });
  }
  return [...groups.values()];
}

function renderSites({ path, symbol, confidence, lines }: SiteGroup, commits: Commits): string {
  const links = [...new Set(lines)]
    .sort((a, b) => a - b)
    .map(
      (line, index) => `[${inertSpan(index ? `${line}` : `${path}:${line}`)}](${permalink(commits, { path }, line)})`,
    );
  return `${symbol ? inertName(symbol) : "code"} in ${links.join(", ")}${confidence < CONFIDENT ? " _(possible)_" : ""}`;
}
