import { ensure, groupBy, sum, unique } from "../collections.ts";
import { MARKER_COST } from "../select/halo-selection.ts";
import type { Role, View } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import { ascending, linesFrom, rangesOf } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { splitByCell } from "./cell-fragments.ts";
import { changedExcerpts, flagsOf } from "./changed-fragments.ts";
import type { ShownFragment } from "./page.ts";
import type { Printer } from "./printer.ts";

const MAX_REASONS = 2;
/** With more, each changed file is one fragment, so that the limit on fragments leaves room for the halo. */
const MANY_EDITS = 80;
/** When a fragment is shown for several causes, the earliest of these names its role. */
const ROLE_ORDER: Role[] = ["definition", "caller", "test", "config", "doc", "related"];

/** Turns the core and the chosen views into excerpts. Each line goes to one: the diff first, then in order of choice. */
export function assemble(core: Slice[], views: View[], printer: Printer): ShownFragment[] {
  const taken = new Map<SourceFile, Set<number>>();
  const claim = (file: SourceFile, lines: number[]) => {
    const owned = ensure(taken, file, () => new Set<number>());
    return lines.filter((line) => !owned.has(line) && owned.add(line));
  };
  /** Shows a gap that costs less than the marker after it. */
  const bridge = (file: SourceFile, lines: number[], isBarred: (line: number) => boolean) => {
    const gaps = rangesOf(ascending(lines)).flatMap(([, last], index, ranges) => {
      const next = ranges[index + 1]?.[0] ?? Infinity;
      const gap = next - last > 4 ? [] : linesFrom(last + 1, next - 1);
      return sum(gap, (line) => printer.costOfLine(file, line)) <= MARKER_COST && !gap.some(isBarred) ? gap : [];
    });
    return [...lines, ...claim(file, gaps)];
  };

  const contexts = groupBy(
    views.filter(({ role }) => role === "changed"),
    ({ file }) => file,
  );
  const byFile = [...groupBy(core, ({ file }) => file)].sort(
    ([a], [b]) => b.importance - a.importance || compare(a.change.path, b.change.path),
  );
  const changed = byFile.flatMap(([file, edits]) => {
    const { head, added } = file;
    const own = [
      ...edits.flatMap((edit) => edit.added),
      ...((head && contexts.get(head)) ?? []).flatMap(({ lines }) => lines),
    ];
    const lines = head ? bridge(head, claim(head, own), (line) => added.has(line)) : [];
    return changedExcerpts(file, edits, new Set(lines), printer, core.length > MANY_EDITS);
  });

  const pieces = new Map<object, { views: View[]; lines: number[] }>();
  // Stated links go first, so that a passage which holds their lines does not take their reasons.
  for (const view of views.toSorted((a, b) => Number(a.isInferred ?? false) - Number(b.isInferred ?? false))) {
    const lines = view.role === "changed" ? [] : claim(view.file, view.lines);
    if (lines.length === 0) continue;
    const piece = ensure(pieces, view.key, () => ({ views: [], lines: [] }));
    piece.views.push(view);
    piece.lines.push(...lines);
  }
  const halo = [...pieces.values()].flatMap((piece) => {
    const stated = piece.views.filter(({ isInferred }) => !isInferred);
    const byRole = (stated.length > 0 ? stated : piece.views.slice(0, 1)).toSorted(
      (a, b) => ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role),
    );
    const { file, role, symbol } = byRole[0] as View;
    const lines = ascending(bridge(file, piece.lines, (line) => taken.get(file)?.has(line) ?? false));
    const runs = rangesOf(lines)
      .map(([first, last]) => linesFrom(first, last).map((line) => printer.row(file, line, " ")))
      .filter((run) => run.some(({ text }) => text.trim() !== ""));

    const reason = printer.safeText(joinReasons(byRole.map((view) => view.reason)));
    const excerpt: ShownFragment = {
      path: file.path,
      side: "head",
      role,
      symbol: printer.name(symbol),
      reason,
      runs,
      ...flagsOf(runs),
    };
    return runs.length > 0 ? excerpt : [];
  });
  return [...changed, ...inReadingOrder(halo)].flatMap(splitByCell);
}

/** Files with definitions come before those that use them; within a file, the order is the text's. */
function inReadingOrder(halo: ShownFragment[]): ShownFragment[] {
  const rankOf = (excerpts: ShownFragment[]) =>
    Math.min(...excerpts.map(({ role }) => ROLE_ORDER.indexOf(role as Role)));
  const firstLine = ({ runs }: ShownFragment) => runs[0]?.[0]?.line ?? 0;
  const files = [...groupBy(halo, ({ path }) => path).values()].sort((a, b) => rankOf(a) - rankOf(b));
  return files.flatMap((excerpts) => excerpts.sort((a, b) => firstLine(a) - firstLine(b)));
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** "used by a" and "used by b" give "used by a, b". */
function joinReasons(reasons: string[]): string {
  const verbOf = (reason: string) => /^(possibly |was )*\w+( by| in)? /.exec(reason)?.[0] ?? "";
  const byVerb = groupBy(unique(reasons).slice(0, MAX_REASONS), verbOf);
  return Array.from(byVerb, ([verb, same]) => verb + same.map((reason) => reason.slice(verb.length)).join(", ")).join(
    "; ",
  );
}
