// Assembles the core and the chosen views into the fragments that are shown.

import { ensure, groupBy, sum, unique } from "../collections.ts";
import type { HintKind } from "../hints/hint.ts";
import { chanceOf, type Relation } from "../providers/relation.ts";
import { KINDS, type Role } from "../providers/weights.ts";
import type { Choice } from "../select/needs.ts";
import type { Prices } from "../select/prices.ts";
import { MARKER_COST } from "../select/prices.ts";
import type { Slice } from "../select/slices.ts";
import { ascending, linesFrom, rangesOf } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { splitByCell } from "./cells.ts";
import { changedFragments, flagsOf } from "./changed-fragments.ts";
import type { ShownFragment } from "./page.ts";
import type { Printer } from "./printer.ts";

/** With more, each changed file is one fragment, so that the limit on fragments leaves room for the halo. */
const MANY_SLICES = 80;
/** When a fragment is shown for several causes, the earliest of these names its role. */
const ROLE_ORDER: Role[] = ["definition", "caller", "test", "config", "doc", "related"];
/** The hints that say something was forgotten, and not only that the code is connected. */
const SUSPICIONS: HintKind[] = ["twin", "leftover", "sibling", "gap"];

/** How `render/` shows, prices and words things. */
export interface Presenter {
  printer: Printer;
  prices: Prices;
  reasonOf(relations: Relation[]): string;
}

/** Each line goes to one fragment: the diff first, then in order of choice. */
export function assemble(core: Slice[], choices: Choice[], { printer, prices, reasonOf }: Presenter): ShownFragment[] {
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
      return sum(gap, (line) => prices.line(file, line)) <= MARKER_COST && !gap.some(isBarred) ? gap : [];
    });
    return [...lines, ...claim(file, gaps)];
  };

  const contexts = groupBy(
    choices.filter(({ role }) => role === "changed"),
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
    return changedFragments(file, edits, new Set(lines), printer, core.length > MANY_SLICES);
  });

  const pieces = new Map<object, { choices: Choice[]; lines: number[] }>();
  // Stated links go first, so that a passage which holds their lines does not take their reasons.
  for (const choice of choices.toSorted((a, b) => Number(isGuess(a)) - Number(isGuess(b)))) {
    const lines = choice.role === "changed" ? [] : claim(choice.file, choice.lines);
    if (lines.length === 0) continue;
    const piece = ensure(pieces, choice.key, () => ({ choices: [], lines: [] }));
    piece.choices.push(choice);
    piece.lines.push(...lines);
  }
  const halo = [...pieces.values()].flatMap((piece) => {
    const stated = piece.choices.filter((choice) => !isGuess(choice));
    const byRole = (stated.length > 0 ? stated : piece.choices.slice(0, 1)).toSorted(
      (a, b) => ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role),
    );
    const { file, role, symbol } = byRole[0] as Choice;
    const lines = ascending(bridge(file, piece.lines, (line) => taken.get(file)?.has(line) ?? false));
    const runs = rangesOf(lines)
      .map(([first, last]) => linesFrom(first, last).map((line) => printer.row(file, line, " ")))
      .filter((run) => run.some(({ text }) => text.trim() !== ""));

    const relations = unique(piece.choices.flatMap(({ relation }) => relation ?? []));
    const unneeded = relations.reduce((chance, relation) => chance * (1 - chanceOf(relation)), 1);
    const reason = reasonOf(byRole.flatMap(({ relation }) => relation ?? []));
    const suspected = relations.find(({ hint }) => hint && SUSPICIONS.includes(hint.kind));
    const fragment: ShownFragment = {
      path: file.path,
      side: "head",
      role,
      symbol: printer.masker.nameOf(symbol),
      reason,
      suspicion: suspected && reasonOf([suspected]),
      confidence: Math.round(100 * (1 - unneeded)) / 100,
      runs,
      ...flagsOf(runs),
    };
    return runs.length > 0 ? fragment : [];
  });
  return [...changed, ...inReadingOrder(halo)].flatMap(splitByCell);
}

/** Files with definitions come before those that use them; within a file, the order is the text's. */
function inReadingOrder(halo: ShownFragment[]): ShownFragment[] {
  const rankOf = (fragments: ShownFragment[]) =>
    Math.min(...fragments.map(({ role }) => ROLE_ORDER.indexOf(role as Role)));
  const firstLine = ({ runs }: ShownFragment) => runs[0]?.[0]?.line ?? 0;
  const files = [...groupBy(halo, ({ path }) => path).values()].sort((a, b) => rankOf(a) - rankOf(b));
  return files.flatMap((fragments) => fragments.sort((a, b) => firstLine(a) - firstLine(b)));
}

function isGuess({ relation }: Choice): boolean {
  return relation !== undefined && KINDS[relation.kind].isGuess === true;
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
