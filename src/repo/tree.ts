// Lists the entries of a git tree.

import type { Git } from "./git.ts";

export interface Entry {
  path: string;
  mode: string;
  oid: string;
}

export const SUBMODULE = "160000";

export function isRegularFile(entry: Entry): boolean {
  return entry.mode.startsWith("100");
}

/** With `paths`, only what lies at or under them. */
export async function listTree(git: Git, tree: string, paths: string[] = []): Promise<Entry[]> {
  const rows = (await git.bytes(["ls-tree", "-r", "-z", "--full-tree", tree, "--", ...paths]))
    .toString()
    .split("\0")
    .slice(0, -1);
  return rows.map((row) => {
    const tab = row.indexOf("\t");
    const [mode = "", , oid = ""] = row.slice(0, tab).split(" ");
    return { path: row.slice(tab + 1), mode, oid };
  });
}
