// Tells which edits of a change are new since a review. An edit is known by its text and not by a commit or a line
// number, so it survives a rebase, and needs no old head, which a force-push may have taken away.

import { createHash } from "node:crypto";
import { decodeText, splitLines, UNDECODED } from "../../repo/decode.ts";
import { OVER_LIMIT } from "../../repo/diff-limits.ts";
import type { Hunk } from "../../repo/hunks.ts";
import type { LineRange } from "../../text/lines.ts";
import type { Side, Trees } from "../../workspace/trees.ts";

const DIGITS = { path: 4, text: 7 };

/** A hunk, or one paragraph of it, so that a fix in a new file does not make the whole file new again. */
export interface Edit {
  path: string;
  /** In head. A removal has the lines on either side of it. */
  lines: LineRange;
  /** A hash of the path, and then one of the text. */
  fingerprint: string;
}

export function editsOf(trees: Trees): Edit[] {
  const linesOf = (side: Side, path = "") => {
    const file = trees.snapshot(side).files.get(path);
    return file ? splitLines(decodeText(file.bytes)) : [];
  };
  return trees.changes.flatMap(({ path, basePath, status, hunks, skipped }) => {
    // A file that is only renamed, or too large to compare, has no hunk and yet is not nothing.
    if (hunks.length === 0 && status !== "renamed" && !skipped?.includes(OVER_LIMIT)) return [];
    const [before, after] = [linesOf("base", basePath), linesOf("head", path)];
    const pieces = hunks.flatMap((hunk) => piecesOf(hunk, before, after));
    if (pieces.length === 0) pieces.push({ lines: [1, 1], text: "" });
    const seen = new Map<string, number>();
    return pieces.map(({ lines, text: decoded }) => {
      // Bytes that did not decode all read alike, so only the blob's id tells such edits apart.
      const text = decoded.includes(UNDECODED) ? decoded + trees.after.files.get(path)?.oid : decoded;
      // A second copy of an edit is a new edit.
      const copy = seen.get(text) ?? 0;
      seen.set(text, copy + 1);
      return { path, lines, fingerprint: hash(path, DIGITS.path) + hash(`${basePath} ${copy} ${text}`, DIGITS.text) };
    });
  });
}

function piecesOf(hunk: Hunk, before: string[], after: string[]): { lines: LineRange; text: string }[] {
  const [start, end] = [hunk.headStart - 1, hunk.headStart - 1 + hunk.added];
  const starts = [start];
  for (let at = start + 1; at < end; at++) if (!after[at - 1]?.trim() && after[at]?.trim()) starts.push(at);
  const removed = before.slice(hunk.baseStart - 1, hunk.baseStart - 1 + hunk.removed);
  return starts.map((from, index) => {
    const to = starts[index + 1] ?? end;
    // The same lines mean something else in another place, so their neighbours count.
    const parts = [nearest(after, from - 1, -1), index === 0 && removed, after.slice(from, to), nearest(after, to, 1)];
    return { lines: to > from ? [from + 1, to] : [Math.max(1, from), from + 1], text: JSON.stringify(parts) };
  });
}

/** The first line that is not blank, from this index in this direction. */
function nearest(lines: string[], from: number, step: number): string | undefined {
  let at = from;
  while (lines[at]?.trim() === "") at += step;
  return lines[at];
}

function hash(text: string, digits: number): string {
  // "--" may not stand in an HTML comment.
  return createHash("sha256").update(text).digest("base64url").slice(0, digits).replaceAll("-", "_");
}

/** The edits that a review with these fingerprints did not cover. Undefined when the whole change needs reading. */
export function editsSince(covered: string[] | undefined, edits: Edit[]): Edit[] | undefined {
  if (!covered) return undefined;
  const [old, current] = [new Set(covered), new Set(edits.map(({ fingerprint }) => fingerprint))];
  const fresh = edits.filter(({ fingerprint }) => !old.has(fingerprint));
  const fileOf = (fingerprint: string) => fingerprint.slice(0, DIGITS.path);
  const touched = new Set(fresh.map(({ fingerprint }) => fileOf(fingerprint)));
  // An edit that was taken back leaves no line to point at, and any other may have relied on it.
  const isTakenBack = covered.some((print) => !current.has(print) && !touched.has(fileOf(print)));
  return isTakenBack ? undefined : fresh;
}
