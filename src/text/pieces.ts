// The first step of counting tokens: cuts a text into the words, numbers and spaces that are then merged one by one.

import { readShipped } from "../shipped-files.ts";

export const CLASSES_PATH = "data/o200k_base.json";

/** Bodies of character classes. Marks, and letters with no case, are both `upper` and `lower`. */
export type Classes = Record<"letter" | "number" | "upper" | "lower", string>;

const ASCII: Classes = { letter: "A-Za-z", number: "0-9", upper: "A-Z", lower: "a-z" };
/** Dashes, quotes, arrows, operators and boxes are in none of the classes, so ASCII's serve for them too. */
const NEEDS_UNICODE = /[^\p{ASCII}\u2010-\u2027\u2190-\u22ff\u2500-\u25ff]/u;

let forAscii: RegExp | undefined;
let forUnicode: RegExp | undefined;

/** Cuts a text as o200k_base does before it merges bytes. No token spans two pieces. */
export function piecesOf(text: string): string[] {
  if (NEEDS_UNICODE.test(text)) {
    // The classes are pinned to one version of Unicode, so that every Node counts alike. They are slow to compile.
    forUnicode ??= splitter(JSON.parse(readShipped(CLASSES_PATH).toString()));
    return text.match(forUnicode) ?? [];
  }
  forAscii ??= splitter(ASCII);
  return text.match(forAscii) ?? [];
}

function splitter({ letter, number, upper, lower }: Classes): RegExp {
  const space = "\\p{White_Space}";
  const word = (body: string) => `[^\\r\\n${letter}${number}]?${body}(?:'(?:[sSſdDmMtT]|[lL]{2}|[vVrR][eE]))?`;
  const shapes = [
    word(`[${upper}]*[${lower}]+`),
    word(`[${upper}]+[${lower}]*`),
    `[${number}]{1,3}`,
    ` ?[^${space}${letter}${number}]+[\\r\\n/]*`,
    `${space}*[\\r\\n]+`,
    `${space}+(?![^${space}])`,
    `${space}+`,
  ];
  return new RegExp(shapes.join("|"), "gu");
}
