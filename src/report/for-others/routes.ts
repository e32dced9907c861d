// The routes that a change adds or removes, and the handlers whose guards it changes.

import type { ChangedNames } from "../../change/changed-names.ts";
import type { EditedFile } from "../../change/edit-set.ts";
import { type Handler, handlersIn } from "../../checks/missing-guards/handlers.ts";
import { GUARD, OPT_OUT, wordsOf } from "../../checks/missing-guards/vocabulary.ts";
import { groupBy, unique } from "../../collections.ts";
import { routes } from "../../names/families/routes.ts";
import { labelOf, type Site } from "../../names/family.ts";
import { UNKNOWN_ROUTER } from "../../names/routes/declarations.ts";
import { segmentsOf } from "../../names/routes/paths.ts";
import { sourceOf } from "../../syntax/tree.ts";
import { type Notice, noticeAt } from "./notice.ts";

const SERVING: Handler["noun"][] = ["route", "action", "view", "resolver"];

export function routeNotices(files: EditedFile[], { edited, ended, search }: ChangedNames): Notice[] {
  const fileOf = ({ path, side }: Site) => files.find((file) => file[side]?.path === path);
  // A route whose own line stays may only seem new, for a prefix that is now written in another way.
  const isWritten = (site: Site) =>
    site.family === routes && fileOf(site)?.[site.side === "head" ? "added" : "removed"].has(site.line);
  // A route whose parameter is only renamed answers the same requests.
  const addressOf = ({ within, name }: Site) => `${within} ${segmentsOf(name).join("/")}`;
  // Where the start of its path is unknown, a lookalike in an unchanged file is of another version.
  const isSame = (site: Site, other: Site) =>
    addressOf(other) === addressOf(site) && (site.detail !== UNKNOWN_ROUTER || fileOf(other) !== undefined);
  const isNews = (site: Site) =>
    isWritten(site) &&
    !search.declarations(routes, site.side === "head" ? "base" : "head").some((other) => isSame(site, other));
  // Where its router seems to be mounted in several places, only the path on its own line is sure.
  const nameOf = (site: Site) => {
    const isAlike = ({ path, line, within }: Site) =>
      path === site.path && line === site.line && within === site.within;
    const [own, ...others] = search.sitesIn(site.path, routes, "declaration", site.side).filter(isAlike);
    const isUnsure = own && others.length === 0 && search.declarations(routes, site.side).filter(isAlike).length > 1;
    const end = isUnsure ? own : site.detail === UNKNOWN_ROUTER && site;
    return labelOf(end ? { ...site, name: `…/${end.name.replace(/^\//, "")}` } : site);
  };
  const served = edited.filter(({ site }) => site.family === routes);
  const handlers = new Map(files.map((file) => [file, file.trees ? handlersIn(file.trees.after) : []]));
  const declares = (handler: Handler, { line }: Site) => (handler.registration?.node.line ?? handler.line) === line;
  const added = served.flatMap(({ site, isNew }): Notice[] => {
    const handler = handlers.get(fileOf(site) as EditedFile)?.find((one) => declares(one, site));
    const gained = handler ? guardsOf(handler) : [];
    return (isNew || site.detail === UNKNOWN_ROUTER) && isNews(site)
      ? [{ ...noticeAt(site, "route-added", nameOf(site)), gained }]
      : [];
  });
  const reguarded = [...handlers].flatMap(([{ trees, change }, after]) => {
    const keyOf = ({ owner, router, name }: Handler) => `${owner} ${router} ${name}`;
    const before = groupBy(trees && after.length > 0 ? handlersIn(trees.before) : [], keyOf);
    return [...groupBy(after, keyOf)].flatMap(([key, [now, ...others]]): Notice[] => {
      const [old, ...more] = before.get(key) ?? [];
      if (!now || !old || others.length + more.length > 0 || !SERVING.includes(now.noun)) return [];
      const [gained, lost] = [guardsOnlyOn(now, old), guardsOnlyOn(old, now)];
      const route = served.find(({ site }) => site.path === change.path && declares(now, site))?.site;
      const name = route ? nameOf(route) : handlerName(now);
      const place = { path: change.path, side: "head" as const, line: now.line };
      return gained.length + lost.length > 0 ? [{ ...noticeAt(place, "guard-changed", name), gained, lost }] : [];
    });
  });
  return [...added, ...ended.filter(isNews).map((site) => noticeAt(site, "route-removed", nameOf(site))), ...reguarded];
}

/** For one whose route is not known. */
function handlerName({ owner, name, path, registration }: Handler): string {
  return path && !registration ? name : [owner, name].filter(Boolean).join(".");
}

/** Only those on the handler itself: the tree may lack what a group applies, and a statement may be mere logic. */
function guardsOf({ marks }: Handler): string[] {
  const own = marks.filter(({ form }) => form !== "outer" && form !== "statement");
  const guards = own.filter(({ name }) => GUARD.test(wordsOf(name)) || OPT_OUT.test(wordsOf(name)));
  return unique(guards.map(({ text }) => text.replace(/\s+/g, " ")));
}

/** The guards of `handler` that `other` does not have anywhere in its text. */
function guardsOnlyOn(handler: Handler, other: Handler): string[] {
  const bare = (text: string) => text.replace(/[\s,"']/g, "");
  const written = bare([sourceOf(other.node), ...other.marks.map(({ text }) => text)].join(""));
  return guardsOf(handler).filter((guard) => !written.includes(bare(guard)));
}
