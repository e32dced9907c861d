// Orders a changed symbol's uses outside the diff as a reviewer would want them.

import { bestFirst, groupBy, interleave } from "../collections.ts";
import { classify, subjectOf } from "../files/classify.ts";
import { closeness } from "../languages/paths.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import { lastLineUnder } from "../syntax/blocks.ts";
import { type CodeSymbol, placeKey } from "../workspace/source-file.ts";
import { type Concern, concernOf, mannerOf } from "./concern.ts";
import type { EditSet } from "./edit-set.ts";
import type { Effects } from "./effects.ts";

export interface Use extends Link {
  concern: Concern;
}

export interface OutsideUses {
  callers: Use[];
  tests: Use[];
}

/** Reading a call's arguments takes time, and a hub has thousands of calls. */
const MAX_READ_CALLS = 300;
const MAX_VARIED = 60;
const MAX_ARGUMENT_LINES = 60;
/** A line that goes on below with arguments, attributes or fields, and not with a block of statements. */
const OPENS_ARGUMENTS = /([(,]|[(,]\s*[[{]|\w\s?\{)$|<[\w.]+(\s[^>]*)?$/;
/** A condition that ends in `name(` has that call's arguments below it, before its block. */
const OPENS_BLOCK = /^(\} ?)?((if|else|for|while|switch|match)\b(?!.*\w\($)|(class|func|fn|impl|interface)\b)/;

/** Whether the diff writes this use: its own line, or an argument or parameter on a line below. */
export function isUpdated({ file, line, usage }: Link, edits: EditSet): boolean {
  if (edits.touches(file, line)) return true;
  const code = file.codeOn(line).trim();
  const isHeading = usage === "inherit" || usage === "override";
  if (!isHeading && (!OPENS_ARGUMENTS.test(code) || OPENS_BLOCK.test(code))) return false;
  const last = isHeading
    ? (file.symbolAt(line)?.signatureEnd ?? line)
    : lastLineUnder(file.lines, line, MAX_ARGUMENT_LINES);
  // An argument that is only removed stood before `headStart`.
  return (edits.fileOf(file)?.substance ?? []).some(
    ({ hunk: { headStart, added } }) => line < headStart && headStart <= last + Number(added === 0 && !isHeading),
  );
}

/** One use for each line. */
export function outsideUses(symbol: CodeSymbol, links: Link[], edits: EditSet, effects?: Effects): OutsideUses {
  const isRemoved = symbol.file.side === "base";
  const isOutside = (link: Link) => {
    const { file, line, usage } = link;
    const isRecursive = file === symbol.file && line >= symbol.start && line <= symbol.end;
    if (usage === "read" && file.line(line).trimStart().startsWith("</")) return false; // A closing tag
    // An import tells a reader nothing, unless what it names is gone. Then even a new line is worth pointing at.
    return isRemoved || (usage !== "import" && !isRecursive && !isUpdated(link, edits));
  };
  const lines = groupBy(links.filter(isOutside), placeKey);
  const distinct = [...lines.values()]
    .map((same) => bestFirst(same, ({ confidence }) => confidence)[0] as Link)
    .map((link, index): Use => ({ ...link, concern: concernOf(link, index < MAX_READ_CALLS ? effects : undefined) }));
  const merit = ({ file, usage, confidence }: Link) =>
    confidence *
    (usage === "call" || usage === "write" ? 1 : usage === "import" ? 0.3 : 0.7) *
    (classify(file.path).isSample ? 0.4 : 1) *
    (4 + closeness(file.path, symbol.file.path) + Number(subjectOf(file.path) === subjectOf(symbol.file.path)));
  const spread = (uses: Use[], keyOf: (use: Use) => unknown) => interleave([...groupBy(uses, keyOf).values()]);
  // A second use in one function, or in one manner, says less than a first use in another.
  const varied = (uses: Use[]) => {
    const byFunction = spread(bestFirst(uses, merit), ({ file, line }) => file.fragmentAt(line));
    return [...spread(byFunction.slice(0, MAX_VARIED), mannerOf), ...byFunction.slice(MAX_VARIED)];
  };
  const ordered = (uses: Use[]) => {
    const tiers = groupBy(uses, ({ confidence, concern }) => concern.level * (confidence < CONFIDENT ? 0.1 : 1));
    return bestFirst(tiers, ([level]) => level).flatMap(([, tier]) => varied(tier));
  };
  const isTest = ({ file, line }: Link) => file.isTestAt(line);
  return { callers: ordered(distinct.filter((link) => !isTest(link))), tests: ordered(distinct.filter(isTest)) };
}
