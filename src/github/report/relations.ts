import type { ResultSite, ResultSymbol } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { inertName, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

const LISTED_SITES = 10;
const CONFIDENT = 0.5;

type Relation = ResultSymbol["callers"];
/** Sites in one file that share a line of the list. */
type Group = [ResultSite, ...ResultSite[]];

/** Each caller has its own line, as these are what the change can break. */
export function renderCallers(label: string, callers: Relation, commits: Commits): string[] {
  const groups = groupSites(callers, ({ symbol }) => symbol);
  return renderList(label, callers, groups, (group) => `${nameOf(group[0])} in ${lineLinks(group, commits)}`);
}

export function renderDependencies(dependencies: Relation, commits: Commits): string[] {
  return renderList("Relies on", dependencies, groupSites(dependencies), (group) => {
    if (group.length === 1) return `${nameOf(group[0])} in ${lineLinks(group, commits)}`;
    const names = group.map((site) => `[${nameOf(site)}](${permalink(commits, site, site.line)})`);
    return `${names.join(", ")} in ${inertSpan(group[0].path)}`;
  });
}

/** Tests' names are whole sentences, so several in one file are only counted. */
export function renderTests(tests: Relation, commits: Commits): string[] {
  return renderList("Tested by", tests, groupSites(tests), (group) => {
    const count = new Set(group.map(({ symbol }) => symbol)).size;
    return `${count === 1 ? nameOf(group[0]) : plural(count, "test")} in ${lineLinks(group, commits)}`;
  });
}

function renderList(label: string, { total }: Relation, groups: Group[], describe: (group: Group) => string): string[] {
  if (groups.length === 0) return [];
  const entries = groups.map((group) => `${describe(group)}${isGuess(group[0]) ? " _(possible)_" : ""}`);
  const unlisted = total - groups.flat().length;
  const more = unlisted > 0 ? [`and ${unlisted} more`] : [];
  if (entries.length === 1) return [`- ${[label, ...entries, ...more].join(" ")}`];
  return [`- ${label}`, ...[...entries, ...more].map((entry) => `  - ${entry}`)];
}

function groupSites({ sites }: Relation, within?: (site: ResultSite) => string | null): Group[] {
  const groups = new Map<string, Group>();
  for (const site of sites.slice(0, LISTED_SITES)) {
    const key = JSON.stringify([site.path, within?.(site), isGuess(site)]);
    const group = groups.get(key);
    groups.set(key, group ? [...group, site] : [site]);
  }
  return [...groups.values()];
}

function lineLinks(group: Group, commits: Commits): string {
  const { path } = group[0];
  return [...new Set(group.map(({ line }) => line))]
    .sort((a, b) => a - b)
    .map(
      (line, index) => `[${inertSpan(index ? `${line}` : `${path}:${line}`)}](${permalink(commits, { path }, line)})`,
    )
    .join(", ");
}

function nameOf({ symbol }: ResultSite): string {
  return symbol ? inertName(symbol) : "code";
}

function isGuess({ confidence }: ResultSite): boolean {
  return confidence < CONFIDENT;
}
