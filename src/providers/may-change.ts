// The stretches outside the diff that are likeliest to have to change with it, or to be where it goes wrong.

import type { Change } from "../change/change.ts";
import { UNREACHED } from "../change/concern.ts";
import { codeLinesOf } from "../change/edit-set.ts";
import { mayBreakOthers } from "../change/trivia.ts";
import { bestFirst, groupBy, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { isImport } from "../languages/line-looks.ts";
import { chancesOfChange, chancesOfFault, describedForFaults } from "../rank/line-model.ts";
import type { Ranking } from "../rank/ranking.ts";
import type { SharedNames } from "../rank/shared-names.ts";
import type { Suspect } from "../rank/suspects.ts";
import { type LineRange, linesFrom } from "../text/lines.ts";
import type { Relation } from "./relation.ts";
import { explainer, type Reason } from "./stretch-reasons.ts";
import { DISCOUNTS, FAULT_WEIGHT } from "./weights.ts";

const MAX_STRETCHES = 200;
/** A line is read with this many on each side, and a stretch may reach that far from its likeliest line. */
const [MARGIN, REACH] = [2, 10];
/** Closing brackets alone tell a reader nothing. */
const LEAST_WORDY_LINES = 3;
/** What a stretch's marker, reason and signature cost, in lines. */
const OVERHEAD_LINES = 5;
/** A line at the edge of a stretch is shown without what stands beside it. */
const AT_EDGE = 0.7;

/** A suspect, with its chance of having to change and its weighted chance of holding a fault. */
interface Rated extends Suspect {
  changeChance: number;
  faultWeight: number;
}

const weightOf = (line?: Rated) => (line ? line.changeChance + line.faultWeight : 0);

export function mayChange(suspects: Suspect[], ranking: Ranking, shared: SharedNames, change: Change): Relation[] {
  const stretches = [...groupBy(rate(suspects, change), ({ file }) => file).values()].flatMap((own) => {
    const left = new Map(own.map((rated) => [rated.line, rated]));
    return bestFirst(own, weightOf).flatMap((seed) => (left.has(seed.line) ? takeStretch(seed, left) : []));
  });
  const [explain, discountOf] = [explainer(ranking, shared, change), discounter(change)];
  return bestFirst(stretches, ({ lines }) => sum(lines, weightOf))
    .slice(0, MAX_STRETCHES)
    .map(({ seed, range: [first, last], lines }) => {
      const reason = explain(seed, [first, last]);
      const changeChance = (1 - Math.exp(-sum(lines, (line) => line.changeChance))) * discountOf(seed, reason);
      const chance = (changeChance + sum(lines, ({ faultWeight }) => faultWeight)) * credibilityOf(seed, reason);
      return {
        kind: change.edits.isOfTestsAlone ? "under-test" : "may-change",
        to: { file: seed.file, line: first },
        lastLine: last,
        confidence: 1,
        relevance: chance * change.focus.factor(seed),
        ...reason,
      };
    });
}

function rate(suspects: Suspect[], { edits }: Change): Rated[] {
  const changes = chancesOfChange(suspects, edits.isOfTestsAlone ? "tests" : "source");
  const isRisky = !edits.isOfTestsAlone && edits.files.some(mayBreakOthers);
  const faults = isRisky ? chancesOfFault(describedForFaults(suspects, changes)) : [];
  return suspects.map((suspect, at) => ({
    ...suspect,
    changeChance: changes[at] ?? 0,
    faultWeight: FAULT_WEIGHT * (faults[at] ?? 0),
  }));
}

/** What is left of a stretch's chance if the edit is known not to reach it, or nothing links the two. From 0 to 1. */
function credibilityOf({ hints, candidate }: Suspect, { hint, evidence }: Reason): number {
  if (evidence === "nearby" && candidate.features.fragmentWords === 0) return 0;
  return !hint && hints.some(({ concern }) => concern?.level === UNREACHED) ? DISCOUNTS.unreachedCall : 1;
}

/** How much less a reader wants a line that may have to change, when we can say little for it. */
function discounter({ edits }: Change) {
  const weighty = edits.isOfTestsAlone ? edits.files : edits.files.filter(mayBreakOthers);
  const editsCode = weighty.some((edited) =>
    [edited.head, edited.base].some(
      (file) => file?.language && codeLinesOf(edited, file.side).some((line) => !isImport(file.line(line))),
    ),
  );
  return ({ file, line }: Suspect, { hint, evidence }: Reason): number => {
    if (hint && hint.kind !== "reached") return hint.measures.isReshuffled ? DISCOUNTS.unexplained : 1;
    if (!editsCode || classify(file.path).kind !== "source" || isImport(file.line(line))) return 0;
    return edits.fileOf(file) ? DISCOUNTS.besideEdit : evidence === "nearby" ? DISCOUNTS.unexplained : 1;
  };
}

/** The lines round the seed that hold the most weight for their number. They are taken out of `left`. */
function takeStretch(seed: Rated, left: Map<number, Rated>): { seed: Rated; range: LineRange; lines: Rated[] } {
  const { file, line } = seed;
  const symbol = file.symbolAt(line);
  const [top, bottom] =
    symbol?.kind === "function" ? [Math.min(line, symbol.line), symbol.end] : [1, file.lines.length];
  const weightAt = (at: number) => weightOf(left.get(at));
  const edge = (at: number, limit: number) => (at === limit ? 0 : (1 - AT_EDGE) * weightAt(at));
  const whole: LineRange = [Math.max(top, line - REACH), Math.min(bottom, line + REACH)];
  const wordy = linesFrom(...whole).filter((at) => /\w/.test(file.line(at)));
  const isLegible = (first: number, last: number) =>
    wordy.filter((at) => first <= at && at <= last).length >= LEAST_WORDY_LINES;
  let best = { range: whole, density: -1 };
  for (const first of linesFrom(whole[0], Math.max(top, line - MARGIN))) {
    let held = sum(linesFrom(first, Math.min(bottom, line + MARGIN) - 1), weightAt) - edge(first, top);
    for (const last of linesFrom(Math.min(bottom, line + MARGIN), whole[1])) {
      held += weightAt(last);
      const density = (held - edge(last, bottom)) / (OVERHEAD_LINES + 1 + last - first);
      if (density > best.density && isLegible(first, last)) best = { range: [first, last], density };
    }
  }
  const lines = linesFrom(...best.range).flatMap((at) => left.get(at) ?? []);
  for (const taken of lines) left.delete(taken.line);
  const written = linesFrom(...best.range).filter((at) => file.line(at).trim() !== "");
  return { seed, range: [written[0] ?? line, written.at(-1) ?? line], lines };
}
