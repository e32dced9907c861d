// Gives text that has no grammar a tree of lines and words, so that it can be compared and matched as code is.

import { linesFrom } from "../text/lines.ts";
import { makeTree, type Tree } from "./tree.ts";

const TOKEN = /([\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*)|\S/gu;
/** A longer line is data. */
const LONGEST_LINE = 1000;

/** Of lines `first` to `last`, as far as the text has them. */
export function textTree(lines: readonly string[], first: number, last: number): Tree {
  const numbers = linesFrom(Math.max(1, first), Math.min(last, lines.length));
  const source = numbers.map((line) => `${lines[line - 1]}\n`).join("");
  let offset = 0;
  const children = numbers.flatMap((line) => {
    const [text = "", from] = [lines[line - 1], offset];
    offset += text.length + 1;
    const span = (start: number, end: number) => ({
      source,
      start: from + start,
      end: from + end,
      line,
      lastLine: line,
    });
    const tokens = Array.from(text.length > LONGEST_LINE ? [] : text.matchAll(TOKEN), ({ 0: token, 1: word, index }) =>
      makeTree(span(index, index + token.length), word ? "word" : "", token),
    );
    return tokens.length > 0 ? makeTree(span(text.search(/\S/), text.trimEnd().length), "line", tokens) : [];
  });
  const whole = { source, start: 0, end: source.length, line: numbers[0] ?? 1, lastLine: numbers.at(-1) ?? 1 };
  return makeTree(whole, "lines", children, "block");
}
