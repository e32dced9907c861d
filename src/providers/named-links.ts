// The other ends of the names that some code uses or declares: routes, templates, columns and the rest of `names/`.

import type { Change } from "../change/change.ts";
import { declaredIn, type EditedDeclaration } from "../change/changed-names.ts";
import { serves } from "../change/route-handlers.ts";
import { bestFirst, firstOfEachKey, groupBy } from "../collections.ts";
import { isTestPath, subjectOf } from "../files/classify.ts";
import { closeness } from "../languages/paths.ts";
import { FAMILIES } from "../names/families.ts";
import { labelOf, type Match, type Site } from "../names/family.ts";
import { linksFrom, NO_GUESSES } from "../resolve/links.ts";
import type { Place } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Provider, Relation } from "./relation.ts";

/** What is left of a family's chance for its first, second and third link. Later ones are dropped. */
const LATER = { uses: [1, 0.4, 0.1], tests: [1], ofFamily: [1, 0.9, 0.8, 0.6, 0.4, 0.3] };
/** Past this many, no one use says much of a declaration. */
const MANY_USES = 8;
const MAX_STRETCHES = 12;

interface NamedLink {
  kind: "declares-name" | "uses-name";
  from: { path: string; line: number };
  to: Match;
  declaration: Site;
  share: number;
}

export const namedLinks: Provider = (change, workspace) => {
  const { used, edited } = change.names;
  return relationsOfAll([...declarationsUsed(used, change), ...usesOf(edited, change)], change, workspace);
};

/** For a task or a symbol: the same for the names that these stretches of code use, declare or serve. */
export function namedLinksOf(stretches: Relation[], change: Change, workspace: Workspace): Relation[] {
  const { names, resolver } = change;
  const families = FAMILIES.filter((family) => names.search.has(family));
  const linksOf = ({ to: { file, line }, lastLine = line, relevance = 1 }: Relation) => {
    const { path } = file;
    const isWithin = (site: Site) => site.path === path && line <= site.line && site.line <= lastLine;
    const used = families.flatMap((family) => names.search.sitesIn(path, family, "use")).filter(isWithin);
    const declared = families
      .flatMap((family) => declaredIn(names.search, family, [path], "head"))
      .filter((site) => isWithin(site) || serves(file.symbolAt(lastLine), site, workspace, resolver))
      .map((site) => ({ site, cause: { path, line } }));
    const links = [...declarationsUsed(used, change), ...usesOf(declared, change)];
    return links.map((link) => ({ ...link, share: link.share * relevance }));
  };
  const links = workspace.meter.spend("namedLinks", () => stretches.slice(0, MAX_STRETCHES).flatMap(linksOf));
  return relationsOfAll(links, change, workspace);
}

function relationsOfAll(links: NamedLink[], change: Change, workspace: Workspace): Relation[] {
  const all = firstOfEachKey(
    bestFirst(links, worthOf),
    // One place in a file shows how it uses what an edit changes.
    ({ kind, from, to: { site } }) => `${kind === "uses-name" ? `${from.line} ${from.path}` : site.line} ${site.path}`,
  );
  const kept = [...groupBy(all, ({ declaration }) => declaration.family).values()].flatMap((own) =>
    own
      .slice(0, LATER.ofFamily.length)
      .map((link, rank) => ({ ...link, share: link.share * (LATER.ofFamily[rank] ?? 0) })),
  );
  return workspace.meter.spend("namedLinks", () => kept.flatMap((link) => relationsOf(link, change, workspace)));
}

function worthOf({ kind, declaration, to, share }: NamedLink): number {
  return declaration.family.chance[kind === "uses-name" ? "use" : "declaration"] * to.confidence * share;
}

