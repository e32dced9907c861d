// Lists the paths that differ between two trees, with renames paired up.

import type { Git } from "./git.ts";
import type { Entry } from "./tree.ts";

/** One changed path. Both sides are present for an edit or a rename. */
export type EntryChange = { before?: Entry; after: Entry } | { before: Entry; after?: undefined };

const DIFF_TREE = ["diff-tree", "-r", "-z", "--no-abbrev", "--ignore-submodules=none", "-l2000"];

/** With `paths`, only among those. */
export async function listChanges(git: Git, base: string, head: string, paths: string[] = []): Promise<EntryChange[]> {
  const among = paths.map((path) => `:(literal)${path}`);
  const compare = (renames: string) => [...DIFF_TREE, renames, base, head, "--", ...among];
  const similar = await git.attempt(compare("-M"));
  // Judging similarity reads blobs, which a partial clone may lack. Exact renames need only their ids.
  const output = similar.status === 0 ? similar.stdout : await git.bytes(compare("-M100%"));
  const fields = output.toString().split("\0");
  const changes: EntryChange[] = [];
  for (let at = 0; at < fields.length - 1; ) {
    const header = (fields[at++] ?? "").slice(1);
    const [oldMode = "", newMode = "", oldOid = "", newOid = "", status = ""] = header.split(" ");
    const oldPath = fields[at++] ?? "";
    const newPath = status.startsWith("R") ? (fields[at++] ?? "") : oldPath;
    const before = { path: oldPath, mode: oldMode, oid: oldOid };
    const after = { path: newPath, mode: newMode, oid: newOid };
    changes.push(status === "A" ? { after } : status === "D" ? { before } : { before, after });
  }
  return changes;
}

/** Only the paths, and so no file is read. A rename gives both. */
export async function changedPaths(git: Git, base: string, head: string): Promise<string[]> {
  return (await git.text([...DIFF_TREE, "--name-only", "--no-renames", base, head])).split("\0").slice(0, -1);
}
