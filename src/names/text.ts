// A file as the readers of names see it: plain text, with the blocks that its indentation shows.

import { isComment } from "../languages/line-looks.ts";
import { indentOf, parentLine } from "../syntax/blocks.ts";
import { linesFrom } from "../text/lines.ts";
import type { Found } from "./found.ts";

const MAX_LINE_LENGTH = 1000;
/** Of a definition's annotations, or its signature. */
const MAX_HEADING_LINES = 200;

export type Groups = Partial<Record<string, string>>;

export class Text {
  /** Comments, and lines too long for a person to have written, are blank. */
  readonly lines: string[];
  readonly whole: string;
  private readonly starts: number[] = [];

  constructor(
    readonly path: string,
    lines: readonly string[],
  ) {
    this.lines = lines.map((line) =>
      line.length > MAX_LINE_LENGTH || isComment(line) || /^\s*--( |$)/.test(line) ? "" : line,
    );
    this.whole = this.lines.join("\n");
    let offset = 0;
    for (const line of this.lines) {
      this.starts.push(offset);
      offset += line.length + 1;
    }
  }

  line(number: number): string {
    return this.lines[number - 1] ?? "";
  }

  between(first: number, last: number): string {
    return this.lines.slice(Math.max(0, first - 1), last).join("\n");
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The lines that this one is indented under, nearest first. */
  parents(line: number): number[] {
    const found: number[] = [];
    for (let at = parentLine(this.lines, line); at !== undefined; at = parentLine(this.lines, at)) {
      // A brace on a line of its own has no words, and `) -> int:` only ends the line that opens a block.
      const depth = indentOf(this.line(at));
      const isOpener = (text: string) => indentOf(text) === depth && !/^\s*[)\]]/.test(text);
      const from = Math.max(0, at - MAX_HEADING_LINES);
      if (!isOpener(this.line(at))) at = from + this.lines.slice(from, at).findLastIndex(isOpener) + 1 || 1;
      found.push(at);
    }
    return found;
  }

  /** The first group of the pattern on the nearest such line that matches. */
  under(line: number, pattern: RegExp): string | undefined {
    return this.parents(line)
      .map((at) => pattern.exec(this.line(at))?.[1])
      .find(Boolean);
  }

  /** The last line of what is indented under this one. */
  blockEnd(line: number): number {
    const depth = indentOf(this.line(line));
    let end = line;
    for (let at = line + 1; at <= this.lines.length; at++) {
      const text = this.line(at);
      if (text.trim() === "") continue;
      if (indentOf(text) <= depth && !(indentOf(text) === depth && /^\s*([)\]{]|\}[,)].*[{(]$)/.test(text))) break;
      end = at;
    }
    return end;
  }

  /** The same for a key in config, whose list need not be indented. */
  entryEnd(line: number): number {
    const isItem = (at: number) => this.line(at).startsWith(`${" ".repeat(indentOf(this.line(line)))}- `);
    let end = this.blockEnd(line);
    while (!isItem(line) && isItem(end + 1)) end = this.blockEnd(end + 1);
    return end;
  }

  /** The lines directly under this one that match, each named by the pattern's first group. */
  children(line: number, pattern: RegExp): Found[] {
    return linesFrom(line + 1, this.blockEnd(line)).flatMap((at) => {
      const name = pattern.exec(this.line(at))?.[1];
      return name && this.parents(at)[0] === line ? { name, line: at, lastLine: this.blockEnd(at) } : [];
    });
  }

  /** The line of the definition that the annotation on this line stands above. */
  annotated(line: number): number {
    let at = line;
    while (
      at < Math.min(this.lines.length, line + MAX_HEADING_LINES) &&
      /^\s*(@|#?\[|$)/.test(this.line(at)) &&
      !/\)\s+(public|async|fun)\b/.test(this.line(at))
    ) {
      const isOpen = this.line(at).split("(").length > this.line(at).split(")").length;
      at = (isOpen ? this.blockEnd(at) : at) + 1;
    }
    return at;
  }

  /** One for each match. Its groups `name` and `within` fill those fields, and `more` may add to them, multiply it or drop it. */
  find(pattern: RegExp, more?: (groups: Groups, line: number) => Partial<Found> | Partial<Found>[]): Found[] {
    return [...this.whole.matchAll(pattern)].flatMap((match) => {
      const groups: Groups = match.groups ?? {};
      const { name = "", within } = groups;
      const line = this.lineAt(match.index + Math.max(0, name ? match[0].lastIndexOf(name) : match[0].search(/\S/)));
      return [more?.(groups, line) ?? {}].flat().map((extra) => ({ name, within, line, ...extra }));
    });
  }
}

/** A reader that is one pattern. */
export function matching(pattern: RegExp, fields: Partial<Found> = {}): (text: Text) => Found[] {
  return (text) => text.find(pattern, () => fields);
}
