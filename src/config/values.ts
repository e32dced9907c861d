// Reads an option's value as a person types it: `8k`, `0,5`, `yes`, or globs between commas.

import type { Field } from "./fields.ts";

/** A glob becomes a regular expression, and V8 refuses or aborts on a far longer one. */
export const MAX_GLOB_LENGTH = 1000;

/** What makes no sense comes back as text, for the schema to refuse. */
export function readValue(text: string, { kind }: Field): unknown {
  if (kind === "integer") return readInteger(text) ?? text;
  if (kind === "number") return readNumber(text) ?? text;
  if (kind === "boolean" && /^(true|yes|on|1)$/i.test(text)) return true;
  if (kind === "boolean" && /^(false|no|off|0)$/i.test(text)) return false;
  if (kind === "list") return splitList(text);
  return kind === "choice" ? text.toLowerCase() : text;
}

function readInteger(text: string): number | undefined {
  if (/^\+?(\d+|\d{1,3}([,_'\s]\d{3})+)$/.test(text)) return Number(text.replace(/\D/g, ""));
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([km])$/i.exec(text) ?? [];
  if (unit) return Number(`${amount}e${unit.toLowerCase() === "k" ? 3 : 6}`);
  return /^\d+(\.0{1,2}|(\.\d+)?e\+?\d+)$/i.test(text) ? Number(text) : undefined;
}

function readNumber(text: string): number | undefined {
  // A decimal comma, unless it could separate thousands.
  const decimal = /^(0,\d+|\d+,\d{1,2})$/.test(text) ? text.replace(",", ".") : text;
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(decimal) ? Number(decimal) : undefined;
}

/** Splits at newlines and commas, except a comma that is escaped or inside a glob's `{a,b}`. */
export function splitList(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/\\.|[\s\S]/g)) {
    if (piece === "{") depth++;
    if (piece === "}" && depth > 0) depth--;
    if (piece === "\n") depth = 0;
    if (depth === 0 && (piece === "," || piece === "\n")) items.push("");
    else items[items.length - 1] += piece;
  }
  return items.map((item) => withoutCurlyQuotes(item.trim())).filter(Boolean);
}

/** Chat and word processors curl quotes, and a glob or a label that kept them would match nothing. */
export function withoutCurlyQuotes(text: string): string {
  return text.replace(/^[“„]([^“”]*)[”“]$|^‘([^‘’]*)’$/, "$1$2");
}
