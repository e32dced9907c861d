import type { Context } from "../render/formats.ts";
import { plural } from "../text/wording.ts";
import { annotate, fail, info } from "./log.ts";

// A step shows ten warnings and ten errors. One of each is kept for the run's own.
const MOST_OF_A_LEVEL = 9;

/** Marks each finding's line, and fails the step for those that `fail-on` names. */
export function annotateFindings({ result: { findings }, failures }: Context): void {
  const fatal = new Set<string>(failures);
  const marked = { warning: 0, error: 0 };
  let unmarked = 0;
  for (const finding of findings) {
    const level = fatal.has(finding.kind) ? "error" : "warning";
    if (marked[level]++ < MOST_OF_A_LEVEL) annotate(level, finding);
    else unmarked++;
  }
  if (unmarked > 0) info(`${plural(unmarked, "more finding")} in context.json.`);
  if (fatal.size > 0) fail(`Found what fail-on names: ${[...fatal].join(", ")}.`);
}
