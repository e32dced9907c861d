// The words for why a run fails, and for what went unchecked.

import { isFindingKind, UNCHECKED } from "../config/options.ts";
import { DiffhaloError, type FailureCode } from "../errors.ts";
import { firstFew } from "../text/wording.ts";
import type { Result } from "./result.ts";
import type { Verdict } from "./verdict.ts";

const MOST_NAMED = 4;

/** Why the run fails, with the remedy. Undefined when it passes. */
export function failureOf({
  failures,
  uncheckedCause = "unread",
  result,
}: Verdict & { result: Pick<Result, "unchecked"> }) {
  if (failures.length === 0) return undefined;
  const kinds = failures.filter(isFindingKind);
  const causes = [
    kinds.length > 0 && `the change has findings: ${kinds.join(", ")}`,
    failures.includes(UNCHECKED) && `some source is unchecked: ${describeUnchecked(result.unchecked)}`,
  ];
  const code: FailureCode = kinds.length > 0 ? "failing-findings" : `failing-${uncheckedCause}`;
  return new DiffhaloError(code, causes.filter(Boolean).join("; "));
}

/** A sentence, so that a short list is not read as a pass. None when all was checked. */
export function uncheckedWarnings(unchecked: Result["unchecked"], quote?: (name: string) => string): string[] {
  return unchecked.length > 0 ? [`Not checked: ${describeUnchecked(unchecked, quote)}.`] : [];
}

/** The first few, as in `big.c (too large), uses of parse`. `quote` makes a name safe for its page. */
export function describeUnchecked(unchecked: Result["unchecked"], quote = (name: string) => name): string {
  const named = unchecked.map(({ name, reason }) => (reason ? `${quote(name)} (${reason})` : `uses of ${quote(name)}`));
  return firstFew(named, MOST_NAMED);
}
