// Finds which lines differ between two versions of a text.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../collections.ts";
import { splitLines } from "./decode.ts";
import { type Git, gitFailure } from "./git.ts";
import { withScratchDir } from "./scratch.ts";

/** `removed` lines from `baseStart` give way to `added` lines from `headStart`. An empty side starts at the next line. */
export interface Hunk {
  baseStart: number;
  removed: number;
  headStart: number;
  added: number;
}

export function changedLineCount(hunks: Hunk[]): number {
  return sum(hunks, ({ added, removed }) => added + removed);
}

export interface TextPair {
  before: string;
  after: string;
}

const DIFF = ["diff", "--no-index", "--text", "--unified=0", "--no-color", "--no-ext-diff", "--no-textconv", "a", "b"];

/**
 * The hunks of each pair. Git compares copies under numbered names, away from any repository or
 * configuration, so encodings, odd paths, attributes and a user's diff settings cannot alter the result.
 */
export async function diffTexts(git: Git, pairs: TextPair[]): Promise<Hunk[][]> {
  const hunks = pairs.map((pair) => (pair.before && pair.after ? [] : wholeFile(pair)));
  const edited = [...pairs.entries()].filter(([, { before, after }]) => before && after && before !== after);
  if (edited.length === 0) return hunks;

  const patch = await withScratchDir(async (dir) => {
    for (const side of ["a", "b"]) mkdirSync(join(dir, side));
    for (const [index, { before, after }] of edited) {
      writeFileSync(join(dir, "a", String(index)), before);
      writeFileSync(join(dir, "b", String(index)), after);
    }
    const nowhere = join(dir, "none");
    const env = {
      GIT_DIR: nowhere,
      GIT_CONFIG_GLOBAL: nowhere,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: "0",
      GIT_CONFIG_PARAMETERS: "",
    };
    const outcome = await git.at(dir).attempt(DIFF, { env });
    if (outcome.status !== 0 && outcome.status !== 1) throw gitFailure(DIFF, outcome);
    return outcome.stdout.toString("latin1");
  });

  let current: Hunk[] | undefined;
  for (const line of patch.split("\n")) {
    if (line.startsWith("diff ")) current = hunks[Number(/\d+$/.exec(line))];
    else if (line.startsWith("@@")) current?.push(parseHeader(line));
  }
  return hunks;
}

function parseHeader(line: string): Hunk {
  const [, from, fromCount = 1, to, toCount = 1] = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(line) ?? [];
  const [removed, added] = [Number(fromCount), Number(toCount)];
  // Git gives an empty side the number of the line before it.
  return { baseStart: Number(from) + (removed ? 0 : 1), removed, headStart: Number(to) + (added ? 0 : 1), added };
}

function wholeFile({ before, after }: TextPair): Hunk[] {
  if (before === after) return [];
  return [{ baseStart: 1, removed: splitLines(before).length, headStart: 1, added: splitLines(after).length }];
}
