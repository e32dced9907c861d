// Puts a repository's text into Markdown so that it stays text.

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** A code block that nothing in `text` can close. */
export function fenced(text: string, info: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${info}\n${text}\n${fence}`;
}

/** Text on one line, with control characters spelt out. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, (character) => {
    const escaped = JSON.stringify(character).slice(1, -1);
    return escaped === character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : escaped;
  });
}

/** Inline code, in which Markdown, HTML, mentions and issue links have no effect. */
export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestBacktickRun(text) + 1);
  const pad = /^[` ]|[` ]$|^$/.test(text) ? " " : "";
  return `${ticks}${pad}${visible(text)}${pad}${ticks}`;
}
