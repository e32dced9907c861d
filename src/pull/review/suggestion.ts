// Writes a fix as a suggestion. One click commits it, so it is posted exactly as given or not at all.

import { fenced } from "../../render/markup.ts";
import { MASK } from "../../text/credential-looks.ts";
import { redactText } from "../../text/redact.ts";
import { visibleLines } from "../../visible.ts";

const LONGEST = 4000;
const UNSAFE = [
  // Characters that a reader cannot see, or that reorder the text.
  /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/u,
  // GitHub's parser bounds the length of a fence.
  /`{64}/,
  // Bots take `/approve` and `@bot merge` from the start of a line, even inside a fence.
  /^[ \t]*(\/[\w-]+(\s|$)|@[\w[\]-]+[ \t]+\w)/m,
];
/** What stands for left-out code in the text that a model is shown. */
const GAPS = ["…", "⋮"];

/** The block that replaces `code`, the lines under the comment. Undefined if it is unsafe or changes nothing. */
export function suggestionBlock(suggestion: string, code: string, label = ""): string | undefined {
  const text = suggestion.replaceAll("\r\n", "\n").replace(/\n$/, "");
  if (!text.trim() || text.length > LONGEST || text === code.replaceAll("\r", "")) return undefined;
  // Where the model saw a mask, its fix would overwrite a value that it never knew.
  if (text.includes(MASK) || [text, code].some((lines) => redactText(lines, "code") !== lines)) return undefined;
  // The model saw such characters spelt out, and would write them so.
  if (visibleLines(code) !== code.replaceAll("\r", "\\r")) return undefined;
  if (GAPS.some((gap) => text.includes(gap) && !code.includes(gap))) return undefined;
  return UNSAFE.some((pattern) => pattern.test(text)) ? undefined : fenced(text, label);
}
