// Puts a repository's text into Markdown so that it stays text.

import { visible, visibleLines } from "../visible.ts";

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** A code block that nothing in `text` can close. */
export function fenced(text: string, info: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${info}\n${visibleLines(text)}\n${fence}`;
}

/** Inline code, in which Markdown, HTML, mentions and issue links have no effect. */
export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestBacktickRun(text) + 1);
  const pad = /^[` ]|[` ]$|^$/.test(text) ? " " : "";
  return `${ticks}${pad}${visible(text)}${pad}${ticks}`;
}
