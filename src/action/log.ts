// Writes the Action's log and annotations, so that quoted repository text is never run as a workflow command.

import * as core from "@actions/core";
import { isFindingKind, UNCHECKED } from "../config/options.ts";
import { describeError } from "../errors.ts";
import type { Context } from "../render/formats.ts";
import { failureOf } from "../report/failures.ts";
import type { ResultFinding } from "../report/result.ts";
import { plural } from "../text/wording.ts";
import { currentRunner } from "./runner.ts";

export const info = (message: string) => core.info(describeError(message));
export const warn = (message: string) => core.warning(describeError(message));
export const fail = (error: unknown) => core.setFailed(describeError(error));

/** The log does not show an annotation's place, so the message repeats it. */
function annotate(level: "warning" | "error", { kind, path, line, cell, message }: ResultFinding): void {
  // A notebook's lines count within a cell, which an annotation cannot name.
  const properties = { title: kind, file: describeError(path), startLine: cell ? undefined : line };
  const write = level === "error" ? core.error : core.warning;
  write(describeError(`${path}:${line}: ${message}`), properties);
}

// GitHub shows ten warnings and ten errors for a step. One of each is left for a message about the run itself.
const MOST_OF_A_LEVEL = 9;

/** Marks each finding's line, and fails the step for those that `fail-on` names. */
export function annotateFindings(context: Context): void {
  const { findings } = context.result;
  const fatal = new Set<string>(context.failures);
  // With no report to turn to, the log must hold them all.
  const most = currentRunner().showsReports ? MOST_OF_A_LEVEL : Infinity;
  const marked = { warning: 0, error: 0 };
  let unmarked = 0;
  for (const finding of findings) {
    const level = fatal.has(finding.kind) ? "error" : "warning";
    if (marked[level]++ < most) annotate(level, finding);
    else unmarked++;
  }
  if (unmarked > 0) info(`${plural(unmarked, "more finding")} in context.json.`);
  const kinds = context.failures.filter(isFindingKind);
  const causes = [
    kinds.length > 0 && `Found what fail-on names: ${kinds.join(", ")}.`,
    fatal.has(UNCHECKED) && `The check fails, as ${failureOf({ ...context, failures: [UNCHECKED] })?.message}`,
  ];
  if (fatal.size > 0) fail(causes.filter(Boolean).join(" "));
}
