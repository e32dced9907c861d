// Makes a notebook's text readable as Python.

import { cellOpenedBy } from "../../repo/notebook.ts";

/** Any other cell magic, such as `%%bash`, makes its cell another language. */
const FOREIGN_CELL = /^%%(?!(time|timeit|capture|prun|debug)\b)/;
const TIMED = /^(\s*)(%time(?:it)? +)(?=[A-Za-z_])/;
// Not `% x` or `!= x`, which may continue an expression.
const COMMAND = /^(\s*(?:[\w, ]+=\s*)?)(?:%%?[A-Za-z]|![^=]|\?|[\w.]+\?\??$).*/;

/** Leaves only the Python of a notebook's text. */
export function pythonOfCells(text: string): string {
  let isPython = false;
  const lines = text.split("\n").map((line) => {
    const opened = cellOpenedBy(line);
    if (opened) isPython = opened === "python";
    else if (FOREIGN_CELL.test(line)) isPython = false;
    if (opened || !isPython) return "";
    // A number stands in for a magic, which may be the only statement of its block.
    return line
      .replace(TIMED, (_, indent: string, magic: string) => indent + "0;".padEnd(magic.length))
      .replace(COMMAND, (_, before: string) => `${before}0`);
  });
  return lines.join("\n");
}
