// Finds the headings and paragraphs of a Markdown or reStructuredText page.

import type { LineRange } from "../text/lines.ts";

const UNDERLINE = /^([=\-~^"'`#*+])\1{2,}\s*$/;
const FENCE = /^\s*(```|~~~)/;
const MAX_PARAGRAPH_LINES = 6;

export class Sections {
  private readonly headings: number[] = [];
  private readonly fenced = new Set<number>();

  constructor(private readonly lines: readonly string[]) {
    let fence: string | undefined;
    for (const [index, text] of lines.entries()) {
      const above = lines[index - 1]?.trim() ?? "";
      // Tildes as long as the title above them underline it, and open no fence.
      const underlines =
        UNDERLINE.test(text) && /\w/.test(above) && (/^[=-]/.test(text) || text.length >= above.length);
      const mark = FENCE.exec(text)?.[1];
      if (fence) {
        this.fenced.add(index + 1);
        if (mark === fence) fence = undefined;
      } else if (underlines && !text.startsWith("`") && !/\w/.test(lines[index - 2] ?? "")) this.headings.push(index);
      else if (mark) fence = mark;
      else if (/^#{1,6}\s+\S/.test(text)) this.headings.push(index + 1);
    }
  }

  isHeading(line: number): boolean {
    return this.headings.includes(line);
  }

  isFenced(line: number): boolean {
    return this.fenced.has(line);
  }

  /** From its heading, or the top of the page, to the line before the next heading. */
  around(line: number): LineRange {
    const next = this.headings.find((heading) => heading > line) ?? this.lines.length + 1;
    return [this.headings.findLast((heading) => heading <= line) ?? 1, next - 1];
  }

  /** The lines next to this one, as far as a blank line. In a table or a list, its own row or item. */
  paragraph(line: number): LineRange {
    const isText = (at: number) => /\w/.test(this.lines[at - 1] ?? "") && !FENCE.test(this.lines[at - 1] ?? "");
    const opens = (at: number) => /^\s*([|*-] |\d+\. )/.test(this.lines[at - 1] ?? "") || this.isHeading(at);
    let [first, last] = [line, line];
    while (line - first < MAX_PARAGRAPH_LINES / 2 && !opens(first) && isText(first - 1)) first--;
    while (last - first + 1 < MAX_PARAGRAPH_LINES && isText(last + 1) && !opens(last + 1)) last++;
    return [first, last];
  }

  /** At most `count` lines with words from `line` on, within its section. */
  opening(line: number, count: number): LineRange {
    const [, end] = this.around(line);
    let last = line;
    for (let at = line + 1, left = count; at <= end && left > 0; at++) {
      const text = this.lines[at - 1] ?? "";
      if (/^\.\. (_|[\w:]+:: )/.test(text) && at > line + 2 && !/^\.\. (code|note|warning|version)/.test(text)) break;
      if (!/\w/.test(text)) continue;
      last = at;
      left--;
    }
    return [line, last];
  }
}
