// Scores a selector on the real regressions. Of the sealed part it gives totals alone.
import { parseArgs } from "node:util";
import { bestFirst, groupBy } from "../../src/collections.ts";
import { table } from "../../src/evaluation/report.ts";
import { estimate, withError } from "../estimate.ts";
import { mean } from "../yardstick/measure.ts";
import { RUN_FLAGS, runCases } from "../yardstick/run.ts";
import type { Row } from "../yardstick/summary.ts";
import { type Pair, readPairs } from "./pairs.ts";

/** A repair may lie in any text, so the baselines search all but prose, translations and pictures. */
const SEARCHED =
  /^(?!.*(\.(md|rst|pot?|svg|png|jpe?g|gif|ico|pdf|woff2?|[ot]tf|map|lock|min\.js|snap)$|(^|\/)(locales?|i18n|l10n|translations?)\/))/i;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...RUN_FLAGS,
    budget: { type: "string", default: "default" },
    sealed: { type: "boolean", default: false },
  },
});
if (flags.sealed && (flags.out || flags.keep || flags.only))
  throw new Error("--sealed gives totals alone, so it takes no --out, --keep or --only");

const pairs = readPairs("outside", flags.sealed)
  .filter(({ id, language, why }) => new RegExp(flags.only).test(`${id} ${language} ${why}`))
  .filter((_, index) => index % Number(flags.every) === 0);
const judged = await runCases(pairs, flags, positionals, SEARCHED);
const rows = pairs.map(
  (pair) => ({ ...pair, ...judged.find(({ id }) => id === pair.id) }) as Omit<Pair, "needs"> & Row,
);

const holdsLine = ({ needs }: Row) => Number(needs.some(({ credit }) => credit > 0));
const knowable = rows.filter(({ rule }) => rule !== "none");
const totals = {
  Cases: `${rows.length}`,
  Score: withError(estimate(rows, ({ score }) => score)),
  "Holds a repaired line": withError(estimate(rows, holdsLine)),
  "Halo, tokens": withError(
    estimate(rows, ({ halo }) => halo),
    0,
  ),
  "A lead points at it": withError(estimate(rows, ({ led }) => led)),
  "Where a rule could know": `${knowable.filter(({ led }) => led).length} of ${knowable.length}`,
  Failed: `${rows.filter(({ failed }) => failed).length}`,
};
console.log(table(Object.keys(totals), [Object.values(totals)]));

if (!flags.sealed) {
  const missed = (own: typeof rows) => own.filter((row) => !holdsLine(row));
  const byLink = bestFirst(
    groupBy(rows, ({ why = "" }) => why),
    ([, own]) => missed(own).length,
  ).map(([why, own]) => [
    why,
    `${missed(own).length} of ${own.length}`,
    `${missed(own).filter(({ file }) => file > 0).length}`,
    `${missed(own).filter(({ rule }) => rule !== "none").length}`,
    mean(own.map(({ score }) => score)).toFixed(2),
  ]);
  console.log(`\n${table(["Link", "Missed", "Though its file is shown", "A rule could know", "Score"], byLink)}`);
}
