// The definitions and uses of a name as a person writes it: a symbol, or one of a family such as routes or columns.

import { firstOfEachKey, groupBy, unique } from "../collections.ts";
import { routes } from "../names/families/routes.ts";
import { FAMILIES } from "../names/families.ts";
import { type Family, labelOf, type Site } from "../names/family.ts";
import { NameSearch } from "../names/name-search.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { Resolver } from "../resolve/resolver.ts";
import { UserSearch } from "../resolve/users.ts";
import { findSymbols, MAX_FILES as MAX_DEFINING_FILES } from "../workspace/find-symbols.ts";
import { entityKey, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Spot } from "./visible-tree.ts";

const MAX_FILES = 60;

/** One thing that a name means. */
export interface Meaning {
  /** As in "function Cart.total" or "route GET /cart". */
  title: string;
  definitions: Spot[];
  uses: (Spot & { isGuess: boolean; isImport?: boolean })[];
  /** Some files that mention it were not examined. */
  isPartial?: boolean;
}

export function symbolsMeant(workspace: Workspace, name: string, isWanted: (path: string) => boolean): Meaning[] {
  const resolver = new Resolver(workspace);
  const symbols = findSymbols(workspace, name, isWanted, true);
  const mayHaveNamesakes = unique(symbols.map(({ file }) => file)).length === MAX_DEFINING_FILES;
  const entities = [...groupBy(symbols, entityKey).values()];
  const searches = entities.flatMap((same) =>
    same.slice(0, 1).map((symbol) => ({ same, search: new UserSearch(workspace, resolver, symbol) })),
  );
  workspace.meter.spend("askedReferences", () => {
    for (let active = searches; active.length > 0; )
      active = active.filter(({ search }) => workspace.meter.canOpenMore && search.step(true));
  });
  return searches.map(({ same, search: { symbol, links, unsearched } }) => ({
    title: `${symbol.kind} ${qualifiedName(symbol)}`,
    definitions: same.map(({ file, line }) => ({ path: file.path, line })),
    uses: links.map(({ file, line, confidence, usage }) => ({
      path: file.path,
      line,
      isGuess: confidence < CONFIDENT,
      isImport: usage === "import",
    })),
    isPartial: unsearched > 0 || mayHaveNamesakes,
  }));
}

/** `word` is a part of the name that a file which holds it must spell. */
export function namesMeant(workspace: Workspace, name: string, word: string, isWanted: (path: string) => boolean) {
  const names = new NameSearch(workspace);
  const holders = workspace.text.filesWith(word).slice(0, MAX_FILES);
  return FAMILIES.filter((family) => family.chance.use > 0 && names.has(family)).flatMap((family) => {
    const declarations = declarationsNamed(names, family, name, holders).filter(({ path }) => isWanted(path));
    return Array.from(groupBy(declarations, labelOf), ([label, definitions]): Meaning => {
      const uses = definitions.flatMap((declaration) => names.usesOf(declaration));
      return {
        title: `${family.noun} ${label}`,
        definitions: firstOfEachKey(definitions, ({ path, line }) => `${line} ${path}`),
        uses: uses.map(({ site: { path, line }, confidence }) => ({ path, line, isGuess: confidence < CONFIDENT })),
        isPartial: names.isExhausted,
      };
    });
  });
}

/** Those that spell the name, and those that a use of that spelling means. */
function declarationsNamed(names: NameSearch, family: Family, name: string, holders: string[]): Site[] {
  const isNamed = (site: Site) => site.name === name || labelOf(site) === name;
  const declared = family.reach
    ? holders.flatMap((path) => names.sitesIn(path, family, "declaration"))
    : names.declarations(family);
  const uses = holders.flatMap((path) => names.sitesIn(path, family, "use")).filter(isNamed);
  // Each framework writes a route's parameters in its own way, so a route is sought as a request for it would be.
  const [, within, route] = (family === routes && /^(?:([A-Z]+) +)?(\/.*)/.exec(name)) || [];
  if (route) uses.push({ family, end: "use", name: route, within, detail: "request", path: "", line: 0, side: "head" });
  return unique([
    ...declared.filter(isNamed),
    ...uses.flatMap((use) => names.declarationsOf(use).map(({ site }) => site)),
  ]);
}
