// The tests that fail in a test report.

import { stripVTControlCharacters } from "node:util";
import { causeOfFailure } from "../languages/test-output.ts";
import { clip } from "../text/wording.ts";
import { locateFailures } from "./locate-tests.ts";
import type { Provider } from "./relation.ts";

/** Many failures mostly share a cause, so later ones fall towards this. */
const LEAST_RELEVANCE = 0.25;
const MAX_MESSAGE = 100;

export const failingTests: Provider = ({ failingTests: tests, masker, focus }, workspace) => {
  // Masked before it is cut: half a credential no longer looks like one.
  const safe = (text = "") => masker.text(stripVTControlCharacters(text)).trim();
  const failures = workspace.meter.spend("failingTests", () => locateFailures(workspace, tests));
  return failures.map(({ file, line, failedAt, test }, rank) => ({
    kind: "failing-test",
    to: { file, line },
    lastLine: failedAt,
    name: clip(causeOfFailure(safe(test.message), safe(test.trace)), MAX_MESSAGE),
    confidence: 1,
    relevance: Math.max(LEAST_RELEVANCE, 1 / (1 + rank / 2)) * focus.factor({ file, line }),
  }));
};
