// A notice is one thing that a change does to what other people rely on.

import { groupBy } from "../../collections.ts";
import type { Site } from "../../names/family.ts";
import type { ResultNotice } from "../result.ts";

/** In the order in which a reader is told: what can lose data or open a door comes first. */
export const NOTICE_KINDS = [
  "table-dropped",
  "column-dropped",
  "table-renamed",
  "column-renamed",
  "column-altered",
  "table-added",
  "column-added",
  "migration-added",
  "migration-edited",
  "migration-removed",
  "guard-changed",
  "route-removed",
  "route-added",
  "setting-added",
  "setting-removed",
  "dependency-added",
  "dependency-removed",
  "dependency-replaced",
  "dependency-restored",
  "dependency-changed",
  "signature-changed",
  "dependency-updated",
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

export type Notice = ResultNotice & { kind: NoticeKind };

export function noticeAt({ path, side, line }: Pick<Site, "path" | "side" | "line">, kind: NoticeKind, name: string) {
  return { kind, name, path, side, line } satisfies Notice;
}

/** Those of `sites` whose key none of `others` has. */
export function without(sites: Site[], others: Site[], keyOf: (site: Site) => string): Site[] {
  const known = groupBy(others, keyOf);
  return sites.filter((site) => !known.has(keyOf(site)));
}
