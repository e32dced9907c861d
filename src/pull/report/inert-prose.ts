// Makes a model's Markdown safe to post. It is rebuilt from plain words and code, so it can mention, link and command
// nothing.

import { inertBlock, inertSpan } from "./inert-text.ts";

const FENCED = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)\n {0,3}\1 *$/gm;
const TOKEN = /(?:`[^`\n]+`|\S)+/g;
const IN_PUNCTUATION = /^([("]*)(.+?)([)",.;:?!]*)$/s;
const WORD = /^[\p{L}\p{M}\p{N}，。、]+(?:['’-][\p{L}\p{M}\p{N}]+)*$/u;
// GitHub links `GH-12` and commit ids, and a repository may link its own `TICKET-12`.
const REFERENCE = /-\d|(?<![a-z\d])[a-f\d]{7,}(?![a-z\d])/i;

/** One line in which only plain words are outside code. */
export function inertLine(text: string): string {
  return (text.match(TOKEN) ?? []).map(inertToken).join(" ");
}

function inertToken(token: string): string {
  const [, before = "", core = token, after = ""] = IN_PUNCTUATION.exec(token) ?? [];
  if (WORD.test(core) && !REFERENCE.test(core)) return token;
  // The brackets of a call belong to it.
  const closing = core.includes("(") && !core.endsWith("`") ? (/^\)*/.exec(after)?.[0] ?? "") : "";
  return before + inertSpan(core.replace(/^`([^`]+)`$/, "$1") + closing) + after.slice(closing.length);
}

/** A quotation, so that no line starts with the model's words: bots take commands from there, even inside a fence. */
export function inertQuote(markdown: string): string {
  const parts = markdown.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n").split(FENCED);
  // Splitting gives prose, a fence and its code, in turn.
  const blocks = parts.flatMap((part, index) => {
    if (index % 3 === 0) return part.split(/\n\s*\n|\n(?= *(?:[-*]|\d+\.) )/).map(inertLine);
    return index % 3 === 2 ? [inertBlock(part, "")] : [];
  });
  return blocks.filter(Boolean).join("\n\n").replace(/^/gm, "> ");
}
