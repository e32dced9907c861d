// Orders a changed symbol's uses outside the diff as a reviewer would want them.

import { bestFirst, groupBy, interleave } from "../collections.ts";
import { classify, subjectOf } from "../files/classify.ts";
import { closeness } from "../languages/paths.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import type { Users } from "./direct-links.ts";
import type { EditSet } from "./edit-set.ts";

export interface OutsideUses {
  callers: Link[];
  tests: Link[];
}

/** One use for each line. */
export function outsideUses({ symbol, links }: Users, edits: EditSet): OutsideUses {
  const isRemoved = symbol.file.side === "base";
  const isOutside = ({ file, line, usage }: Link) => {
    const isRecursive = file === symbol.file && line >= symbol.start && line <= symbol.end;
    // An import tells a reader nothing, unless what it names is gone. Then even a new line is worth pointing at.
    return isRemoved || (usage !== "import" && !isRecursive && !edits.touches(file, line));
  };
  const lines = groupBy(links.filter(isOutside), ({ file, line }) => `${line} ${file.path}`);
  const distinct = [...lines.values()].map((same) => bestFirst(same, ({ confidence }) => confidence)[0] as Link);
  const merit = ({ file, usage, confidence }: Link) =>
    confidence *
    (usage === "call" || usage === "write" ? 1 : usage === "import" ? 0.3 : 0.7) *
    (classify(file.path).isSample ? 0.4 : 1) *
    (4 + closeness(file.path, symbol.file.path) + Number(subjectOf(file.path) === subjectOf(symbol.file.path)));
  // A second use in one function says less than a first use in another.
  const varied = (uses: Link[]) =>
    interleave([...groupBy(bestFirst(uses, merit), ({ file, line }) => file.fragmentAt(line)).values()]);
  const ordered = (uses: Link[]) => [
    ...varied(uses.filter(({ confidence }) => confidence >= CONFIDENT)),
    ...varied(uses.filter(({ confidence }) => confidence < CONFIDENT)),
  ];
  const isTest = ({ file, line }: Link) => file.isTestAt(line);
  return { callers: ordered(distinct.filter((link) => !isTest(link))), tests: ordered(distinct.filter(isTest)) };
}
