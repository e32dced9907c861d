// What earlier reviews of the same change said, and which lines are new since.

import { isNotebook } from "../repo/notebook.ts";
import type { Result } from "../report/result.ts";
import { redactText } from "../text/redact.ts";
import { clip } from "../text/wording.ts";
import { editedLines, type ReviewComment } from "./citations.ts";

const MAX_KNOWN = 50;
const MAX_LENGTH = { title: 200, body: 400 };

export interface KnownFinding {
  path: string;
  line: number;
  title: string;
  body: string;
  state: "open" | "resolved" | "dismissed";
}

/** One changed file that differs from when it was last reviewed. */
export interface NewLines {
  path: string;
  /** First and last lines at head. Where lines were only removed, give the line beside them. */
  ranges: [number, number][];
}

/** A line for each, with its place in `known` as its id. If there are too many, those in `paths` are kept. */
export function knownText(known: KnownFinding[], paths: string[]): string {
  const lines = known.map(({ path, line, title, body, state }, id) => ({
    ...{ id, state, path, line },
    title: clip(redactText(title), MAX_LENGTH.title),
    body: clip(redactText(body), MAX_LENGTH.body),
  }));
  return lines
    .sort((a, b) => Number(paths.includes(b.path)) - Number(paths.includes(a.path)))
    .slice(0, MAX_KNOWN)
    .map((line) => JSON.stringify(line))
    .join("\n");
}

/** Catches a model that ignores `known`. Only a model can tell a repeat in wholly other words. */
export function repeats(comment: ReviewComment, known: KnownFinding): boolean {
  if (comment.path !== known.path) return false;
  const isSamePlace = comment.line <= known.line && known.line <= (comment.endLine ?? comment.line);
  return overlap(`${comment.title} ${comment.body}`, `${known.title} ${known.body}`) >= (isSamePlace ? 0.5 : 0.9);
}

/** Whether it is about lines of the diff that an earlier review saw. Code outside the diff may be newly broken. */
export function isOld({ path, side, line, endLine = line }: ReviewComment, since: NewLines[], pack: Result): boolean {
  const ranges = since.find((file) => file.path === path)?.ranges;
  if (side === "base" || isNotebook(path)) return ranges === undefined;
  const isNew = ranges?.some(([first, last]) => first <= endLine && line <= last);
  return !isNew && editedLines(pack, path).some((at) => line <= at && at <= endLine);
}

/** The share of their words that both texts have. */
function overlap(one: string, other: string): number {
  const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const [mine, theirs] = [wordsOf(one), wordsOf(other)];
  return [...mine].filter((word) => theirs.has(word)).length / new Set([...mine, ...theirs]).size;
}
