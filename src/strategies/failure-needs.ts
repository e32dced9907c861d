import { stripVTControlCharacters } from "node:util";
import type { FailingTest } from "../files/test-report.ts";
import { type Failure, locateFailures } from "../providers/failing-tests.ts";
import type { Printer } from "../report/printer.ts";
import type { WeightedOffer } from "../select/needs.ts";
import { extractsOfUse, holderOf } from "../select/views.ts";
import { linesFrom } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The first outweighs anything else. Many failures mostly share a cause, so later ones fall towards a dependency. */
const WEIGHT = { first: 6, least: 1.5 };
const PARSE_BYTES = 300_000;
const MAX_TEST_LINES = 40;
const MAX_MESSAGE = 100;
const SAYS_NOTHING = /^((test )?failed|(collection )?failure|(build )?error|● Test suite failed to run|)$/i;
const COMPARED_VALUE = /^(expected|received|actual)[\w ]{0,20}: /i;
const CAUSE_STARTS = [
  /^(?=panic: )/gm,
  // jest
  /^● Test suite failed to run/g,
  // pytest
  /^E {3}(?=\S)/gm,
  // testify
  /^[ \t]*Error: +\t/gm,
  // Go's tests and its compiler
  /^ *\S+\.go:\d+(:\d+)?: /gm,
];

export function failureOffers(workspace: Workspace, tests: FailingTest[], printer: Printer): WeightedOffer[] {
  return workspace
    .spending(PARSE_BYTES, () => locateFailures(workspace, tests))
    .map((failure, rank) => {
      const { file, line, failedAt = line } = failure;
      const symbol = file.symbolAt(line);
      const least = [line, ...(extractsOfUse(file, failedAt)[1]?.lines ?? [])];
      const whole = linesFrom(line, Math.min(symbol?.end ?? line, line + MAX_TEST_LINES - 1));
      const extracts = [
        { lines: [line, failedAt], strength: 0.3 },
        { lines: least, strength: 0.6 },
        { lines: [...least, ...whole], strength: 1 },
      ];
      return {
        weight: Math.max(WEIGHT.least, WEIGHT.first / (1 + rank / 2)),
        offer: { file, symbol: holderOf(symbol), role: "test", reason: reasonFor(failure, printer), extracts },
      };
    });
}

function reasonFor({ test }: Failure, printer: Printer): string {
  // Masked before it is cut: half a credential no longer looks like one.
  const safe = (text = "") => printer.safeText(stripVTControlCharacters(text)).trim();
  const stated = gistOf(safe(test.message));
  const cause = SAYS_NOTHING.test(stated) ? gistOf(causeIn(safe(test.trace))) : stated;
  const message = clip(cause.replace(/[\p{Cc}\s`]+/gu, " ").trim(), MAX_MESSAGE);
  return `fails in the test report${message && `: ${message}`}`;
}

/** The first line, with the one that it announces and any that give the values compared. */
function gistOf(message: string): string {
  const [first = "", ...rest] = message
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const details = rest.filter((line, at) => (at === 0 && first.endsWith(":")) || COMPARED_VALUE.test(line));
  return [first, ...details].join(" ");
}

/** The trace from where its cause starts. The last match counts, as a test's logging comes before its failure. */
function causeIn(trace: string): string {
  const start = CAUSE_STARTS.map((pattern) => [...trace.matchAll(pattern)].at(-1)).find(Boolean);
  return start ? trace.slice(start.index + start[0].length) : "";
}
