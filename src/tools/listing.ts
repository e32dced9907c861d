// Cuts a tool's answer to a size that every client shows, and says how to get the rest.

import * as z from "zod";
import { DiffhaloError } from "../errors.ts";
import { visibleLines } from "../visible.ts";

/** VS Code moves a longer answer to a file. */
const MAX_ANSWER_LENGTH = 8000;
const FOOTER_ROOM = 100;

export const offset = z.int().min(0).optional().describe("How many results to skip, to continue an answer.");

export interface Row {
  /** The lines that it stands under, outermost first. Each is written when it changes. */
  headings?: string[];
  text: string;
}

/** The summary, then the rows that fit. `onward` is the argument that continues after so many rows. */
export function listing(summary: string, rows: Row[], skipped = 0, onward = (done: number) => `offset: ${done}`) {
  if (skipped > 0 && skipped >= rows.length)
    throw new DiffhaloError("bad-arguments", `the offset must be less than the total, ${rows.length}`);
  const room = MAX_ANSWER_LENGTH - FOOTER_ROOM;
  let answer = visibleLines(summary);
  let above: string[] = [];
  let done = skipped;
  for (const { headings = [], text } of rows.slice(skipped)) {
    const changed = headings.findIndex((heading, depth) => heading !== above[depth]);
    const longer = `${answer}\n${visibleLines([...(changed < 0 ? [] : headings.slice(changed)), text].join("\n"))}`;
    if (longer.length > room && done > skipped) break;
    answer = longer.slice(0, room);
    above = headings;
    done++;
  }
  return done < rows.length ? `${answer}\n\n${rows.length - done} more: call again with ${onward(done)}.` : answer;
}
