// The files that a change takes away, by deleting or moving them.

import type { Trees } from "../workspace/trees.ts";

/** Each path that base had, with where its file has moved to. Undefined for one that is deleted. */
export function lostPathsIn({ changes }: Trees): Map<string, string | undefined> {
  const lost = changes.filter(({ status }) => status === "deleted" || status === "renamed");
  return new Map(lost.map(({ status, path, basePath = path }) => [basePath, status === "renamed" ? path : undefined]));
}
