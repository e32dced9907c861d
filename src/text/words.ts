const NAME = /[A-Za-z_$][\w$]*/g;
const WORD = /[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+/g;

export function namesIn(text: string): string[] {
  return text.match(NAME) ?? [];
}

/** The search terms of one name: its words in lower case and, when it is a compound, the words run together. */
export function termsOf(name: string): string[] {
  const words = (name.match(WORD) ?? []).map((word) => word.toLowerCase());
  const terms = words.filter((word) => word.length > 2);
  if (words.length > 1) terms.push(words.join(""));
  return terms;
}

/** A pattern for `name` where it is not part of a longer name. */
export function wholeWord(name: string): string {
  return `(?<![\\w$])${name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}(?![\\w$])`;
}
