// Applies a rule to a match. Only what the rule's edits touch is rewritten, so the rest keeps its layout and comments.

import type { TreeEdit } from "../change/tree-diff.ts";
import { indentOf } from "../syntax/blocks.ts";
import { nodesOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Position, Splice } from "../workspace/splice.ts";
import type { Match } from "./match.ts";
import type { Rule } from "./rule.ts";
import { canStandFor } from "./surroundings.ts";

/** Undefined where the result would not be what the rule means. */
export function applyRule(rule: Rule, match: Match, file: SourceFile): Splice[] | undefined {
  const splices = rule.edits.map((edit) => spliceOf(edit, rule, match, file));
  return splices.every((splice) => splice !== undefined) ? splices : undefined;
}

function spliceOf(edit: TreeEdit, rule: Rule, match: Match, file: SourceFile): Splice | undefined {
  const { within, before, after, at } = edit;
  const partnerOf = (node?: Tree) => node && match.partners.get(node);
  const [first, last] = [partnerOf(before[0]), partnerOf(before.at(-1))];
  const below = partnerOf(within.before.children[at.before + before.length]);
  const above = rule.openList && below ? siblingOf(below, -1) : partnerOf(within.before.children[at.before - 1]);
  const near = first ?? above ?? below;
  if (!near) return undefined;
  const splice = (from: Position, to: Position, text: string): Splice => ({ file, from, to, text });
  const [opening, closing] = [after[0], after.at(-1)];
  if (rule.isText && within.before.role !== "block") {
    const words = opening ? filled(after, rule, match, (margin) => margin) : "";
    return words === undefined ? undefined : splice(...respaced(edit, match, words));
  }
  if (!opening || !closing) return first && last && splice(...extentToDelete(first, last, file), "");

  const model = within.before.children[first ? at.before : above ? at.before - 1 : at.before] as Tree;
  const indent = (line: string) =>
    reindented(line, marginOf(rule.base, model.line), marginOf(file, near.line), rule.head, file);
  const text = filled(after, rule, match, indent);
  if (text === undefined) return undefined;
  if (first && last) {
    // A word that replaces a sign must not run into its neighbours, as in `a/b` to `a or b`.
    const spaceAt = (inNewCode: number, neighbour = "", own = "") =>
      opening.source[inNewCode] === " " && /^\w\w$/.test(neighbour + own) ? " " : "";
    const left = spaceAt(opening.start - 1, first.source[first.start - 1], text[0]);
    return splice(startOf(first), endOf(last), left + text + spaceAt(closing.end, last.source[last.end], text.at(-1)));
  }

  const [previous, next] = [within.after.children[at.after - 1], within.after.children[at.after + after.length]];
  const margin = indent(marginOf(rule.head, opening.line));
  if (within.before.role === "block" && isAloneOnItsLines(opening, closing)) {
    // After the line's end, so that a comment there stays with its statement.
    const point = above?.kind ? { line: above.lastLine, column: file.line(above.lastLine).length } : undefined;
    if (point)
      return isAloneOnItsLines(above as Tree, above as Tree) ? splice(point, point, `\n${margin}${text}`) : undefined;
    return below && startsLine(below) ? splice(startOf(below), startOf(below), `${text}\n${margin}`) : undefined;
  }
  const spacing = (left?: Tree, right?: Tree) => {
    const gap = left && right ? left.source.slice(left.end, right.start) : "";
    return gap.includes("\n") ? (near.parent?.line === near.parent?.lastLine ? " " : `\n${margin}`) : gap;
  };
  // A list's new first item brings the space after its comma.
  const trail = closing.text === "," && next?.kind && above?.end === below?.start ? spacing(closing, next) : "";
  if (above) return splice(endOf(above), endOf(above), spacing(previous, opening) + text + trail);
  return splice(startOf(near), startOf(near), text + spacing(closing, next));
}

/**
 * An edit within a line of text. No grammar says where a space matters, as it does after markup's `<`, so each side
 * has the change's spacing if the change alters that, and else keeps its own.
 */
