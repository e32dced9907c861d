import { stripVTControlCharacters } from "node:util";
import type { Project } from "../graph/project.ts";
import { type Failure, locateFailures } from "../graph/texts/failing-tests.ts";
import type { Printer } from "../render/printer.ts";
import type { WeightedOffer } from "../select/needs.ts";
import { extractsOfUse, holderOf } from "../select/views.ts";
import type { FailingTest } from "../signals/test-report.ts";
import { clip } from "../text/clip.ts";
import { linesFrom } from "../text/lines.ts";

/** The first outweighs anything else. Many failures mostly share a cause, so later ones fall towards a dependency. */
const WEIGHT = { first: 6, least: 1.5 };
const PARSE_BYTES = 300_000;
const MAX_TEST_LINES = 40;
const MAX_MESSAGE = 100;

export function failureOffers(project: Project, tests: FailingTest[], printer: Printer): WeightedOffer[] {
  return project
    .spending(PARSE_BYTES, () => locateFailures(project, tests))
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
  const plain = stripVTControlCharacters(test.message ?? "");
  const [first = ""] = printer.safeText(plain).split("\n");
  const message = clip(first.replace(/[\p{Cc}\s`]+/gu, " ").trim(), MAX_MESSAGE);
  return `fails in the test report${/^(failed|failure|error|)$/i.test(message) ? "" : `: ${message}`}`;
}
