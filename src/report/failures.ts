// What makes a run fail under `fail-on`, and the words for what went unchecked.

import type { Unchecked } from "../checks/inspection/unchecked.ts";
import { bestFirst, firstOfEachKey, unique } from "../collections.ts";
import { isFindingKind, type Options, UNCHECKED } from "../config/options.ts";
import { DiffhaloError, type FailureCode } from "../errors.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import { firstFew } from "../text/wording.ts";
import type { Masker } from "../workspace/masker.ts";
import type { Result } from "./result.ts";

const MOST_NAMED = 4;

/** The gravest first. */
const CAUSES: Unchecked["cause"][] = ["conflict", "unread", "cut-short", "syntax", "generated"];

export interface Verdict {
  /** Why the run fails under `fail-on`: kinds of finding, or "unchecked". */
  failures: string[];
  /** With "unchecked" among them: what is the matter with the first of `result.unchecked`. */
  uncheckedCause?: Unchecked["cause"];
}

export function verdictOf({ leads, unchecked }: CheckedChange, failOn: Options["fail-on"]): Verdict {
  const kinds = unique(leads.findings.map(({ kind }) => kind)).filter((kind) => failOn.includes(kind));
  const [first] = gravestFirst(unchecked, failOn);
  return first && isFatal(first, failOn)
    ? { failures: [...kinds, UNCHECKED], uncheckedCause: first.cause }
    : { failures: kinds };
}

/** One entry for each file or name. Those that fail the run come first, since a message names only a few. */
export function reportUnchecked(
  unchecked: Unchecked[],
  failOn: Options["fail-on"],
  masker: Masker,
): Result["unchecked"] {
  return firstOfEachKey(gravestFirst(unchecked, failOn), ({ name }) => name).map(({ name, files, reason }) =>
    reason ? { name, files, reason } : { name: masker.text(name), files },
  );
}

function gravestFirst(unchecked: Unchecked[], failOn: Options["fail-on"]): Unchecked[] {
  return bestFirst(unchecked, (one) => CAUSES.length * Number(isFatal(one, failOn)) - CAUSES.indexOf(one.cause));
}

function isFatal({ blocks }: Unchecked, failOn: Options["fail-on"]): boolean {
  return failOn.some((kind) => kind === UNCHECKED || blocks.includes(kind));
}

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
