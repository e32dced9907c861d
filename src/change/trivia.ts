// Tells the edits that can break nothing elsewhere, though they are no mere comment or layout.

import leven from "leven";
import { classify } from "../files/classify.ts";
import { codeLinesOf, type EditedFile } from "./edit-set.ts";

const MOST_SLIPS = 2;
/** Three plain words in a row are prose. Capitals would let SQL in. */
const PROSE = /[A-Za-z][a-z]*(?: [a-z]+){2,}/g;
/** Where a message may stand: in quotes, or beside a tag. */
const MESSAGE = /"[^"]*"|'[^']*'|`[^`]*`|(?<!\w)<\w[^<>]*>[^<>]*|(?:^|>)[^<>]*<\//g;
const OWN_VERSION = /^\W*(?:\w+ ){0,4}_*version_*\W+v?\d+\.\d+[\w.+-]*\W*$/i;

/** Whether it does more than edit tests, translations or the project's own version, or mend the spelling of a message. */
export function mayBreakOthers(file: EditedFile): boolean {
  const { change, head, base } = file;
  const { kind, isData } = classify(change.path);
  if (kind === "test" || isData || change.generated) return false;
  if (head && base && file.treeEdits?.length === 0) return false;
  const [was = [], is = []] = [base, head].map((side) =>
    side ? codeLinesOf(file, side.side).map((line) => side.codeOn(line).trim()) : [],
  );
  return was.length !== is.length || was.some((line, at) => !isTrivial(line, is[at] ?? ""));
}

function isTrivial(was: string, is: string): boolean {
  if (OWN_VERSION.test(was) && OWN_VERSION.test(is)) return true;
  const withoutProse = (line: string) => line.replace(MESSAGE, (message) => message.replace(PROSE, ""));
  const isProseAlone = was.search(MESSAGE) >= 0 && withoutProse(was) === withoutProse(is);
  return isProseAlone && leven(was, is, { maxDistance: MOST_SLIPS + 1 }) <= MOST_SLIPS;
}
