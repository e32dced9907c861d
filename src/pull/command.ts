// Finds a `/context` command in a comment, and parses what it asks for.

import { quoted } from "../config/fields.ts";
import { LEAST_BUDGET, type OptionsInput } from "../config/options.ts";
import { parseOptionTexts } from "../config/read.ts";
import { MAX_GLOB_LENGTH } from "../config/values.ts";
import { DiffhaloError } from "../errors.ts";

const MAX_COMMAND_LENGTH = 2000;
const MAX_FOCUS = 20;

export type Command =
  | { is: "refresh" }
  | { is: "help" }
  | { is: "review" }
  | { is: "dismiss"; leads: string[] }
  | { is: "focused"; options: Pick<OptionsInput, "budget" | "focus">; question?: string }
  | { is: "mistake"; cause: string };

/** Tells a question from a list of paths and symbols: it ends with a question mark, or has three plain words. */
function isQuestion(words: string[]): boolean {
  return (
    (words.length > 1 && words.at(-1)?.endsWith("?")) ||
    words.filter((word) => /^\p{L}[\p{Ll}']*$/u.test(word)).length >= 3
  );
}

/** The words that name leads. People go on to say why, as in `dismiss 1 and 2: it is meant`. */
function leadWordsIn(words: string[]): string[] {
  const bare = words.filter((word) => !/^(and|leads?)$/i.test(word)).map((word) => word.replace(/[.:;]$/, ""));
  const end = bare.findIndex((word, at) => at > 0 && !/\d|\w[./]\w/.test(word));
  return end < 0 ? bare : bare.slice(0, end);
}

export function parseCommand(text: string): Command {
  if (text.length > MAX_COMMAND_LENGTH) return { is: "mistake", cause: `it is over ${MAX_COMMAND_LENGTH} characters` };
  // Phones turn -- into a dash, and straight quotes into curly ones.
  const words = [...text.replace(/(^|\s)[\u2013\u2014]/g, "$1--").matchAll(/["`\u201c](.+?)["`\u201d]|\S+/g)].map(
    ([bare, inQuotes]) => inQuotes ?? bare.replace(/,$/, ""),
  );
  if (words.length === 0) return { is: "refresh" };
  if (words.length === 1 && /^(help|--help|-h|\?)$/i.test(words[0] ?? "")) return { is: "help" };
  if (words.length === 1 && /^(--)?review$/i.test(words[0] ?? "")) return { is: "review" };
  if (/^(--)?dismiss$/i.test(words[0] ?? "")) return { is: "dismiss", leads: leadWordsIn(words.slice(1)) };

  let budget: string | undefined;
  let question: string | undefined;
  const focus: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const named = /^(?:--?)?budget(?:[=:](.*))?$/i.exec(word);
    const rest = [word, ...words];
    if (!named && focus.length === 0 && !/^[-\d]/.test(word) && isQuestion(rest)) {
      question = rest.join(" ");
      break;
    }
    if (named) budget = named[1] || words.shift() || "nothing";
    else if (/^\d[\d,._]*[km]?$/i.test(word)) budget = word;
    else if (/^-|^\w+=/.test(word)) return { is: "mistake", cause: `${quoted(word)} is not an option` };
    else if (word) focus.push(word);
  }
  if (focus.length > MAX_FOCUS) return { is: "mistake", cause: `it names more than ${MAX_FOCUS} things` };
  if (focus.some(({ length }) => length > MAX_GLOB_LENGTH))
    return { is: "mistake", cause: `a path or symbol is over ${MAX_GLOB_LENGTH} characters` };
  try {
    const options = { budget: parseOptionTexts({ budget }, () => "/context").budget, focus };
    return { is: "focused", options, question };
  } catch (error) {
    if (!(error instanceof DiffhaloError)) throw error;
    const cause = `the budget must be a whole number of at least ${LEAST_BUDGET}, not ${quoted(budget)}`;
    return { is: "mistake", cause };
  }
}

/** What follows `/context` on the first line that it starts, outside quotes, code and HTML comments. */
export function commandIn(body: string): string | undefined {
  let closes: RegExp | undefined;
  for (const line of body.replace(/^\ufeff/, "").split(/\r\n?|\n/)) {
    if (closes) {
      if (closes.test(line)) closes = undefined;
      continue;
    }
    const command = /^ {0,3}\/context(?:\s(.*))?$/is.exec(line);
    if (command) return (command[1] ?? "").trim().slice(0, MAX_COMMAND_LENGTH + 1);
    closes = endOfBlockOpenedBy(line);
  }
  return undefined;
}

function endOfBlockOpenedBy(line: string): RegExp | undefined {
  // Anyone can comment, and the app reads it while answering the webhook, so no pattern here may be quadratic.
  const fence = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  if (fence) return new RegExp(`^ {0,3}${fence[0]}{${fence.length},}\\s*$`);
  // A quote runs on into the lines below it, until a blank one.
  if (/^ {0,3}>.*[^>\s]/.test(line)) return /^[\s>]*$/;
  if (line.lastIndexOf("<!--") > line.lastIndexOf("-->")) return /-->/;
  return /<(pre|blockquote)\b/i.test(line) && !/<\/(pre|blockquote)>/i.test(line) ? /<\/(pre|blockquote)>/i : undefined;
}
