// Splits names and sentences into the stemmed words that searches compare.

import { ensure } from "../collections.ts";
import { literally } from "./patterns.ts";

const NAME = /[A-Za-z_$][\w$]*/g;
const WORD = /[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+/g;
/** V8 refuses a regular expression that holds a far longer text. */
const LONGEST_IN_PATTERN = 1000;

// A cache of stems: each word comes up in about ten names of a repository.
const stemCache = new Map<string, string>();
const MOST_STEMS = 200_000;

export function namesIn(text: string): string[] {
  return text.match(NAME) ?? [];
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The search terms of one name: the stems of its words and, when it is a compound, the words run together. */
export function termsOf(name: string): string[] {
  const words = (name.match(WORD) ?? []).map((word) => word.toLowerCase());
  const terms = words.filter((word) => word.length > 2).map(stemOf);
  if (words.length > 1) terms.push(words.join(""));
  return terms;
}

/** Whether `termsOf(name)` has one of these. It stems only words that start like a term, so it suits a whole repository. */
export function termTest(terms: ReadonlySet<string>): (name: string) => boolean {
  const starts = new Set(Array.from(terms, startOf));
  return (name) => {
    const words = name.match(WORD);
    if (!words) return false;
    for (const word of words)
      if (word.length > 2 && starts.has(startOf(word)) && terms.has(stemOf(word.toLowerCase()))) return true;
    return words.length > 1 && starts.has(startOf(words[0])) && terms.has(words.join("").toLowerCase());
  };
}

/** A number for the first two letters, whatever their case. Stemming never changes those two. */
function startOf(word: string): number {
  return (word.charCodeAt(0) & 31) * 32 + (word.charCodeAt(1) & 31);
}

/** A pattern for `name` where it is not part of a longer name. A very long name is matched by its start alone. */
export function wholeWord(name: string): string {
  const start = literally(name.slice(0, LONGEST_IN_PATTERN));
  return `(?<![\\w$])${start}${name.length > LONGEST_IN_PATTERN ? "" : "(?![\\w$])"}`;
}

/** Where the whole word starts, each time that the text has it. */
export function columnsOf(word: string, text: string): number[] {
  return Array.from(text.matchAll(new RegExp(wholeWord(word), "g")), ({ index }) => index);
}

/** Crude, but it lets "parsing" and "retries" in a sentence meet `parse` and `retry` in the code. */
function stemOf(word: string): string {
  if (word.length < 4) return word;
  if (stemCache.size > MOST_STEMS) stemCache.clear();
  return ensure(stemCache, word, () =>
    word.replace(/(?<=\w{3})(ie[sd]|ing|ed|e[sr]s?|(?<![su])s|[ey])$/, "").replace(/(\w)\1$/, "$1"),
  );
}

const FILLER = new Set(
  `about add added adds after all allow also and any are because been before bug but can change chore could does don feat fix fixed
  fixes for from has have into issue its make more not now only our please refactor should some than that the their them then there
  these this use used using was were when where which while will with without would you`.split(/\s+/),
);

/** Drops common English words. They are rare in code, so a ranking by rarity would take them for strong evidence. */
export function withoutFiller(text: string): string {
  return text.replace(/(?<![\w$.`])[A-Za-z][a-z]+(?![\w$`(])/g, (word) => (FILLER.has(word.toLowerCase()) ? "" : word));
}
