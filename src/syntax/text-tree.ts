// Gives text that has no grammar, such as YAML, SQL or a Makefile, a tree of lines and words, so that it can be compared
// and matched as code is.

import { linesFrom } from "../text/lines.ts";
import { indentOf } from "./blocks.ts";
import { makeTree, type Tree } from "./tree.ts";

const WORD_OR_SIGN = /([\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*)|\S/gu;
/** An item of a list may be a dotted key or a path, and keeps its quotes. */
const ITEM_OR_SIGN = /("[\w./-]+"|'[\w./-]+'|\w(?:[\w./-]*\w)?)|\S/g;
/** It ends in a backslash, or in the middle of a list in brackets. */
const GOES_ON = /\\$|[([][^)\]]{1,200},$/;
/** A longer line is data. */
const LONGEST_LINE = 1000;

/** Lines `first` to `last` side by side, as far as the text has them. */
export function textTree(lines: readonly string[], first: number, last: number): Tree {
  const start = Math.max(1, first);
  const own = linesFrom(start, Math.min(last, lines.length)).map((line) => lines[line - 1] as string);
  const rows = tokensByLine(own, start, WORD_OR_SIGN);
  return joined(
    "block",
    rows.flatMap((tokens) => (tokens.length > 0 ? joined("line", tokens) : [])),
    start,
  );
}

/** The whole text, in which each line ends in a block of those that are indented under it. */
export function plainTree(lines: readonly string[]): Tree {
  const rows = tokensByLine(lines, 1, ITEM_OR_SIGN);
  let row = 0;
  const readBlock = (outerDepth: number): Tree => {
    const statements: Tree[] = [];
    while (row < lines.length) {
      const depth = indentOf(lines[row] ?? "");
      if (depth >= 0 && depth <= outerDepth) break;
      const from = row++;
      if (depth < 0) continue;
      while (GOES_ON.test(lines[row - 1] ?? "")) row++;
      const [tokens, under] = [rows.slice(from, row).flat(), readBlock(depth)];
      statements.push(joined("line", tokens.concat(under.children.length > 0 ? under : []), from + 1));
    }
    return joined("block", statements);
  };
  return readBlock(-1);
}

/** The pattern's one group matches a word. */
function tokensByLine(lines: readonly string[], firstLine: number, pattern: RegExp): Tree[][] {
  const source = `${lines.join("\n")}\n`;
  let offset = 0;
  return lines.map((text, row) => {
    const [from, line] = [offset, firstLine + row];
    offset += text.length + 1;
    return Array.from(text.length > LONGEST_LINE ? [] : text.matchAll(pattern), ({ 0: token, 1: word, index }) => {
      const start = from + index;
      return makeTree({ source, start, end: start + token.length, line, lastLine: line }, word ? "word" : "", token);
    });
  });
}

function joined(kind: "line" | "block", children: Tree[], lineIfEmpty = 1): Tree {
  const { source = "", start = 0, line = lineIfEmpty } = children[0] ?? {};
  const { end = 0, lastLine = line } = children.at(-1) ?? {};
  return makeTree({ source, start, end, line, lastLine }, kind, children, kind === "block" ? kind : undefined);
}
