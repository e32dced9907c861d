// Turns tree-sitter's tree into our own. Every character that is not a comment or layout ends up in a leaf, even one
// that the parser skipped or was never shown, so no change of code can hide.

import type { TreeCursor } from "web-tree-sitter";
import { directivesOf } from "./directives.ts";
import type { Grammar } from "./grammar.ts";
import { type Role, roleOfKind } from "./roles.ts";
import { makeTree, type Span, type Tree } from "./tree.ts";

/** A deeper node is kept as its text. */
const MAX_DEPTH = 400;
const LAYOUT = /^(\s|\\\n)*$/;
/** In these `(a,)` is not `(a)`. */
const NEEDS_LONE_COMMA = /tuple|subscript|token_tree|list_literal/;

export class TreeReader {
  private readonly lineStarts: Record<"source" | "parsed", number[]>;
  /** The lines on which the parser was shown other code than the source has. They are kept as text. */
  private readonly rewritten = new Set<number>();
  private readonly directivesIn: (comment: Span) => string;
  private row = 0;

  /** `parsed` is the source as its grammar prepared it. */
  constructor(
    private readonly source: string,
    parsed: string,
    private readonly grammar: Grammar,
  ) {
    this.directivesIn = directivesOf(source);
    this.lineStarts = { source: lineStartsOf(source), parsed: lineStartsOf(parsed) };
    const lines = source === parsed ? [] : source.split("\n");
    const isBlanked = (line: string, shown = "") =>
      line === shown || shown.split("").every((char, at) => char === " " || char === line[at]);
    for (const [row, shown] of (source === parsed ? [] : parsed.split("\n")).entries())
      if (!isBlanked(lines[row] ?? "", shown)) this.rewritten.add(row + 1);
  }

  read(cursor: TreeCursor): Tree {
    const whole = this.spanOf(0, this.source.length, 1);
    const children = this.childrenAt(cursor, whole, cursor.nodeType === "ERROR" ? "string" : "block", 1);
    return makeTree(whole, "file", children ?? this.gap(whole, 0, whole.end, 1, "block"), "block");
  }

  /** Undefined for a leaf. */
  private childrenAt(cursor: TreeCursor, parent: Span, role: Role | undefined, depth: number): Tree[] | undefined {
    if (depth > MAX_DEPTH || !cursor.gotoFirstChild()) return undefined;
    const children: Tree[] = [];
    let [end, line] = [parent.start, parent.line];
    do {
      const span = this.spanAt(cursor);
      if (span.line === span.lastLine && this.rewritten.has(span.line)) continue;
      children.push(...this.gap(parent, end, span.start, line, role));
      const child = this.nodeAt(cursor, span, role, depth);
      const isCutOff = span.line > line && this.grammar.startsStatement?.includes(child?.text ?? "");
      if (isCutOff) children.push(makeTree(this.spanOf(end, span.start, line), "", "\n"));
      if (child) children.push(child);
      [end, line] = [Math.max(end, span.end), span.lastLine];
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    children.push(...this.gap(parent, end, parent.end, line, role));
    return children;
  }

  private nodeAt(cursor: TreeCursor, span: Span, parentRole: Role | undefined, depth: number): Tree | undefined {
    const kind = cursor.nodeIsNamed ? cursor.nodeType : "";
    const role = kind ? (this.grammar.roles?.[kind] ?? roleOfKind(kind)) : undefined;
    const field = cursor.currentFieldName ?? undefined;
    const children =
      kind && role !== "comment" && role !== "name" ? this.childrenAt(cursor, span, role, depth + 1) : undefined;
    const isProse = role === "comment" || (children && this.isDocstring(kind, children));
    // Python prints `{x = }` as it is written.
    const isEchoed = kind === "interpolation" && children?.some(({ text }) => text === "=");
    if (children && !isProse && !isEchoed)
      return makeTree(span, kind, this.withoutOptionalSigns(kind, children), role, field);
    const written = this.source.slice(span.start, span.end);
    if (isProse && parentRole !== "string") {
      const directives = this.directivesIn(span);
      return directives ? makeTree(span, "directive", directives) : undefined;
    }
    if (!kind && parentRole !== "string" && LAYOUT.test(written)) return undefined;
    const text = role === "markup" ? asRendered(written) : written;
    return text === "" ? undefined : makeTree(span, kind, text, role, field);
  }

  /** What lies between two nodes: mostly layout, and else what the parser hides or skips. */
  private gap({ source }: Span, from: number, to: number, line: number, role: Role | undefined): Tree[] {
    const written = source.slice(from, to);
    const isKept = role === "string" ? written : role === "markup" ? asRendered(written) : !LAYOUT.test(written);
    if (!isKept) return [];
    if (role === "string" || role === "markup")
      return [makeTree(this.spanOf(from, to, line), "text", written, "string")];
    const text = written.trim();
    const start = from + written.indexOf(text);
    const isText = text.includes("\n") || this.rewritten.size > 0;
    return [
      makeTree(
        this.spanOf(start, start + text.length, line),
        isText ? "text" : "",
        text,
        isText ? "string" : undefined,
      ),
    ];
  }

  private isDocstring(kind: string, [only, ...others]: Tree[]): boolean {
    if (!this.grammar.hasDocstrings || kind !== "expression_statement" || others.length > 0) return false;
    return only?.kind === "string" && only.children.every((part) => part.kind !== "interpolation");
  }

  /** Without the comma after a list's last item, and the semicolon that a line break can replace. */
  private withoutOptionalSigns(kind: string, children: Tree[]): Tree[] {
    const [before, comma, closer] = [children.at(-3), children.at(-2), children.at(-1)];
    if (closer?.text === ";" && children.length > 1 && this.grammar.hasOptionalSemicolons) return children.slice(0, -1);
    const isTrailing = comma?.text === "," && !comma.kind && /^[)\]}]$/.test(closer?.text ?? "") && before?.kind;
    const isNeeded = () => NEEDS_LONE_COMMA.test(kind) && children.filter(({ text }) => text === ",").length === 1;
    return isTrailing && !isNeeded() ? children.toSpliced(-2, 1) : children;
  }

  private spanAt({ startIndex, endIndex }: TreeCursor): Span {
    const [line, start] = this.inSource(startIndex);
    const [lastLine, end] = this.inSource(endIndex);
    const endsOnBreak = lastLine > line && this.source[end - 1] === "\n";
    return { source: this.source, start, end, line, lastLine: lastLine - Number(endsOnBreak) };
  }

  /** Preparing keeps each line and column, but not each line's length. */
  private inSource(index: number): [line: number, offset: number] {
    const { source, parsed } = this.lineStarts;
    while ((parsed[this.row] as number) > index) this.row--;
    while ((parsed[this.row + 1] ?? Infinity) <= index) this.row++;
    const lineEnd = (source[this.row + 1] ?? this.source.length + 1) - 1;
    return [this.row + 1, Math.min(lineEnd, (source[this.row] ?? lineEnd) + index - (parsed[this.row] as number))];
  }

  /** `near` is a line at or above the start. */
  private spanOf(start: number, end: number, near: number): Span {
    const lineAt = (offset: number, from: number) => {
      let line = from;
      while ((this.lineStarts.source[line] ?? Infinity) <= offset) line++;
      return line;
    };
    const line = lineAt(start, near);
    return { source: this.source, start, end, line, lastLine: lineAt(end - 1, line) };
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

function asRendered(markup: string): string {
  return markup
    .split(/[ \t]*\n[ \t]*/)
    .filter(Boolean)
    .join(" ");
}
