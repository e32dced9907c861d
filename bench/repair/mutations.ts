// Small slips in Python source, chosen by text alone so that they owe nothing to the engine under test.
import { createHash } from "node:crypto";

/** New text for one line, counted from 1. */
export interface Edit {
  path: string;
  line: number;
  text: string;
}

const SLIPS = Object.entries({
  " == ": " != ",
  " != ": " == ",
  " < ": " >= ",
  " > ": " <= ",
  " <= ": " > ",
  " >= ": " < ",
  " is None": " is not None",
  " is not None": " is None",
  " and ": " or ",
  " or ": " and ",
  " + 1": " + 2",
  " - 1": " - 2",
  "min(": "max(",
  "max(": "min(",
});
const PROSE = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;

/** At most one mutation for each line of code, in an order that the seed fixes. */
export function mutationsOf(path: string, source: string, seed: string): Edit[] {
  const lines = source.split("\n");
  // The demonstration at a module's foot is run by no test.
  const [library = ""] = source.split(/^if __name__ == /m);
  const code = library.replace(PROSE, (prose) => prose.replace(/[^\n]/g, "_")).split("\n");
  const all = code.flatMap((masked, at) =>
    SLIPS.filter(([from]) => masked.includes(from)).map(([from, to]) => {
      const [original, column] = [lines[at] ?? "", masked.indexOf(from)];
      const text = original.slice(0, column) + to + original.slice(column + from.length);
      const order = createHash("sha256").update(`${seed} ${path} ${at} ${from}`).digest("hex");
      return { order, edit: { path, line: at + 1, text } };
    }),
  );
  all.sort((a, b) => (a.order < b.order ? -1 : 1));
  return [...new Map(all.map(({ edit }) => [edit.line, edit])).values()];
}
