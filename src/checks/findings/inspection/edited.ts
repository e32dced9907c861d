// The definitions that one part of the change edits, for the checks that compare their two versions.

import type { EditSet } from "../../../change/edit-set.ts";
import { unique } from "../../../collections.ts";
import type { CodeSymbol } from "../../../workspace/source-file.ts";
import type { Part } from "./inquiry.ts";

/** A changed line counts for the outermost definition on it, so the members of a class on one line are added here. */
export function editedSymbols({ symbols, files }: EditSet): CodeSymbol[] {
  const sharingLine = files.flatMap(
    ({ head, added }) => head?.symbols.filter(({ line, parent }) => added.has(line) && parent?.line === line) ?? [],
  );
  return unique([...symbols.keys(), ...sharingLine.filter(({ standalone }) => standalone)]);
}

/** The classes of head that base has too, and whose own lines or members changed. */
export function editedClasses({ workspace, edits }: Part): CodeSymbol[] {
  const classes = [...edits.symbols.keys()].flatMap((symbol) => {
    const type = symbol.kind === "class" ? symbol : symbol.parent;
    return (type?.kind === "class" && (type.file.side === "head" ? type : workspace.counterpartOf(type))) || [];
  });
  return unique(classes).filter((type) => workspace.counterpartOf(type));
}

/** The paths of the source files in which more than comments and layout changed. */
export function editedSourceIn({ edits }: Part): string[] {
  return edits.files.flatMap(({ head, substance }) => (head?.language && substance.length > 0 ? head.path : []));
}
