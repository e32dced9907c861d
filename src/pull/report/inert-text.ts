// Makes repository text safe to post by writing it as code, in which a forge makes no mention, backlink, emoji or HTML.

import { codeSpan, fenced } from "../../render/markup.ts";
import { clip } from "../../text/wording.ts";

const LONGEST_NAME = 80;
const WORD_OR_QUOTE = /`[^`]+`\S*|"[^"]*"\S*|\S+/g;
const WORD_IN_PUNCTUATION = /^(\(?)(.+?)(\)?[,.;:]?)$/s;
const PLAIN_WORD = /^([A-Za-z][a-z]*|\d+)$/;

// GitHub's parser, unlike CommonMark, bounds a delimiter: at 80 backticks for a span and 255 for a fence.
// A zero-width space breaks up any run that could outgrow ours.
function withShortBacktickRuns(text: string): string {
  return text.replace(/`{64}(?=`)/g, "$&\u200b");
}

export function inertSpan(text: string): string {
  return codeSpan(withShortBacktickRuns(text));
}

export function inertBlock(text: string, info: string): string {
  return fenced(withShortBacktickRuns(text), info);
}

/** A symbol's name. That of a test block is a whole sentence, so it may be cut short. */
export function inertName(name: string): string {
  return inertSpan(clip(name, LONGEST_NAME));
}

/** A sentence that quotes the repository: all but its plain words become code. */
export function inertSentence(sentence: string): string {
  return (sentence.replace(/\s+/g, " ").match(WORD_OR_QUOTE) ?? [])
    .map((token) =>
      token.replace(WORD_IN_PUNCTUATION, (_, before: string, word: string, after: string) =>
        PLAIN_WORD.test(word) ? token : `${before}${inertSpan(word.replace(/^`([^`]+)`$/, "$1"))}${after}`,
      ),
    )
    .join(" ");
}