function declarationsUsed(used: Site[], { names: { search }, edits }: Change): NamedLink[] {
  return used.flatMap((use): NamedLink | [] => {
    const matches = search.declarationsOf(use);
    const [to] = matches;
    // The diff already shows one that it edits, and what a test names is mostly scaffolding.
    const isShown = matches.some(({ site }) =>
      site.lastLine === Infinity ? edits.fileAt(site.path) : edits.fileAt(site.path)?.added.has(site.line),
    );
    const isObvious = to && use.family.isObvious?.(use, to.site, search);
    if (!to || isShown || isObvious || use.isMinor || use.isHistory || (isTestPath(use.path) && !edits.isOfTestsAlone))
      return [];
    const rivals = new Set(matches.filter(({ site }) => !site.isHistory).map(({ site }) => site.path)).size;
    return { kind: "declares-name", from: use, to, declaration: to.site, share: 1 / Math.max(1, rivals) };
  });
}

function usesOf(
  declared: Pick<EditedDeclaration, "site" | "cause">[],
  { names: { search }, edits }: Change,
): NamedLink[] {
  return declared.flatMap(({ site: declaration, cause: from }) => {
    if (declaration.family.chance.use === 0) return [];
    const isOutside = ({ site }: Match) =>
      !edits.fileAt(site.path)?.added.has(site.line) && !site.isHistory && !site.isMinor;
    const merit = ({ site, confidence }: Match) =>
      confidence + closeness(site.path, from.path) / 10 + Number(subjectOf(site.path) === subjectOf(from.path)) / 10;
    const uses = firstOfEachKey(
      bestFirst(search.usesOf(declaration).filter(isOutside), merit),
      ({ site }) => site.path,
    );
    const linked = (matches: Match[], shares: number[]) =>
      matches.slice(0, shares.length).map(
        (to, rank): NamedLink => ({
          kind: "uses-name",
          from,
          to,
          declaration,
          share: (shares[rank] ?? 0) * Math.min(1, MANY_USES / matches.length),
        }),
      );
    // Where a route is written apart from its handler, or a column in both a model and a migration, that is an end too.
    const isApart = declaration.path !== from.path;
    const twin = declaration.isHistory
      ? search.declarationsOf({ ...declaration, end: "use" }).find(({ site }) => !site.isHistory)
      : undefined;
    const own = [isApart ? { site: declaration, confidence: 1 } : twin].flatMap((to) =>
      to && isOutside(to)
        ? { kind: "declares-name" as const, from, to, declaration: to.site, share: isApart ? 0.25 : 0.7 }
        : [],
    );
    return [
      ...own,
      ...linked(
        uses.filter(({ site }) => !isTestPath(site.path)),
        LATER.uses,
      ),
      ...linked(
        uses.filter(({ site }) => isTestPath(site.path)),
        LATER.tests,
      ),
    ];
  });
}

function relationsOf(link: NamedLink, { focus, resolver }: Change, workspace: Workspace): Relation[] {
  const {
    kind,
    declaration,
    to: { site, confidence },
  } = link;
  const placeOf = ({ path, line }: NamedLink["from"]): Place | undefined => {
    const file = workspace.openRegardless(path);
    return file && { file, line };
  };
  const [from, to] = [placeOf(link.from), placeOf(site)];
  if (!from || !to) return [];
  const { family, handler, lastLine } = declaration;
  const relevance = (worthOf(link) / confidence) * focus.factor(to);
  const relation: Relation = {
    kind,
    from,
    to,
    confidence: Math.min(1, confidence),
    relevance,
    family,
    name: labelOf(declaration),
  };
  if (kind === "uses-name") return [relation];
  // Whoever requests a route wants its handler more than its line in a table.
  const isRequested = handler && "end" in link.from;
  const target =
    isRequested &&
    linksFrom(resolver, to.file, [to.line], NO_GUESSES).find((use) => use.target.name === handler.name)?.target;
  return [
    { ...relation, lastLine },
    ...(target ? [{ ...relation, kind: "handles-name" as const, to: target, symbol: target }] : []),
  ];
}
