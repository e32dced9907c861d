// What is shown, as plain data: rows of code, grouped into fragments.

import { ascending, describeRange, type LineRange, rangesOf } from "../text/lines.ts";
import type { NearMiss, Result, ResultFile, ResultFragment } from "./result.ts";

/** One displayed line. A removed line counts in base; a fold stands for lines left out. */
export interface Row {
  mark: " " | "+" | "-" | "fold";
  line: number;
  text: string;
  /** In a notebook: the cell within which `line` counts. */
  cell?: number;
}

/** Rows with no gap between them. */
export type Run = Row[];

export interface ShownFragment
  extends Pick<ResultFragment, "path" | "side" | "role" | "symbol" | "reason" | "suspicion"> {
  /** For a changed file: the path at which base's line numbers hold. */
  basePath?: string;
  /** Unset for the diff, which every reader needs. */
  confidence?: number;
  runs: Run[];
  redacted: boolean;
  truncated: boolean;
}

/** Everything that the Markdown says. */
export interface Page
  extends Pick<
    Result,
    "base" | "head" | "stop" | "coverage" | "omitted" | "history" | "leads" | "findings" | "unchecked" | "checked"
  > {
  files: ResultFile[];
  fragments: ShownFragment[];
  nearMisses: NearMiss[];
  /** How many of `omitted` the Markdown names; it counts the rest. */
  namedOmissions: number;
  /** The same for the leads, with the findings after them, and for the near misses. */
  namedLeads: number;
  namedMisses: number;
}

const GAP = "⋮";

/** The rows that exist on one side. */
export function rowsOn(run: Run, side: ShownFragment["side"]): Row[] {
  return run.filter(({ mark }) => (side === "base" ? mark === "-" : mark === " " || mark === "+"));
}

function rangesIn(runs: Run[], side: ShownFragment["side"]): LineRange[] {
  return rangesOf(ascending(runs.flatMap((run) => rowsOn(run, side).map(({ line }) => line))));
}

export function cellOf(runs: Run[], side: ShownFragment["side"]): number | undefined {
  return rowsOn(runs.flat(), side)[0]?.cell;
}

/** Orders runs as their file does. */
export function byPosition([a]: Run, [b]: Run): number {
  return (a?.cell ?? 0) - (b?.cell ?? 0) || (a?.line ?? 0) - (b?.line ?? 0);
}

/** The line that opens a run: its numbers, then any remark. */
export function markerFor(run: Run, remark = ""): string {
  const [inHead] = rangesIn([run], "head");
  const [inBase] = rangesIn([run], "base");
  const numbers = inHead ? describeRange(inHead) : `was ${describeRange(inBase ?? [1, 1])}`;
  const cell = cellOf([run], inHead ? "head" : "base");
  return `@@ ${cell ? `cell ${cell}: ` : ""}${numbers} ${remark}`.trimEnd();
}

export function diffLines(run: Run): string[] {
  return run.map(({ mark, text }) => (mark === "fold" ? `${GAP} ${text}` : `${mark}${text}`));
}

export function toFragment(fragment: ShownFragment): ResultFragment {
  const { side, role, symbol, reason, suspicion, confidence = 1, runs, redacted, truncated } = fragment;
  const path = (side === "base" && fragment.basePath) || fragment.path;
  const texts = new Map(runs.flatMap((run) => rowsOn(run, side).map(({ line, text }) => [line, text] as const)));
  const ranges = rangesIn(runs, side);
  const removed = side === "head" ? rangesIn(runs, "base") : [];
  const cell = cellOf(runs, side);
  const textOf = ([first, last]: LineRange) =>
    Array.from({ length: last - first + 1 }, (_, offset) => texts.get(first + offset)).join("\n");
  return {
    path,
    side,
    ranges,
    role,
    symbol,
    reason,
    ...(suspicion && { suspicion }),
    confidence,
    text: ranges.map(textOf).join(`\n${GAP}\n`),
    ...(role === "changed" && { patch: runs.flatMap((run) => [markerFor(run), ...diffLines(run)]).join("\n") }),
    ...(removed.length > 0 && { removed }),
    ...(cell !== undefined && { cell }),
    ...(redacted && { redacted }),
    ...(truncated && { truncated }),
  };
}
