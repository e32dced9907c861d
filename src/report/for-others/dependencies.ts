// The packages that a change's manifests add, remove, replace or take to another major version, and the rest that they
// update.

import type { EditedFile } from "../../change/edit-set.ts";
import { dependencies, majorOf } from "../../names/families/dependencies.ts";
import type { Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import type { Side } from "../../workspace/trees.ts";
import { declaredBy } from "./declared.ts";
import { type Notice, noticeAt, without } from "./notice.ts";

const keyOf = ({ within, name }: Site) => `${within} ${name.toLowerCase()}`;
const VERSION = /^[\^~>=v ]*(\d[\w.-]{0,30})$/;
/** In place of a version: a repository, an address or another package. */
const SOURCE = /^(npm:|git[\w+]*[:@]|https?:|\w[\w.-]*\/\w)/;
const GO_REPLACE = /^(?:replace |\t)(?<name>\S+)(?: v\S+)? => (?<source>\S+)(?<version> v\S+)?/gm;

export function dependencyNotices(files: EditedFile[], search: NameSearch): Notice[] {
  const { base, head } = declaredBy(files, dependencies, search);
  const manifests = files.filter(({ change }) => [...base, ...head].some(({ path }) => path === change.path));
  // It may only be written in another form, or have moved between the direct and the indirect ones.
  const wordsOn = (side: Side) =>
    new Set(manifests.flatMap((file) => file[side]?.lines.join(" ").match(/[@\w./-]+/g) ?? []));
  const [had, has] = [wordsOn("base"), wordsOn("head")];
  const isAmong = (words: Set<string>, { name }: Site) => words.has(name.split(":").at(-1) ?? name);
  // Another manifest may keep it, so the notice is of this one.
  const added = without(head, base, keyOf).filter((site) => !isAmong(had, site));
  const removed = without(base, head, keyOf).filter((site) => !isAmong(has, site));
  const versionsOf = (sites: Site[], like: Site) =>
    sites.flatMap(
      (site) => (site.path === like.path && keyOf(site) === keyOf(like) && VERSION.exec(site.detail ?? "")?.[1]) || [],
    );
  const askedIn = (sites: Site[], like: Site) =>
    String(sites.flatMap((site) => (site.path === like.path && keyOf(site) === keyOf(like) && site.detail) || []));
  const changed = head.flatMap((site): Notice[] => {
    const [[was, ...more], [now, ...others]] = [versionsOf(base, site), versionsOf(head, site)];
    const isMajor = was && now && more.length + others.length === 0 && majorOf(was) !== majorOf(now);
    // Go puts a major version in the module's name.
    return isMajor && site.within !== "go"
      ? [
          {
            ...noticeAt(site, "dependency-changed", site.name),
            lost: [askedIn(base, site)],
            gained: [askedIn(head, site)],
          },
        ]
      : [];
  });
  const named = [
    ...added.map((site) => noticeAt(site, "dependency-added", site.name)),
    ...removed.map((site) => noticeAt(site, "dependency-removed", site.name)),
    ...replacementNotices(files, { base, head }, search),
    ...changed,
  ];
  const updated = head.filter((site) => {
    const [was, now] = [askedIn(base, site), askedIn(head, site)];
    return was && now && was !== now && !named.some(({ name }) => name === site.name);
  });
  // Small steps are no news by themselves, but without them the named ones would seem to be all.
  return named.length > 0 ? [...named, ...updated.map((site) => noticeAt(site, "dependency-updated", site.name))] : [];
}

/** The packages that start or stop coming from somewhere else than their names say, as from a fork. */
function replacementNotices(files: EditedFile[], asked: Record<Side, Site[]>, search: NameSearch): Notice[] {
  const inGoModules = (side: Side) =>
    files.flatMap(({ [side]: file }) =>
      file && /(^|\/)go\.(mod|work)$/.test(file.path)
        ? search
            .text(file.path, side)
            .find(GO_REPLACE, ({ name, source, version = "" }) => ({
              detail: source === name ? source + version : source,
            }))
            .map((found): Site => ({ ...found, path: file.path, side, family: dependencies, end: "declaration" }))
        : [],
    );
  const isAskedOn = (side: Side, site: Site) => asked[side].some((other) => keyOf(other) === keyOf(site));
  const replacedOn = (side: Side) => [
    ...inGoModules(side),
    ...asked[side].filter(
      (site) => SOURCE.test(site.detail ?? "") && isAskedOn("base", site) && isAskedOn("head", site),
    ),
  ];
  const [was, is] = [replacedOn("base"), replacedOn("head")];
  // Another commit or version of the same fork is only an update.
  const sourceKey = ({ name, detail = "" }: Site) => `${name} ${detail.replace(/(#|@[\^~\d]).*/, "")}`;
  return [
    ...without(is, was, sourceKey).map((site) => ({
      ...noticeAt(site, "dependency-replaced", site.name),
      gained: [site.detail ?? ""],
    })),
    ...without(was, is, keyOf).map((site) => noticeAt(site, "dependency-restored", site.name)),
  ];
}
