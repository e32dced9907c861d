// The code by which a reader judges a lead: the edit that raised it, then its patch, or else the place as it stands.

import { CAPTIONS } from "../render/leads.ts";
import { type PatchHunk, readPatch, shownRow } from "../render/read-patch.ts";
import type { Row } from "../report/page.ts";
import { describePlace } from "../report/place.ts";
import type { ResultLead } from "../report/result.ts";

export interface Exhibit {
  caption: string;
  /** Decides the colours. */
  path: string;
  rows: Row[];
}

/** The edit is left out where the lead `above` has just shown it, or where it is the place itself. */
export function exhibitsOf(lead: Partial<ResultLead> & ResultLead["cause"], above?: Partial<ResultLead>): Exhibit[] {
  const { path, line, cell, cause, edit, code, patch } = lead;
  if (!cause || code === undefined) return [];
  const isShown = [lead, above?.cause].some((place) => place && describePlace(place) === describePlace(cause));
  const changed =
    edit && !isShown
      ? [{ caption: `${CAPTIONS.edit}: ${describePlace(cause)}`, path: cause.path, rows: numbered(edit.split("\n")) }]
      : [];
  if (patch) return [...changed, ...readPatch(patch).map(patchExhibit)];
  const unmarked = code.split("\n").map((text) => ` ${text}`);
  const rows = numbered(unmarked, cell ? 0 : Math.max(1, line - 1));
  const isNew = [cause, lead.anchor].some((place) => place && describePlace(place) === describePlace(lead));
  return [...changed, { caption: `${isNew ? CAPTIONS.edit : CAPTIONS.code}: ${describePlace(lead)}`, path, rows }];
}

function patchExhibit({ path, newFirst, rows }: PatchHunk): Exhibit {
  return { caption: `${CAPTIONS.patch}: ${path}`, path, rows: numbered(rows.map(shownRow), newFirst) };
}

/** From lines that each start with a diff's mark. With no `first`, they have no numbers. */
function numbered(lines: string[], first = 0): Row[] {
  let next = first;
  return lines.map((row) => {
    const mark = row[0] as Row["mark"];
    return { mark, line: first > 0 && mark !== "-" ? next++ : 0, text: row.slice(1) };
  });
}
