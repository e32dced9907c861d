// Finds where in the forge's diff an inline review comment may sit.

import { isNotebook } from "../../repo/notebook.ts";
import type { ReviewComment } from "../../review/review.ts";
import { linesFrom } from "../../text/lines.ts";
import { failedTo } from "../failures.ts";
import type { Anchor, Forge, PullAddress } from "../forge.ts";

/** Each line that a hunk shows, by its number. `atBase` is the old number of a line that the change left alone. */
type Hunk = Record<"base" | "head", Map<number, { text: string; atBase?: number }>>;

export interface PatchedFile {
  path: string;
  oldPath: string;
  hunks: Hunk[];
}

export async function readPatches(forge: Forge, pull: PullAddress): Promise<PatchedFile[]> {
  const files = await forge.readDiff(pull).catch(failedTo("list the pull request's files"));
  return files.map(({ path, oldPath, patch }) => ({ path, oldPath, hunks: hunksOf(patch) }));
}

function hunksOf(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let [base, head] = [0, 0];
  for (const row of patch.split("\n")) {
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(row);
    if (header) {
      [base, head] = [Number(header[1]), Number(header[2])];
      hunks.push({ base: new Map(), head: new Map() });
    }
    const [mark, text] = [row[0], row.slice(1)];
    // The base side takes comments on deleted lines only.
    if (mark === "-") hunks.at(-1)?.base.set(base++, { text });
    if (mark === "+") hunks.at(-1)?.head.set(head++, { text });
    if (mark === " ") hunks.at(-1)?.head.set(head++, { text, atBase: base++ });
  }
  return hunks;
}

/** Undefined unless all of the comment's lines lie in one hunk. `code` is their text. */
export function locate(
  comment: Pick<ReviewComment, "path" | "line" | "endLine" | "side">,
  files: PatchedFile[],
): { anchor: Anchor; code: string[] } | undefined {
  const { path, line, side } = comment;
  const last = Math.max(line, comment.endLine ?? line);
  const file = files.find((candidate) => candidate.path === path);
  const lines = file?.hunks.map((hunk) => hunk[side]).find((shown) => shown.has(line) && shown.has(last));
  // A forge's patch of a notebook is of its JSON.
  if (!file || !lines || isNotebook(path)) return undefined;
  return {
    anchor: { path, oldPath: file.oldPath, side, first: line, last, lastAtBase: lines.get(last)?.atBase },
    code: linesFrom(line, last).map((at) => lines.get(at)?.text ?? ""),
  };
}

/** A comment names a renamed file by its new path, which a link to the base cannot use. */
export function pathOnItsSide({ path, side }: ReviewComment, files: PatchedFile[]): string {
  return (side === "base" && files.find((file) => file.path === path)?.oldPath) || path;
}
