// Spells out the characters that a terminal would obey, a browser would drop, or that reorder the text round them.

const UNSEEN = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** As JSON writes it, so that JSON which is made visible keeps its values. */
function spelt(character: string): string {
  const escaped = JSON.stringify(character).slice(1, -1);
  return escaped === character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : escaped;
}

/** Text on one line. */
export function visible(text: string): string {
  return text.replace(UNSEEN, spelt);
}

/** Text that keeps its line breaks and tabs. */
export function visibleLines(text: string): string {
  return text.replace(UNSEEN, (character) => (character === "\n" || character === "\t" ? character : spelt(character)));
}

/** A whole JSON file. */
export function visibleJson(value: unknown): string {
  return visibleLines(`${JSON.stringify(value, null, 2)}\n`);
}

/** Text for the middle of a line, in which a CI runner will find no command. It reads `##[name]` anywhere. */
export function logText(text: string): string {
  return visible(text).replace(/##(?=(?:vso)?\[)/g, "## ");
}

/** A whole line. A runner also reads `::name::` at its start, where `./` leaves a path meaning the same. */
export function logLine(text: string): string {
  return logText(text).replace(/^(?=\s*::)/, "./");
}
