// Gives each route the prefixes at which its router is mounted, in its own file or in another.

import { ensure, unique } from "../../collections.ts";
import { moduleNameOf } from "../../languages/registry.ts";
import { wholeWord } from "../../text/words.ts";
import type { Side } from "../../workspace/trees.ts";
import type { Names, Site } from "../family.ts";
import type { Text } from "../text.ts";
import { joinRoute } from "./paths.ts";

const MAX_DEPTH = 3;
const MAX_PREFIXES = 4;
const MOUNTING_FILES = {
  files: /\.([cm]?[jt]s|py|go|cs)$/,
  needs:
    "express hono Hono fastify koa include_router register_blueprint urlpatterns Group PathPrefix Mount MapGroup".split(
      " ",
    ),
};
/** Each has the groups `prefix`, `router` (what is mounted) and, where it is known, `parent` (what it is mounted on). */
const MOUNTS = [
  /(?<parent>\b\w+|)\.(?:use|route|Mount|mount)\(\s*["'`](?<prefix>\/[^"'`]*)["'`],(?:[^\n]*, )?\s*(?:require\(["'])?(?<router>[\w./-]+)/g,
  /\b(?<parent>\w+)\.(?:include_router|register_blueprint|register)\(\s*(?<router>[\w.]+)(?:[^()]*?prefix(?:=|: )["'](?<prefix>[^"']*))?/g,
  /\b(?:re_)?path\(\s*r?(?:["'](?<prefix>[^"']*)["']|\w+),\s*include\(\(?["']?(?<router>[\w.]+)/g,
  /\b(?<router>\w+) :?= (?<parent>\w+)\.(?:Group|MapGroup|PathPrefix|basePath)\(["'](?<prefix>[^"']*)/g,
  /\b(?<router>\w+) = new Hono[^\n]*\.basePath\(["'](?<prefix>[^"']*)/g,
];

interface Mount {
  path: string;
  prefix: string;
  router: string;
  parent?: string;
  /** The words of the import that the router comes from. Empty for one made in the same file. */
  origin: string[];
}

export function withMounts(routes: Site[], names: Names, side: Side): Site[] {
  const mounts =
    routes.length > 0 ? names.filesOf(MOUNTING_FILES).flatMap((path) => mountsIn(names.text(path, side))) : [];
  const known = new Map<string, string[]>();
  const prefixesOf = (path: string, router: string | undefined, depth: number): string[] => {
    const key = `${depth} ${router} ${path}`;
    const local = mounts.filter((mount) => mount.path === path && mount.router === router && mount.origin.length === 0);
    const find = () => {
      const above = local.length > 0 ? local : mounts.filter((mount) => mount.path !== path && leadsTo(mount, path));
      const prefixes = (depth < MAX_DEPTH ? above : []).flatMap((mount) =>
        prefixesOf(mount.path, mount.parent, depth + 1).map((outer) => joinRoute(outer, mount.prefix)),
      );
      return prefixes.length > 0 ? unique(prefixes).slice(0, MAX_PREFIXES) : [""];
    };
    return ensure(known, key, find);
  };
  return routes.flatMap((route) =>
    prefixesOf(route.path, route.detail, 0).map((prefix) => ({ ...route, name: joinRoute(prefix, route.name) })),
  );
}

function mountsIn(text: Text): Mount[] {
  return MOUNTS.flatMap((pattern) => [...text.whole.matchAll(pattern)]).map(({ groups = {}, index }) => {
    const { prefix = "", router = "", parent = text.under(text.lineAt(index), /^(\w+) \+?= /) } = groups;
    return { path: text.path, prefix, router, parent, origin: originOf(text, router) };
  });
}

function originOf(text: Text, router: string): string[] {
  const [head = ""] = router.split(".");
  const word = wholeWord(head || router);
  const script = new RegExp(`(?:import|const|let|var)\\b[^;=]*?${word}[^;=]*?(?:from |= require\\()["']([^"']+)`).exec(
    text.whole,
  )?.[1];
  const python = new RegExp(`from ([\\w.]+) import (?:\\([^)]*?|[^\\n]*?)(?:(\\w+) as )?${word}`).exec(text.whole);
  const written = script ?? (python ? `${python[1]}.${python[2] ?? router}` : /[./]/.test(router) ? router : "");
  return (
    written
      .replace(/\.[cm]?[jt]s$/, "")
      .match(/[\w-]+/g)
      ?.filter((part) => !/^(router|bp|blueprint|app|index|src)$/.test(part)) ?? []
  );
}

/** Whether the import names this file, or the package that it lies in. */
function leadsTo({ origin }: Mount, path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  const endsWith = (parts: string[]) =>
    origin
      .slice(-2)
      .toReversed()
      .every((word, back) => parts.at(-1 - back) === word);
  const own = moduleNameOf(path) === folders.at(-1) ? folders : [...folders, moduleNameOf(path)];
  return (
    origin.some((word) => word !== "urls") &&
    (endsWith(own) || (path.endsWith(".py") && !path.endsWith("urls.py") && endsWith(folders)))
  );
}
