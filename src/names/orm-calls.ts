// Reads the columns that the calls of an ORM name, as keywords or as the keys of an object.

import { wordsOf } from "../files/keys.ts";
import { piecesOf } from "../text/items.ts";
import { joined } from "../text/patterns.ts";
import type { Found } from "./found.ts";
import type { Text } from "./text.ts";

/** A call that reads or writes rows. */
const ORM_CALL = joined("g", [
  // prisma.board.create(
  String.raw`(?:\b(?:prisma|client|db|tx)\.(?<a>\w+)\.(?:find|create|update|upsert|delete|count)\w*`,
  // createBoard(
  String.raw`|(?<!function |def )\b(?:create|update|upsert|insert|save)(?<b>[A-Z]\w+)`,
  // Board.objects.filter( and Board::where(
  String.raw`|\b(?<c>[A-Z]\w+)(?:\.objects|\.query)?(?:\.|::)`,
  // The methods of those
  String.raw`(?:where|filter|exclude|get|create|update|order|find_by|new|pluck|values)\w*!?)\(`,
]);
const ORM_KEY =
  /(?<![\w.?$])(?<name>[a-z][A-Za-z\d]*(?:_[a-z\d]+)*)(?:(?:__\w+)?=(?![=>])|: |['"] => )|(?<=^\(['"]-?)(?<first>\w+)/g;

export function ormKeysIn(text: Text): Found[] {
  return [...text.whole.matchAll(ORM_CALL)].flatMap(({ groups: { a, b, c } = {}, index, 0: callee }) => {
    const start = index + callee.length - 1;
    const within = wordsOf(a ?? b ?? c ?? "").join("_");
    return [...argumentsAt(text.whole, start).matchAll(ORM_KEY)].map(({ groups: { name, first } = {}, index: at }) => ({
      name: name ?? first ?? "",
      within,
      line: text.lineAt(start + at),
      isLoose: true,
    }));
  });
}

const MAX_CALL_LENGTH = 2000;

/** The text of a call's parentheses, with those of inner calls blanked. */
function argumentsAt(text: string, start: number): string {
  let [own, depth] = ["", 0];
  for (const { text: piece } of piecesOf(text.slice(start, start + MAX_CALL_LENGTH))) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (depth === 0) break;
    own += depth === 1 ? piece : " ".repeat(piece.length);
  }
  return own;
}
