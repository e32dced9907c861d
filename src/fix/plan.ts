// Decides which of the leads' patches can be applied to a working tree, and what its files then hold. It writes nothing.

import { realpathSync } from "node:fs";
import type { Lead } from "../checks/lead.ts";
import { ensure, groupBy } from "../collections.ts";
import { DiffhaloError } from "../errors.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import { idOf } from "../leads/lead-id.ts";
import { patchedFile } from "../workspace/patched-file.ts";
import { anyOverlap, distinctSplices, type Splice } from "../workspace/splice.ts";
import { CHANGED, differsFrom, readWorkingFile, splicedBytes, type WorkingFile } from "./working-file.ts";
import type { FileRewrite } from "./write.ts";

export interface Plan {
  taken: Lead[];
  refused: { lead: Lead; reason: string }[];
  rewrites: FileRewrite[];
}

/**
 * With no `ids`, it tries every patch. One is taken whole or not at all, and of two that clash the surer lead's wins.
 * `checked.git` must have a working tree.
 */
export function planFixes(checked: CheckedChange, ids: string[] = []): Plan {
  const { workspace, change, git } = checked;
  const root = realpathSync(git.dir);
  const files = new Map<string, WorkingFile | string>();
  const differing = new Map<string, boolean>();
  const planned = new Map<string, FileRewrite & { splices: Splice[] }>();

  /** Else the patch would follow an edit that this checkout lacks, as when the range ends on another branch. */
  const lacksCause = ({ cause }: Lead) => {
    const { path } = change.edits.fileOf(cause.file)?.head ?? cause.file;
    return ensure(differing, path, () => differsFrom(root, path, workspace.after.files.get(path)?.bytes))
      ? `it follows an edit to ${path}, which ${CHANGED}`
      : undefined;
  };

  /** The file with these splices beside those already taken, or why it cannot have them. */
  const rewriteOf = (path: string, own: Splice[]) => {
    const analysed = workspace.after.files.get(path)?.bytes ?? Buffer.alloc(0);
    const file = ensure(files, path, () => readWorkingFile(root, path, analysed));
    if (typeof file === "string") return `${path} ${file}`;
    const splices = distinctSplices([...(planned.get(path)?.splices ?? []), ...own]);
    if (anyOverlap(splices)) return `it overlaps another patch to ${path}`;
    if (!own[0] || !patchedFile(own[0].file, splices, workspace)) return `it would add a syntax error to ${path}`;
    const bytes = splicedBytes(file.bytes, splices);
    return bytes ? { path, file, bytes, splices } : `it cannot be written in the encoding of ${path}`;
  };

  const taken: Lead[] = [];
  const refused: Plan["refused"] = [];
  for (const lead of leadsToFix(checked, ids)) {
    const byPath = groupBy(lead.patch ?? [], ({ file }) => file.path);
    const rewrites = Array.from(byPath, (inFile) => rewriteOf(...inFile));
    const reason = rewrites.find((one) => typeof one === "string") ?? lacksCause(lead);
    if (reason) {
      refused.push({ lead, reason });
      continue;
    }
    taken.push(lead);
    for (const rewrite of rewrites) if (typeof rewrite !== "string") planned.set(rewrite.path, rewrite);
  }
  return { taken, refused, rewrites: [...planned.values()] };
}

function leadsToFix({ leads }: CheckedChange, ids: string[]): Lead[] {
  if (ids.length === 0) return leads.withPatch;
  const named = leads.withPatch.filter((lead) => ids.includes(idOf(lead)));
  const known = new Set(named.map(idOf));
  const unknown = ids.find((id) => !known.has(id));
  if (unknown === undefined) return named;
  const isOpen = leads.open.some((lead) => idOf(lead) === unknown);
  throw new DiffhaloError("no-patch", isOpen ? `lead ${unknown} has no patch` : `no lead has the id "${unknown}"`);
}
