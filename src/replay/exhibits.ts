// The code by which a reader judges a lead: the edit that raised it, then its patch, or else the place as it stands.

import { CAPTIONS } from "../render/leads.ts";
import type { Row } from "../report/page.ts";
import type { ResultLead } from "../report/result.ts";

export interface Exhibit {
  caption: string;
  /** Decides the colours. */
  path: string;
  rows: Row[];
}

const FILE_HEADER = /^diff --git .*\n--- .*\n\+\+\+ "?b\/(.*?)"?\n/m;
const HUNK_HEADER = /^@@ -\d+,\d+ \+(\d+),\d+ @@\n/m;

export function nameOf({ path, line, cell }: ResultLead["cause"]): string {
  return `${path}${cell ? `, cell ${cell}` : ""}:${line}`;
}

/** The edit is left out where the lead `above` has just shown it, or where it is the place itself. */
export function exhibitsOf(lead: Partial<ResultLead> & ResultLead["cause"], above?: Partial<ResultLead>): Exhibit[] {
  const { path, line, cell, cause, edit, code, patch } = lead;
  if (!cause || code === undefined) return [];
  const isShown = [lead, above?.cause].some((place) => place && nameOf(place) === nameOf(cause));
  const changed =
    edit && !isShown ? [{ caption: `${CAPTIONS.edit}: ${nameOf(cause)}`, path: cause.path, rows: rowsOf(edit) }] : [];
  if (patch) return [...changed, ...patchExhibits(patch)];
  const rows = rowsOf(code.replace(/^|\n/g, "$& "), cell ? 0 : Math.max(1, line - 1));
  const isNew = [cause, lead.anchor].some((place) => place && nameOf(place) === nameOf(lead));
  return [...changed, { caption: `${isNew ? CAPTIONS.edit : CAPTIONS.code}: ${nameOf(lead)}`, path, rows }];
}

function patchExhibits(patch: string): Exhibit[] {
  return partsOf(patch.replace(/\r(?=\n)|\ufeff/g, ""), FILE_HEADER).flatMap(([path, hunks]) =>
    partsOf(hunks, HUNK_HEADER).map(([first, text]) => ({
      caption: `${CAPTIONS.patch}: ${path}`,
      path,
      rows: rowsOf(text, Number(first)),
    })),
  );
}

/** What each header captures, with the text below it. */
function partsOf(text: string, header: RegExp): [string, string][] {
  const [, ...parts] = text.split(header);
  return parts.flatMap((part, at): [string, string][] => (at % 2 === 0 ? [[part, parts[at + 1] ?? ""]] : []));
}

/** From lines that each start with a diff's mark. With no `first`, they have no numbers. */
function rowsOf(text: string, first = 0): Row[] {
  let next = first;
  return text.split("\n").flatMap((row): Row[] => {
    const mark = row[0];
    if (mark !== " " && mark !== "+" && mark !== "-") return [];
    return [{ mark, line: first > 0 && mark !== "-" ? next++ : 0, text: row.slice(1) }];
  });
}
