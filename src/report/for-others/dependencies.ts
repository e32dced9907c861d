// The packages that a change's manifests add, remove or take to another major version, and the rest that they update.

import type { EditedFile } from "../../change/edit-set.ts";
import { dependencies, majorOf } from "../../names/families/dependencies.ts";
import type { Site } from "../../names/family.ts";
import type { NameSearch } from "../../names/name-search.ts";
import type { Side } from "../../workspace/trees.ts";
import { declaredBy } from "./declared.ts";
import { type Notice, noticeAt, without } from "./notice.ts";

const keyOf = ({ within, name }: Site) => `${within} ${name.toLowerCase()}`;
const VERSION = /^[\^~>=v ]*(\d[\w.-]{0,30})$/;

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
  const changed = head.flatMap((site): Notice[] => {
    const [[was, ...more], [now, ...others]] = [versionsOf(base, site), versionsOf(head, site)];
    const isMajor = was && now && more.length + others.length === 0 && majorOf(was) !== majorOf(now);
    // Go puts a major version in the module's name.
    return isMajor && site.within !== "go"
      ? [{ ...noticeAt(site, "dependency-changed", site.name), lost: [was], gained: [now] }]
      : [];
  });
  const named = [
    ...added.map((site) => noticeAt(site, "dependency-added", site.name)),
    ...removed.map((site) => noticeAt(site, "dependency-removed", site.name)),
    ...changed,
  ];
  const askedIn = (sites: Site[], like: Site) =>
    String(sites.flatMap((site) => (site.path === like.path && keyOf(site) === keyOf(like) && site.detail) || []));
  const updated = head.filter((site) => {
    const [was, now] = [askedIn(base, site), askedIn(head, site)];
    return was && now && was !== now && !named.some(({ name }) => name === site.name);
  });
  // Small steps are no news by themselves, but without them the named ones would seem to be all.
  return named.length > 0 ? [...named, ...updated.map((site) => noticeAt(site, "dependency-updated", site.name))] : [];
}