function respaced(
  { within, before, after, at }: TreeEdit,
  { partners }: Match,
  text: string,
): [Position, Position, string] {
  const gap = (left?: Tree, right?: Tree) => (left && right ? left.source.slice(left.end, right.start) : "");
  const gapsRound = ({ children }: Tree, from: number, { length }: Tree[]): [string, string] => [
    gap(children[from - 1], children[from]),
    gap(children[from + length - 1], children[from + length]),
  ];
  const [was, is] = [gapsRound(within.before, at.before, before), gapsRound(within.after, at.after, after)];
  // Where the edit starts among the words of the match's line.
  const matched = within.before.children.findIndex((word) => partners.has(word));
  const partner = partners.get(within.before.children[matched] as Tree) as Tree;
  const line = partner.parent as Tree;
  const from = line.children.indexOf(partner) + at.before - matched;
  const [above, below] = [line.children[from - 1], line.children[from + before.length]];
  const own = gapsRound(line, from, before);
  const [left, right] = [above && (is[0] === was[0] ? own : is)[0], below && (is[1] === was[1] ? own : is)[1]];
  const written = text ? (left ?? "") + text + (right ?? "") : above && below ? (is[1] === was[1] ? right : left) : "";
  const [start, end] = [above ? endOf(above) : startOf(line), below ? startOf(below) : endOf(line)];
  // The spaces that stay are left out, so that another check's fix of the same words is the same splice.
  const [lead, trail] = [
    text && left === own[0] ? own[0].length : 0,
    text && before[0] && right === own[1] ? own[1].length : 0,
  ];
  return [
    { ...start, column: start.column + lead },
    { ...end, column: end.column - trail },
    (written ?? "").slice(lead, trail ? -trail : undefined),
  ];
}

/** The new code, with the match's own code in its holes. */
function filled(
  after: Tree[],
  { holes }: Rule,
  { fillings }: Match,
  indent: (line: string) => string,
): string | undefined {
  const { source, start } = after[0] as Tree;
  const nodes = nodesOf(after, (node) => !holes.has(node));
  // Indenting a string of several lines would change it.
  if (nodes.some(({ role, line, lastLine }) => role === "string" && lastLine > line)) return undefined;
  const own = (from: number, to: number) => source.slice(from, to).replace(/(?<=\n)[ \t]*(?=\S|$)/g, indent);
  let [text, end] = ["", start];
  for (const node of nodes) {
    const filling = fillings.get(holes.get(node) ?? "");
    if (!filling) continue;
    if (!canStandFor(filling, node)) return undefined;
    text += own(end, node.start) + sourceOf(filling);
    end = node.end;
  }
  return text + own(end, (after.at(-1) as Tree).end);
}

/** Moves a margin from under one line to under another, and turns its further steps into those of the other file. */
function reindented(margin: string, from: string, to: string, model: SourceFile, file: SourceFile): string {
  const steps = Math.round((margin.length - from.length) / stepOf(model).length);
  return steps < 0 ? to.slice(0, steps * stepOf(file).length) : to + stepOf(file).repeat(steps);
}

function marginOf(file: SourceFile, line: number): string {
  return file.line(line).slice(0, Math.max(0, indentOf(file.line(line))));
}

/** The margin of the first indented line that is not inside a comment. */
function stepOf(file: SourceFile): string {
  const line = file.lines.findIndex((text) => /^[ \t]+[^\s*]/.test(text));
  return marginOf(file, line + 1) || "  ";
}

/** Whole lines go with their line break, and anything else with the space before it. */
function extentToDelete(first: Tree, last: Tree, file: SourceFile): [Position, Position] {
  const endOfLine = (line: number) => ({ line, column: file.line(line).length });
  if (isAloneOnItsLines(first, last) && first.line > 1) return [endOfLine(first.line - 1), endOfLine(last.lastLine)];
  const { line, column } = startOf(first);
  const spaces = startsLine(first)
    ? 0
    : column - first.source.slice(first.start - column, first.start).trimEnd().length;
  return [{ line, column: column - spaces }, endOf(last)];
}

function isAloneOnItsLines(first: Tree, last: Tree): boolean {
  const rest = last.source.slice(last.end, last.source.indexOf("\n", last.end));
  return startsLine(first) && /^\s*(\/\/|#|$)/.test(rest);
}

function startsLine(node: Tree): boolean {
  return node.source.slice(node.start - startOf(node).column, node.start).trim() === "";
}

function startOf({ source, start, line }: Tree): Position {
  return { line, column: start === 0 ? 0 : start - source.lastIndexOf("\n", start - 1) - 1 };
}

function endOf({ source, end, lastLine }: Tree): Position {
  const last = source[end - 1] === "\n" ? end - 1 : end;
  return { line: lastLine, column: last - source.lastIndexOf("\n", last - 1) - 1 };
}
