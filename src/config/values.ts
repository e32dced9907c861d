import type { Field } from "./fields.ts";

/** A glob becomes a regular expression, and V8 refuses or aborts on a far longer one. */
export const MAX_GLOB_LENGTH = 1000;

/** Reads a value as a person types it. What makes no sense comes back as text, for the schema to refuse. */
export function readValue(text: string, { kind }: Field): unknown {
  switch (kind) {
    case "integer":
      return readInteger(text) ?? text;
    case "number":
      return readNumber(text) ?? text;
    case "boolean":
      return readBoolean(text) ?? text;
    case "choice":
      return text.toLowerCase();
    case "list":
      return splitList(text);
    default:
      return text;
  }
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

function readBoolean(text: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

/** Splits at newlines and commas, except a comma that is escaped or inside a glob's `{a,b}`. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  for (const line of text.split("\n")) {
    let start = 0;
    let depth = 0;
    for (const { 0: mark, index } of line.matchAll(/\\.|[{},]/g)) {
      if (mark === "{") depth++;
      else if (mark === "}") depth = Math.max(0, depth - 1);
      else if (mark === "," && depth === 0) {
        items.push(line.slice(start, index));
        start = index + 1;
      }
    }
    items.push(line.slice(start));
  }
  return items.map((item) => withoutCurlyQuotes(item.trim())).filter(Boolean);
}

/** Chat and word processors curl quotes, and a glob or a label that kept them would match nothing. */
export function withoutCurlyQuotes(text: string): string {
  return text.replace(/^[“„]([^“”]*)[”“]$|^‘([^‘’]*)’$/, "$1$2");
}
