// The report's entry for each changed symbol: its callers, what it relies on, and its tests.

import { groupBy } from "../../collections.ts";
import type { ResultSite, ResultSymbol } from "../../report/result.ts";
import { ascending } from "../../text/lines.ts";
import { inertName, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

/** The symbols that have something to say, riskiest first: removed but still used, then the most used. */
export function linkedSymbols(symbols: ResultSymbol[]): ResultSymbol[] {
  const dangling = ({ status, callers }: ResultSymbol) => Number(status === "removed" && callers.total > 0);
  return symbols
    .filter(({ callers, dependencies, tests }) => callers.total + dependencies.total + tests.total > 0)
    .sort((a, b) => dangling(b) - dangling(a) || b.callers.total - a.callers.total);
}

export function renderSymbol(symbol: ResultSymbol, commits: Commits): string {
  const { name, path, line, status, unsearched } = symbol;
  const usedBy = status === "removed" ? "Still used by" : "Used by";
  return [
    `**[${inertName(name)}](${permalink(commits, symbol, line)})** ${status} in ${inertSpan(path)}`,
    ...renderCallers(usedBy, symbol.callers, commits),
    ...renderDependencies(symbol.dependencies, commits),
    ...renderTests(symbol.tests, commits),
    ...(unsearched > 0 ? ["- Other files may use it, and were not examined"] : []),
  ].join("\n");
}

const LISTED_SITES = 10;

type Sites = ResultSymbol["callers"];
/** Sites in one file that share a line of the list. */
type Group = [ResultSite, ...ResultSite[]];

/** Each caller has its own line, as these are what the change can break. */
function renderCallers(label: string, callers: Sites, commits: Commits): string[] {
  const groups = groupSites(callers, ({ symbol }) => symbol);
  return renderList(label, callers, groups, (group) => `${nameOf(group[0])} in ${lineLinks(group, commits)}`);
}

function renderDependencies(dependencies: Sites, commits: Commits): string[] {
  return renderList("Relies on", dependencies, groupSites(dependencies), (group) => {
    if (group.length === 1) return `${nameOf(group[0])} in ${lineLinks(group, commits)}`;
    const names = group.map((site) => `[${nameOf(site)}](${permalink(commits, site, site.line)})`);
    return `${names.join(", ")} in ${inertSpan(group[0].path)}`;
  });
}

/** Tests' names are whole sentences, so several in one file go unnamed. */
function renderTests(tests: Sites, commits: Commits): string[] {
  return renderList("In tests:", tests, groupSites(tests), (group) => {
    const count = new Set(group.map(({ symbol }) => symbol)).size;
    return `${count === 1 ? `${nameOf(group[0])} in ` : ""}${lineLinks(group, commits)}`;
  });
}

function renderList(label: string, { total }: Sites, groups: Group[], describe: (group: Group) => string): string[] {
  if (groups.length === 0) return [];
  const entries = groups.map((group) => `${describe(group)}${isGuess(group[0]) ? " _(possible)_" : ""}`);
  const unlisted = total - groups.flat().length;
  const more = unlisted > 0 ? [`and perhaps ${unlisted} more`] : [];
  if (entries.length === 1) return [`- ${[label, ...entries, ...more].join(" ")}`];
  return [`- ${label}`, ...[...entries, ...more].map((entry) => `  - ${entry}`)];
}

function groupSites({ sites }: Sites, within?: (site: ResultSite) => string | null): Group[] {
  const keyOf = (site: ResultSite) => JSON.stringify([site.path, within?.(site), isGuess(site)]);
  return [...groupBy(sites.slice(0, LISTED_SITES), keyOf).values()] as Group[];
}

function lineLinks(group: Group, commits: Commits): string {
  const { path } = group[0];
  return ascending(group.map(({ line }) => line))
    .map(
      (line, index) => `[${inertSpan(index ? `${line}` : `${path}:${line}`)}](${permalink(commits, { path }, line)})`,
    )
    .join(", ");
}

function nameOf({ symbol }: ResultSite): string {
  return symbol ? inertName(symbol) : "code";
}

function isGuess({ confidence }: ResultSite): boolean {
  return confidence < 1;
}
