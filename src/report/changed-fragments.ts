// Turns one file's slices into fragments of its diff.

import type { EditedFile } from "../change/edit-set.ts";
import { groupBy } from "../collections.ts";
import type { Slice } from "../select/slices.ts";
import { ascending } from "../text/lines.ts";
import { plural } from "../text/wording.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { lineage } from "../workspace/source-file.ts";
import { rowsOn, type ShownFragment } from "./page.ts";
import type { PrintedRow, Printer } from "./printer.ts";

/** One file's diff: its slices among the head lines that are shown, a fragment for each definition unless told otherwise. */
export function changedFragments(
  file: EditedFile,
  slices: Slice[],
  lines: Set<number>,
  printer: Printer,
  isOneFragment: boolean,
): ShownFragment[] {
  const groups: { runs: PrintedRow[][]; symbol?: CodeSymbol; hasChange: boolean }[] = [];
  for (const run of runsOf(file, slices, lines, printer)) {
    const change = run.find(({ mark }) => mark !== " ");
    const symbol = symbolOfRun(file, run);
    const last = groups.at(-1);
    const isInside = last?.symbol !== undefined && lineage(symbol).includes(last.symbol);
    const continues = last && (last.hasChange ? isInside && (!change || symbol === last.symbol) : true);
    if (last && isOneFragment) {
      last.runs.push(run);
      last.symbol = undefined;
    } else if (last && continues) {
      last.runs.push(run);
      if (change) Object.assign(last, { symbol, hasChange: true });
    } else groups.push({ runs: [run], symbol, hasChange: change !== undefined });
  }
  return groups.map(({ runs, symbol }) => {
    const side = runs.some((run) => rowsOn(run, "head").length > 0) ? "head" : "base";
    const { path, basePath, status } = file.change;
    return {
      path,
      basePath,
      side,
      role: "changed",
      runs,
      symbol: printer.masker.nameOf(symbol),
      reason: status === "added" || status === "deleted" ? `file ${status}` : "changed",
      ...flagsOf(runs),
    };
  });
}

export function flagsOf(runs: PrintedRow[][]): Pick<ShownFragment, "redacted" | "truncated"> {
  const rows = runs.flat();
  return { redacted: rows.some(({ redacted }) => redacted), truncated: rows.some(({ truncated }) => truncated) };
}

function runsOf(
  { head, base, added }: EditedFile,
  slices: Slice[],
  lines: Set<number>,
  printer: Printer,
): PrintedRow[][] {
  const removals = groupBy(
    slices.filter(({ removed }) => removed.length > 0),
    ({ at }) => at,
  );
  const runs: PrintedRow[][] = [];
  let next = -1;
  for (const line of ascending([...lines, ...removals.keys()])) {
    const rows = (removals.get(line) ?? []).flatMap(({ removed, folded }): PrintedRow[] => [
      ...(base ? removed.map((number) => printer.row(base, number, "-")) : []),
      ...(folded > 0 ? [{ mark: "fold" as const, line, text: `${plural(folded, "more line")} removed` }] : []),
    ]);
    if (head && lines.has(line)) rows.push(printer.row(head, line, added.has(line) ? "+" : " "));
    if (line === next) for (const row of rows) runs.at(-1)?.push(row);
    else runs.push(rows);
    next = lines.has(line) ? line + 1 : -1;
  }
  return runs;
}

/** The innermost definition that holds all of a run's changes, or else its first line. */
function symbolOfRun({ head, base }: EditedFile, run: PrintedRow[]): CodeSymbol | undefined {
  const written = (mark: string) => run.filter((row) => row.mark === mark && row.text.trim() !== "");
  const [additions, removals] = [written("+"), written("-")];
  if (additions.length === 0 && removals.length === 0) return head?.symbolAt(run[0]?.line ?? 0);
  const [source, rows] = additions.length > 0 ? [head, additions] : [base, removals];
  const around = lineage(source?.symbolAt(rows[0]?.line ?? 0)).find(({ end }) => end >= (rows.at(-1)?.line ?? 0));
  if (source === head || !around) return around;
  // Head's version of it, so that the run can join the signature shown above.
  return lineage(head?.symbolAt(rowsOn(run, "head")[0]?.line ?? 0)).find(({ name }) => name === around.name) ?? around;
}
