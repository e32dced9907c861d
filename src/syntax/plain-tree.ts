// A rough tree for text that has no grammar, such as YAML, SQL or a Makefile. A line holds its words and signs, and then
// a block of the lines that are indented under it.

import { indentOf } from "./blocks.ts";
import { makeTree, type Tree } from "./tree.ts";

/** A word may be a dotted key or a path, and keeps its quotes. */
const TOKEN = /("[\w./-]+"|'[\w./-]+'|\w(?:[\w./-]*\w)?)|\S/g;
/** It ends in a backslash, or in the middle of a list in brackets. */
const GOES_ON = /\\$|[([][^)\]]{1,200},$/;

export function plainTree(lines: readonly string[]): Tree {
  const source = lines.join("\n");
  let [row, offset] = [0, 0];
  const join = (kind: string, children: Tree[]) => {
    const [{ start = 0, line = 1 } = {}, { end = 0, lastLine = 1 } = {}] = [children[0], children.at(-1)];
    return makeTree({ source, start, end, line, lastLine }, kind, children, kind === "block" ? "block" : undefined);
  };
  const readLine = (): Tree[] => {
    const [text = "", lineStart, line] = [lines[row], offset, ++row];
    offset += text.length + 1;
    return Array.from(text.matchAll(TOKEN), ({ 0: token, 1: word, index }) => {
      const span = { source, start: lineStart + index, end: lineStart + index + token.length, line, lastLine: line };
      return makeTree(span, word ? "word" : "", token);
    });
  };
  const readBlock = (outerDepth: number): Tree => {
    const statements: Tree[] = [];
    while (row < lines.length) {
      const depth = indentOf(lines[row] ?? "");
      if (depth >= 0 && depth <= outerDepth) break;
      const parts = [readLine()];
      if (depth < 0) continue;
      while (GOES_ON.test(lines[row - 1] ?? "")) parts.push(readLine());
      const under = readBlock(depth);
      statements.push(join("line", parts.flat().concat(under.children.length > 0 ? under : [])));
    }
    return join("block", statements);
  };
  return readBlock(-1);
}
