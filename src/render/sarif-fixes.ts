// Turns a lead's patch into SARIF's `artifactChanges`.

import { groupBy } from "../collections.ts";
import { type PatchHunk, readPatch } from "./read-patch.ts";

/** `uriOf` gives a path's `artifactLocation`. */
export function artifactChangesOf<Location>(patch: string, uriOf: (path: string) => Location) {
  return Array.from(
    groupBy(readPatch(patch), ({ path }) => path),
    ([path, hunks]) => ({ artifactLocation: uriOf(path), replacements: hunks.map(replacementOf) }),
  );
}

/** Whole lines are replaced, with their ends. */
function replacementOf({ first, rows }: PatchHunk) {
  const startLine = first + rows.findIndex(({ mark }) => mark !== " ");
  const textOf = (wanted: string) => {
    const text = rows.flatMap(({ mark, text }) => (mark === wanted ? text : [])).join("");
    // SARIF counts from after a byte-order mark.
    return startLine === 1 ? text.replace(/^\ufeff/, "") : text;
  };
  const deleted = textOf("-").split("\n");
  const [endLine, endColumn] = [startLine + deleted.length - 1, (deleted.at(-1)?.length ?? 0) + 1];
  return { deletedRegion: { startLine, startColumn: 1, endLine, endColumn }, insertedContent: { text: textOf("+") } };
}
