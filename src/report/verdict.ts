// Decides whether a run fails under `fail-on`.

import type { Unchecked } from "../checks/findings/inspection/unchecked.ts";
import { bestFirst, firstOfEachKey, unique } from "../collections.ts";
import { type Options, UNCHECKED } from "../config/options.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import type { Masker } from "../workspace/masker.ts";
import type { Result } from "./result.ts";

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
