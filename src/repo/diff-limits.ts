// Limits on how much of a diff is compared. A changed line costs a few hundred bytes in the later stages, and these
// keep any diff within a small heap.

import { bestFirst, sum } from "../collections.ts";
import { changedLineCount, type Hunk } from "./hunks.ts";

export const OVER_LIMIT = "over the limit of";

interface Limit<T> {
  most: number;
  name: string;
  amountOf(item: T): number;
}

/** The two versions of a file whose content changed. */
interface Size {
  bytes: number;
  lines: number;
}

const LINES_IN_FILE = { most: 200_000, name: "200,000 lines in a file" };
const COMPARED: Limit<Size>[] = [
  { most: 5000, name: "5,000 changed files", amountOf: () => 1 },
  { most: 64 * 2 ** 20, name: "64 MiB in changed files", amountOf: ({ bytes }) => bytes },
  { most: 2_000_000, name: "2,000,000 lines in changed files", amountOf: ({ lines }) => lines },
];
const CHANGED: Limit<Hunk[]> = {
  most: 250_000,
  name: "250,000 changed lines",
  amountOf: changedLineCount,
};

/** For each file that is not to be compared, the limit that it is past. */
export function tooLargeToCompare<File>(versions: Map<File, Buffer[]>): Map<File, string> {
  const refused = new Map<File, string>();
  const sizes = new Map<File, Size>();
  for (const [file, sides] of versions) {
    const lines = sides.map(countLines);
    if (Math.max(...lines) > LINES_IN_FILE.most) refused.set(file, `${OVER_LIMIT} ${LINES_IN_FILE.name}`);
    else sizes.set(file, { bytes: sum(sides, ({ length }) => length), lines: sum(lines, (count) => count) });
  }
  return new Map([...refused, ...overflow(sizes, ({ bytes }) => bytes, COMPARED)]);
}

/** The files that are past the limit on changed lines, which is known only after they are compared. */
export function tooManyChangedLines<File>(hunks: Map<File, Hunk[]>): Map<File, string> {
  return overflow(hunks, CHANGED.amountOf, [CHANGED]);
}

/** The files that do not fit the limits. The smallest are admitted first, as the largest are mostly generated. */
function overflow<File, T>(items: Map<File, T>, sizeOf: (item: T) => number, limits: Limit<T>[]): Map<File, string> {
  const refused = new Map<File, string>();
  const accounts = limits.map((limit) => ({ ...limit, used: 0 }));
  for (const [file, item] of bestFirst(items, ([, each]) => -sizeOf(each))) {
    const full = accounts.find(({ used, amountOf, most }) => used + amountOf(item) > most);
    if (full) refused.set(file, `${OVER_LIMIT} ${full.name}`);
    else for (const account of accounts) account.used += account.amountOf(item);
  }
  return refused;
}

function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
  return lines;
}
