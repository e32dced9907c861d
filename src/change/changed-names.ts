// What the change does to names that no compiler links: which it uses anew, whose declaration it edits, and which it ends.

import { firstOfEachKey, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { literalsOn, wordsOf } from "../files/keys.ts";
import { FAMILIES } from "../names/families.ts";
import { CODE, type End, type Family, type Site } from "../names/family.ts";
import { NameSearch } from "../names/name-search.ts";
import { isMigration } from "../repo/file-kinds.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { codeLinesOf, type EditedFile, type EditSet } from "./edit-set.ts";
import { lostPathsIn } from "./lost-paths.ts";
import { editOfHandler } from "./route-handlers.ts";

const MAX_FILES = 60;
const MAX_SITES = { uses: 150, declarations: 30 };

export interface ChangedNames {
  search: NameSearch;
  /** On added lines, and not on the lines that those replace. */
  used: Site[];
  /** Declarations in head that are new, or edited within, or whose handler is. */
  edited: EditedDeclaration[];
  /** Base's declarations that head lacks, and added lines that say a name is gone. */
  ended: Site[];
}

export interface EditedDeclaration {
  site: Site;
  isNew: boolean;
  earlier?: Site;
  /** The changed line that makes it so. */
  cause: { path: string; line: number };
}

export function changedNames(workspace: Workspace, resolver: Resolver, edits: EditSet): ChangedNames {
  const search = new NameSearch(workspace);
  const files = edits.files
    .filter(({ change, substance }) => !change.generated && substance.length > 0)
    .slice(0, MAX_FILES);
  const lost = lostPathsIn(workspace);
  const paths = unique([...files.map(({ change }) => change.path), ...lost.keys()]);
  const families = FAMILIES.filter(
    (family) => family.readers.some(({ files: read }) => paths.some((path) => read.test(path))) && search.has(family),
  );
  const squeezed = ({ path, side, line, lastLine = line }: Site) =>
    search.text(path, side).between(line, lastLine).replace(/\s+/g, "");
  const all = families.map((family) => {
    const before = declaredIn(search, family, paths, "base");
    const after = declaredIn(search, family, paths, "head");
    const [had, has] = [new Map(before.map((site) => [identityOf(site), site])), new Set(after.map(identityOf))];
    const edited = after.flatMap((site): EditedDeclaration | [] => {
      const earlier = had.get(identityOf(site));
      const isRealigned = earlier && edits.fileAt(site.path) && squeezed(earlier) === squeezed(site);
      const cause =
        (isRealigned ? undefined : editWithin(site, edits)) ?? editOfHandler(site, workspace, resolver, edits);
      return cause && (family.matters?.(site, earlier) ?? true) ? { site, isNew: !earlier, earlier, cause } : [];
    });
    // A file may move to where its declarations are not looked for. Only a template or a route is named by its path.
    const isOnlyMoved = ({ path, line, lastLine }: Site) =>
      !family.complete &&
      lastLine !== Infinity &&
      lost.get(path) &&
      !edits.fileAt(lost.get(path) ?? "")?.removed.has(line);
    const isEnded = (site: Site) =>
      !has.has(identityOf(site)) && !site.isHistory && !isOnlyMoved(site) && !isRestated(search, site, files);
    const removals = files.flatMap((file) => addedSites(search, family, file, "removal"));
    const fresh = after.filter((site) => !had.has(identityOf(site)));
    const ended = firstOfEachKey([...before.filter(isEnded), ...removals], identityOf).slice(0, MAX_SITES.declarations);
    const using = family.chance.declaration > 0 ? files : [];
    return {
      used: using.flatMap((file) => addedSites(search, family, file, "use")).slice(0, MAX_SITES.uses),
      edited: edited.slice(0, MAX_SITES.declarations),
      ended: ended.map((gone) => ({ ...gone, successor: successorOf(gone, ended, fresh, search, edits) })),
    };
  });
  return {
    search,
    used: all.flatMap(({ used }) => used),
    edited: all.flatMap(({ edited }) => edited),
    ended: all.flatMap(({ ended }) => ended),
  };
}

/** The one new declaration that the same hunk writes for the same owner, in the same words apart from the name. */
function successorOf(gone: Site, ended: Site[], fresh: Site[], search: NameSearch, edits: EditSet): Site | undefined {
  const edit = edits.fileAt(gone.path)?.substance.find(({ removed }) => removed.includes(gone.line));
  const restOf = (site: Site, other: Site) =>
    String(wordsOf(wholeOf(site, search)).filter((word) => !wordsOf(`${site.name} ${other.name}`).includes(word)));
  const alikeAmong = (sites: Site[], lines: number[], site: Site) =>
    sites.filter(
      (other) =>
        other.path === site.path &&
        other.within === site.within &&
        lines.includes(other.line) &&
        restOf(other, site) === restOf(site, other),
    );
  const [now, ...others] = edit && gone.family.respell ? alikeAmong(fresh, edit.added, gone) : [];
  return now && others.length === 0 && alikeAmong(ended, edit?.removed ?? [], now).length === 1 ? now : undefined;
}

/** A declaration with its body. In config, that is all that stands under its key. */
function wholeOf({ path, side, line, lastLine }: Site, search: NameSearch): string {
  const text = search.text(path, side);
  return text.between(line, lastLine ?? (CODE.test(path) ? line : text.entryEnd(line)));
}

/** Whether `text`, on this line, holds a name that the change ends, and its family knows it for another owner's. */
export function isNamesake({ search, ended }: ChangedNames, text: string, path: string, line: number): boolean {
  return ended.some((gone) => {
    const { family, name, within } = gone;
    if (!family.respell || !text.includes(name)) return false;
    const on = (end: End) =>
      search.sitesIn(path, family, end).filter((site) => site.line === line && site.name === name);
    const hasOtherOwner = (site: Site) => Boolean(within && site.within) && site.within !== within;
    const isOthers = (use: Site) => {
      const [fit, rival] = [search.fit(gone, use), search.declarationsOf(use)[0]];
      return rival ? rival.confidence >= fit : fit === 0 && hasOtherOwner(use);
    };
    const uses = on("use");
    return on("declaration").some(hasOtherOwner) || (uses.length > 0 && uses.every(isOthers));
  });
}

/** A route depends on other files, for its prefix and its handler. Any other declaration changes only with its own. */
export function declaredIn(search: NameSearch, family: Family, paths: string[], side: Side): Site[] {
  return family.complete
    ? search.declarations(family, side)
    : paths
        .filter((path) => search.exists(path, side))
        .flatMap((path) => search.sitesIn(path, family, "declaration", side));
}

/** The change writes its quoted name again, in a form that no reader knows. It may well be declared there. */
function isRestated(search: NameSearch, { family, name, path, side, line }: Site, files: EditedFile[]): boolean {
  const bare = (text: string) => text.replace(/^[A-Z]+ |^\^|[/$]+$/g, "").replace(/^\//, "");
  const own = literalsOn(search.text(path, side).line(line)).map(bare);
  const quoted = own.find((literal) => literal && bare(name).endsWith(literal));
  if (!quoted) return false;
  return files.some((file) => {
    const { path: other } = file.change;
    if (classify(other).kind !== "source" || isMigration(other)) return false;
    // In the declaration's own file, what reads as a use is more likely a helper that declares it.
    const ends: End[] = other === path ? ["declaration"] : ["declaration", "use"];
    const isRead = (at: number) =>
      ends.some((end) => search.sitesIn(other, family, end).some((site) => site.line === at));
    const restates = (at: number) => literalsOn(file.head?.codeOn(at) ?? "").some((text) => bare(text) === quoted);
    return codeLinesOf(file, "head").some((at) => restates(at) && !isRead(at));
  });
}

function identityOf({ family, name, within, path }: Site): string {
  return JSON.stringify([name, within, family.reach && path]);
}

function addedSites(search: NameSearch, family: Family, file: EditedFile, end: End): Site[] {
  const { path, basePath = path } = file.change;
  const [added, removed] = [new Set(codeLinesOf(file, "head")), new Set(codeLinesOf(file, "base"))];
  const isOn = (lines: Set<number>, { line, lastLine = line }: Site) => lines.has(line) || lines.has(lastLine);
  const sites = added.size > 0 ? search.sitesIn(path, family, end).filter((site) => isOn(added, site)) : [];
  const replaced =
    sites.length > 0 && removed.size > 0
      ? search.sitesIn(basePath, family, end, "base").filter((site) => isOn(removed, site))
      : [];
  // A use that is itself a declaration, as a mapper's method is, matters however it is edited.
  const old = new Set(
    replaced.filter(({ lastLine }) => lastLine === undefined).map(({ name, within }) => `${name} ${within}`),
  );
  return firstOfEachKey(sites, ({ name, within }) => `${name} ${within}`).filter(
    ({ name, within }) => !old.has(`${name} ${within}`),
  );
}

function editWithin({ path, line, lastLine = line }: Site, edits: EditSet): EditedDeclaration["cause"] | undefined {
  for (const { hunk, added } of edits.fileAt(path)?.substance ?? []) {
    const inside = added.find((at) => line <= at && at <= lastLine);
    // What is only removed stood before `headStart`.
    const isCut = added.length === 0 && line < hunk.headStart && hunk.headStart <= lastLine;
    if (inside || isCut) return { path, line: inside ?? hunk.headStart - 1 };
  }
  return undefined;
}
