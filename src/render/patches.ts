// Writes the leads' fixes as unified diffs, which `git apply` takes at head one after another, in any order.

import { isUtf8 } from "node:buffer";
import type { Lead } from "../checks/lead.ts";
import { groupBy } from "../collections.ts";
import { UNDECODED } from "../repo/decode.ts";
import { isNotebook } from "../repo/notebook.ts";
import type { Masker } from "../workspace/masker.ts";
import { patchedFile } from "../workspace/patched-file.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { anyOverlap, compare, distinctSplices, type Splice, splicedText } from "../workspace/splice.ts";
import type { Workspace } from "../workspace/workspace.ts";

const BYTE_ORDER_MARK = "\ufeff";

/** Git needs a line of context to be as it was, so fixes on adjacent lines make one patch, which the first lead gets. */
export function patchesOf(leads: Lead[], workspace: Workspace, masker: Masker): Map<Lead, string> {
  const patches = new Map<Lead, { splices: Splice[]; text: string }>();
  for (const lead of leads) {
    const { patch: own = [], cause } = lead;
    if (own.length === 0 || own.some(({ text }) => masker.hides(cause, text))) continue;
    const beside = [...patches].filter(([, { splices }]) => splices.some((a) => own.some((b) => areAdjacent(a, b))));
    const all = [...beside.flatMap(([, { splices }]) => splices), ...own];
    const splices = distinctSplices(all);
    const diffs = Array.from(
      groupBy(splices, ({ file }) => file),
      (inFile) => diffOf(...inFile, workspace, masker),
    );
    if (diffs.includes(undefined)) continue;
    for (const [other] of beside.slice(1)) patches.delete(other);
    patches.set(beside[0]?.[0] ?? lead, { splices, text: diffs.join("") });
  }
  return new Map(Array.from(patches, ([lead, { text }]) => [lead, text]));
}

function areAdjacent(a: Splice, b: Splice): boolean {
  return a.file === b.file && a.from.line <= b.to.line + 1 && b.from.line <= a.to.line + 1;
}

/** Undefined where the diff would not apply, would break the syntax, or would show a secret. */
function diffOf(file: SourceFile, unsorted: Splice[], workspace: Workspace, masker: Masker): string | undefined {
  const { path } = file;
  const { bytes, encoding = "" } = workspace.after.files.get(path) ?? {};
  if (!bytes || !isUtf8(bytes) || encoding.startsWith("utf-16") || isNotebook(path) || path.includes(UNDECODED))
    return undefined;
  const splices = unsorted.toSorted((a, b) => compare(a.from, b.from));
  const patched = anyOverlap(splices) ? undefined : patchedFile(file, splices, workspace);
  if (!patched) return undefined;

  const hunks = hunksOf(bytes.toString(), encoding ? BYTE_ORDER_MARK : "", splices);
  const masks = (version: SourceFile, first: number, { length }: string[]) =>
    masker.masks(version, first, first + length - 1);
  if (hunks.some(({ first, was, newFirst, is }) => masks(file, first, was) || masks(patched, newFirst, is)))
    return undefined;
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  return `diff --git ${a} ${b}\n--- ${a}\n+++ ${b}\n${hunks.map(textOf).join("")}`;
}

/** A stretch before and after, with a line of context on each side. Each row keeps its own line end. */
interface Hunk {
  first: number;
  was: string[];
  newFirst: number;
  is: string[];
}

function hunksOf(text: string, mark: string, splices: Splice[]): Hunk[] {
  const lines = text.split("\n");
  const rowsWith = (some: Splice[]) => (mark + splicedText(lines, some)).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const runs: Splice[][] = [];
  for (const splice of splices) {
    const run = runs.at(-1);
    if (run?.some((other) => areAdjacent(other, splice))) run.push(splice);
    else runs.push([splice]);
  }
  const before = rowsWith([]);
  let [last, growth] = [0, 0];
  return runs.map((run) => {
    // Git refuses two hunks that share a line.
    const first = Math.max(last + 1, Math.min(...run.map(({ from }) => from.line)) - 1);
    last = Math.min(before.length, Math.max(...run.map(({ to }) => to.line)) + 1);
    const after = rowsWith(run);
    const [newFirst, more] = [first + growth, after.length - before.length];
    growth += more;
    return { first, was: before.slice(first - 1, last), newFirst, is: after.slice(first - 1, last + more) };
  });
}

function textOf({ first, was, newFirst, is }: Hunk): string {
  // The end is matched first: git takes a hunk with no context after it to be at the end of the file.
  const most = Math.min(was.length, is.length);
  let [start, end] = [0, 0];
  while (end < most && was.at(-1 - end) === is.at(-1 - end)) end++;
  while (start < most - end && was[start] === is[start]) start++;
  const marked = (mark: string, rows: string[]) =>
    rows.map((row) => mark + (row.endsWith("\n") ? row : `${row}\n\\ No newline at end of file\n`));
  return [
    `@@ -${first},${was.length} +${newFirst},${is.length} @@\n`,
    ...marked(" ", was.slice(0, start)),
    ...marked("-", was.slice(start, was.length - end)),
    ...marked("+", is.slice(start, is.length - end)),
    ...marked(" ", was.slice(was.length - end)),
  ].join("");
}

/** As git writes a path that is not plain: in quotes, with each odd byte in octal. */
function quoted(path: string): string {
  if (/^[\w./-]+$/.test(path)) return path;
  const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${Buffer.from(path)
    .toString("latin1")
    .replace(/[^ -~]|["\\]/g, octal)}"`;
}
