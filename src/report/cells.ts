// Splits the fragments of a notebook by cell.

import { groupBy } from "../collections.ts";
import { flagsOf } from "./changed-fragments.ts";
import { cellOf, rowsOn, type ShownFragment } from "./page.ts";
import type { PrintedRow } from "./printer.ts";

/** A fragment of a notebook's text becomes one for each cell, with lines counted within it and no separators. */
export function splitByCell(fragment: ShownFragment): ShownFragment[] {
  const whole: PrintedRow[][] = fragment.runs;
  if (!whole.some((run) => run.some(({ place }) => place))) return [fragment];
  const sideOf = (runs: PrintedRow[][]) => (rowsOn(runs.flat(), "head").length > 0 ? "head" : "base");
  const byCell = groupBy(whole.flatMap(cutAtSeparators), (run) => `${sideOf([run])} ${cellOf([run], sideOf([run]))}`);
  return [...byCell.values()].map((runs) => ({ ...fragment, side: sideOf(runs), runs, ...flagsOf(runs) }));
}

function cutAtSeparators(run: PrintedRow[]): PrintedRow[][] {
  const parts: PrintedRow[][] = [];
  let isCut = true;
  for (const row of run) {
    if (row.place?.line === 0) isCut = true;
    // A fold has no place of its own, and stays with the lines before it.
    else if (!row.place) parts.at(-1)?.push(row);
    else {
      if (isCut) parts.push([]);
      parts.at(-1)?.push({ ...row, ...row.place });
      isCut = false;
    }
  }
  return parts;
}
