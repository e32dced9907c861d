// Finds the markers that git leaves in a file which it could not merge.

import type { Node } from "./captures.ts";

/** The line of equals signs between the two is left out: it also underlines headings. */
export const CONFLICT_MARKER = /^(<{7}|>{7})(\s|$)/;
/** The grammars' names for text that a program holds as data. */
const QUOTED = /string|heredoc|nowdoc|uninterpreted/;

/** A marker inside a string is none: it is the data of a test, or of a program that merges. */
export function hasConflict(source: string, root: Node): boolean {
  if (!source.includes("<<<<<<<") && !source.includes(">>>>>>>")) return false;
  return source.split("\n").some((line, row) => CONFLICT_MARKER.test(line) && !isQuoted(root, row));
}

function isQuoted(root: Node, row: number): boolean {
  for (let node = root.descendantForPosition({ row, column: 0 }, { row, column: 1 }); node; node = node.parent)
    if (QUOTED.test(node.type) && !node.hasError) return true;
  return false;
}
