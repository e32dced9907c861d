// Turns a model's finding into a review comment, provided that it cites lines which the model was shown.

import { runsOf } from "../render/html/rows.ts";
import { isNotebook } from "../repo/notebook.ts";
import type { Result } from "../report/result.ts";
import { linesFrom } from "../text/lines.ts";
import { redactText } from "../text/redact.ts";
import { clip } from "../text/wording.ts";
import type { ModelFinding } from "./answer.ts";

export interface ReviewComment {
  path: string;
  /** In a notebook, it counts within a cell. */
  line: number;
  endLine?: number;
  side: "head" | "base";
  severity: ModelFinding["severity"];
  title: string;
  body: string;
  /** In the model's words: the code that proves it. */
  evidence?: string;
  /** What should replace the lines from `line` to `endLine`, which lie in the diff at head. */
  suggestion?: string;
}

/** Lines at head that the model read with a tool. */
export interface Excerpt {
  path: string;
  range: [number, number];
}

const MAX_TITLE = 200;
const MAX_BODY = 3000;
const MAX_EVIDENCE = 1000;
/** How many unchanged lines a diff shows round an edit. */
const DIFF_CONTEXT = 3;

/** Undefined when the finding says nothing, or starts or ends on a line that the model was not shown. */
export function commentFrom(finding: ModelFinding, pack: Result, read: Excerpt[]): ReviewComment | undefined {
  const { path, line, side, severity, title, body } = finding;
  const endLine = finding.endLine ?? line;
  const looked = side === "head" ? read.filter((excerpt) => excerpt.path === path) : [];
  const ranges = [...shownRanges(pack, path, side), ...looked.map(({ range }) => range)];
  const isShown = (at: number) => Number.isInteger(at) && ranges.some(([first, last]) => first <= at && at <= last);
  if (endLine < line || !isShown(line) || !isShown(endLine) || !(title + body).trim()) return undefined;
  const safe = (text: string, limit: number) => clip(redactText(text.trim()), limit).toWellFormed();
  const evidence = safe(finding.evidence ?? "", MAX_EVIDENCE);
  const suggestion = side === "head" && !isNotebook(path) && suggestionFor(finding, pack);
  return {
    path,
    line,
    ...(endLine > line && { endLine }),
    side,
    severity,
    title: safe(title, MAX_TITLE).replace(/\s+/g, " "),
    body: safe(body, MAX_BODY),
    ...(evidence && { evidence }),
    ...(suggestion && { suggestion }),
  };
}

/** The lines at head that the pack shows as added. */
export function editedLines({ fragments }: Result, path: string): number[] {
  const rows = fragments
    .filter((fragment) => fragment.path === path && fragment.patch)
    .flatMap(runsOf)
    .flat();
  return rows.filter(({ mark }) => mark === "+").map(({ line }) => line);
}

function isNear(line: number, others: number[]): boolean {
  return others.some((other) => Math.abs(other - line) <= DIFF_CONTEXT);
}

/** One click commits a suggestion, so it must be whole, and replace only lines of the diff that were shown in full. */
function suggestionFor({ path, line, endLine, suggestion }: ModelFinding, pack: Result): string | undefined {
  const code = suggestion?.replace(/\r?\n$/, "").toWellFormed();
  if (!code?.trim() || code.length > MAX_BODY || redactText(code, "code") !== code) return undefined;
  const last = endLine ?? line;
  const holder = pack.fragments.find(
    (one) => one.path === path && one.side === "head" && one.ranges.some(([from, to]) => from <= line && last <= to),
  );
  if (!holder || holder.redacted || holder.truncated) return undefined;
  const edited = editedLines(pack, path);
  return linesFrom(line, last).every((at) => isNear(at, edited)) ? code : undefined;
}

function shownRanges({ fragments, files }: Result, path: string, side: ReviewComment["side"]): [number, number][] {
  const previousPath = files.find((file) => file.path === path)?.previousPath;
  const own = fragments.filter((fragment) => fragment.path === ((fragment.side === "base" && previousPath) || path));
  return own.flatMap((fragment) => (fragment.side === side ? fragment.ranges : (fragment.removed ?? [])));
}
