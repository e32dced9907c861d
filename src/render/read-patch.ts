// Reads back a diff that `patches.ts` wrote, which is all that a saved result has of a lead's fix.

import type { ResultLead } from "../report/result.ts";

const SMALL = { rows: 12, columns: 160 };

export interface PatchRow {
  mark: " " | "+" | "-";
  /** The very characters, with any byte-order mark and line end. */
  text: string;
}

/** It has one run of changed rows, and at most a line of context on each side. */
export interface PatchHunk {
  path: string;
  /** Its first line, before and after. */
  first: number;
  newFirst: number;
  rows: PatchRow[];
}

// Not `^` or `.`, to which a carriage return within a row ends a line too.
const FILE = /(?<![^\n])diff --git [^\n]*\n--- ([^\n]*)\n\+\+\+ [^\n]*\n((?:[-+ @\\][^\n]*\n)*)/g;
const HUNK = /@@ -(\d+),\d+ \+(\d+),\d+ @@\n((?:[-+ \\][^\n]*\n)*)/g;
const ROW = /([-+ ])([^\n]*)\n(\\[^\n]*\n)?/g;

export function readPatch(patch = ""): PatchHunk[] {
  return [...patch.matchAll(FILE)].flatMap(([, name = "", hunks = ""]) =>
    Array.from(hunks.matchAll(HUNK), ([, first, newFirst, rows = ""]) => ({
      path: unquoted(name).slice("a/".length),
      first: Number(first),
      newFirst: Number(newFirst),
      rows: Array.from(rows.matchAll(ROW), ([, mark, text = "", hasNoEnd]) => ({
        mark: mark as PatchRow["mark"],
        text: hasNoEnd ? text : `${text}\n`,
      })),
    })),
  );
}

/** As a person reads it: with its mark, and with no byte-order mark or line end. */
export function shownRow({ mark, text }: PatchRow): string {
  return mark + text.replace(/^\ufeff|\r?\n$/g, "");
}

/** The rows of a patch to the lead's file alone. None if they are too many for a glance. */
export function smallPatch({ path, patch }: Pick<ResultLead, "path" | "patch">): string[] {
  const hunks = readPatch(patch);
  const rows = hunks.flatMap((hunk) => ["⋮", ...hunk.rows.map(shownRow)]).slice(1);
  const isSmall = rows.length <= SMALL.rows && rows.every((row) => row.length <= SMALL.columns);
  return isSmall && hunks.every((hunk) => hunk.path === path) ? rows : [];
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** A file's name as git writes it in a diff. */
export function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const byteOf = (_: string, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  const bytes = Buffer.from(name.slice(1, -1)).toString("latin1");
  return Buffer.from(bytes.replace(/\\(\d{3}|.)/g, byteOf), "latin1").toString();
}
