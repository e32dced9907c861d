// Picks out the identifiers, paths, quotes and stack frames in a text in words.

import { unique } from "../collections.ts";
import { type Frame, framesIn } from "../languages/stack-traces.ts";

/** What a text in words spells exactly. */
export interface Entities {
  /** Written as code is: compound, qualified, called or in backticks. */
  identifiers: string[];
  paths: string[];
  /** Phrases in quotes, which may be messages that the code prints. */
  quotes: string[];
  frames: Frame[];
  words: number;
}

export const PATH = /(?<![\w./-])(?:[\w.@-]+\/)*[\w.-]+\.[a-z]{1,5}\b(?![.(]\w|\()|(?<![\w./-])(?:[\w.@-]+\/)+[\w.-]+/g;
export const NAME_CHAIN = /(?<![\w$])[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*(\(\)?)?/g;
const QUOTE =
  /(?<!\w)(["'`\u201c\u2018])([^\n"`\u201d]{8,200}?)["'`\u201d\u2019](?!\w)|\b\w*(?:Error|Exception|panic): (.{8,200})/g;

export function looksLikeCode(word: string): boolean {
  return /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z]_|_[A-Za-z]|\w\w(\.|::|#)\w\w|\($|\(\)$/.test(word);
}

export function entitiesIn(text: string): Entities {
  const prose = text.replace(/https?:\/\/\S+/g, " ");
  const inBackticks = new Set(
    Array.from(prose.matchAll(/`([^`\n]+)`/g), ([, code = ""]) => code.match(NAME_CHAIN) ?? []).flat(),
  );
  const chains = prose.match(NAME_CHAIN) ?? [];
  const quotes = Array.from(prose.matchAll(QUOTE), ([, , quoted, message]) => (quoted ?? message ?? "").trim());
  return {
    identifiers: unique(
      chains
        .filter((chain) => inBackticks.has(chain) || looksLikeCode(chain))
        .map((chain) => chain.replace(/\(\)?$/, "")),
    ),
    paths: unique(prose.match(PATH) ?? []),
    quotes: unique(quotes.filter((quote) => quote.includes(" "))),
    frames: framesIn(text),
    words: chains.length,
  };
}
