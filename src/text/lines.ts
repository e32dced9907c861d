// Line numbers and ranges of them.

/** 1-based and inclusive. */
export type LineRange = [first: number, last: number];

export function linesFrom(first: number, last: number): number[] {
  const lines: number[] = [];
  for (let line = first; line <= last; line++) lines.push(line);
  return lines;
}

/** Ascending line numbers as the fewest ranges. */
export function rangesOf(lines: Iterable<number>): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

export function ascending(lines: Iterable<number>): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}

export function describeRange([first, last]: LineRange): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

/** The patterns for code are slow on a longer line. */
const LONGEST_LINE = 400;

/** The starts of the lines of a text that hold `word`. */
export function linesWith(text: string | undefined, word: string): string[] {
  return (text ?? "").split("\n").flatMap((line) => (line.includes(word) ? line.slice(0, LONGEST_LINE) : []));
}
