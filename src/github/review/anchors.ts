// Finds where in GitHub's diff an inline review comment may sit.

import { isNotebook } from "../../repo/notebook.ts";
import type { ReviewComment } from "../../review/review.ts";
import { linesFrom } from "../../text/lines.ts";
import { failedTo, type GitHub, inRepository } from "../api.ts";
import type { PullAddress } from "../pull-request.ts";

/** Where a comment may sit, in the fields that GitHub takes. */
export interface Anchor {
  path: string;
  side: "LEFT" | "RIGHT";
  line: number;
  start_side?: "LEFT" | "RIGHT";
  start_line?: number;
}

/** The text of each line that a hunk shows, by its number. */
type Hunk = Record<"base" | "head", Map<number, string>>;

export interface PatchedFile {
  path: string;
  oldPath: string;
  hunks: Hunk[];
}

/** GitHub's own diff, since it alone decides where a comment may sit, and its hunks need not be git's. */
export async function readPatches(github: GitHub, pull: PullAddress): Promise<PatchedFile[]> {
  const files = await github
    .paginate(github.rest.pulls.listFiles, { ...inRepository(pull), pull_number: pull.number, per_page: 100 })
    .catch(failedTo("list the pull request's files"));
  return files.map(({ filename, previous_filename, patch }) => ({
    path: filename,
    oldPath: previous_filename ?? filename,
    hunks: hunksOf(patch ?? ""),
  }));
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
    // GitHub documents the left side for deleted lines only.
    if (row.startsWith("-")) hunks.at(-1)?.base.set(base, row.slice(1));
    if (/^[- ]/.test(row)) base++;
    if (/^[+ ]/.test(row)) hunks.at(-1)?.head.set(head++, row.slice(1));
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
  // GitHub's patch of a notebook is of its JSON.
  if (!file || !lines || isNotebook(path)) return undefined;
  const column = side === "base" ? "LEFT" : "RIGHT";
  return {
    anchor: { path: file.path, side: column, line: last, ...(last > line && { start_side: column, start_line: line }) },
    code: linesFrom(line, last).map((at) => lines.get(at) ?? ""),
  };
}

/** A comment names a renamed file by its new path, which a link to the base cannot use. */
export function pathOnItsSide({ path, side }: ReviewComment, files: PatchedFile[]): string {
  return (side === "base" && files.find((file) => file.path === path)?.oldPath) || path;
}
