// The stretches outside the diff that are likeliest to have to change with it, each with a reason to look.

import type { Change } from "../change/change.ts";
import { UNREACHED } from "../change/concern.ts";
import { codeLinesOf } from "../change/edit-set.ts";
import { bestFirst, groupBy, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import type { Hint, HintKind } from "../hints/hint.ts";
import { isImport } from "../languages/line-looks.ts";
import { judgeBy } from "../rank/line-model.ts";
import type { Ranking } from "../rank/ranking.ts";
import type { Suspect } from "../rank/suspects.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { type LineRange, linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import { isLocal } from "../workspace/symbols.ts";
import { evidenceOfEdge } from "./ranked-passages.ts";
import type { Relation } from "./relation.ts";
import { DISCOUNTS } from "./weights.ts";

const MAX_STRETCHES = 200;
/** A line is read with this many on each side, and a stretch may reach that far from its likeliest line. */
const [MARGIN, REACH] = [2, 10];
/** What a stretch's marker, reason and signature cost, in lines. */
const OVERHEAD_LINES = 5;
/** A line at the edge of a stretch is shown without what stands beside it. */
const AT_EDGE = 0.7;
/** A weaker hint would not convince a reader. Earlier kinds say more. */
const TELLING: [HintKind, number][] = [
  ["gap", 0.5],
  ["twin", 0.4],
  ["leftover", 0.35],
  ["sibling", 0.35],
  ["caller", 0.1],
  ["reached", 0.03],
];
const OFTEN_TOGETHER = 0.4;

export function mayChange(suspects: Suspect[], ranking: Ranking, change: Change): Relation[] {
  if (suspects.length === 0) return [];
  const judge = judgeBy(change.edits.isOfTestsAlone ? "tests" : "source");
  const stretches = [...groupBy(suspects, ({ file }) => file).values()].flatMap((own) => {
    const chances = new Map(own.map(({ line, described }) => [line, judge(described)]));
    return bestFirst(own, ({ line }) => chances.get(line) ?? 0).flatMap((seed) =>
      chances.has(seed.line) ? takeStretch(seed, chances) : [],
    );
  });
  const [explain, discountOf] = [explainer(ranking, change), discounter(change)];
  return bestFirst(stretches, ({ chance }) => chance)
    .slice(0, MAX_STRETCHES)
    .map(({ seed, range: [first, last], chance }) => {
      const reason = explain(seed, [first, last]);
      const relevance = chance * change.focus.factor(seed) * discountOf(seed, reason);
      return {
        kind: change.edits.isOfTestsAlone ? "under-test" : "may-change",
        to: { file: seed.file, line: first },
        lastLine: last,
        confidence: 1,
        relevance,
        ...reason,
      };
    });
}

/** The model says what may change. The discount is how much less a reader wants it, when we can say little for it. */
function discounter({ edits }: Change) {
  const editsCode = edits.files.some((edited) =>
    [edited.head, edited.base].some(
      (file) => file?.language && codeLinesOf(edited, file.side).some((line) => !isImport(file.line(line))),
    ),
  );
  return ({ file, line, hints }: Suspect, { hint, evidence }: Partial<Relation>): number => {
    if (hint && hint.kind !== "reached") return hint.measures.isReshuffled ? DISCOUNTS.unexplained : 1;
    if (!editsCode || classify(file.path).kind !== "source" || isImport(file.line(line))) return 0;
    if (hints.some(({ concern }) => concern?.level === UNREACHED)) return DISCOUNTS.unreachedCall;
    return (evidence === "nearby" ? DISCOUNTS.unexplained : 1) * (edits.fileOf(file) ? DISCOUNTS.besideEdit : 1);
  };
}

/** The lines round the seed that hold the most chance for their number. They are taken out of `chances`. */
function takeStretch(seed: Suspect, chances: Map<number, number>): { seed: Suspect; range: LineRange; chance: number } {
  const { file, line } = seed;
  const symbol = file.symbolAt(line);
  const [top, bottom] =
    symbol?.kind === "function" ? [Math.min(line, symbol.line), symbol.end] : [1, file.lines.length];
  const chanceIn = (first: number, last: number) => sum(linesFrom(first, last), (at) => chances.get(at) ?? 0);
  const edge = (at: number, limit: number) => (at === limit ? 0 : (1 - AT_EDGE) * (chances.get(at) ?? 0));
  let best = { range: [line, line] as LineRange, density: -1 };
  for (const first of linesFrom(Math.max(top, line - REACH), Math.max(top, line - MARGIN))) {
    let held = chanceIn(first, Math.min(bottom, line + MARGIN) - 1) - edge(first, top);
    for (const last of linesFrom(Math.min(bottom, line + MARGIN), Math.min(bottom, line + REACH))) {
      held += chances.get(last) ?? 0;
      const density = (held - edge(last, bottom)) / (OVERHEAD_LINES + 1 + last - first);
      if (density > best.density) best = { range: [first, last], density };
    }
  }
  const chance = 1 - Math.exp(-chanceIn(...best.range));
  for (const at of linesFrom(...best.range)) chances.delete(at);
  const written = linesFrom(...best.range).filter((at) => file.line(at).trim() !== "");
  return { seed, range: [written[0] ?? line, written.at(-1) ?? line], chance };
}

/** The best that can be said for a stretch: a hint, a link to the change, a name of the project's that both use, or history. */
function explainer({ graph, changed }: Ranking, { edits, links }: Change) {
  const onChangedLines = new Set(
    edits.files.flatMap((file) =>
      [file.head, file.base].flatMap((side) =>
        side ? codeLinesOf(file, side.side).flatMap((line) => namesIn(side.codeOn(line))) : [],
      ),
    ),
  );
  const used = [...links.fromAdded, ...links.fromRemoved].flatMap(({ target, confidence }) =>
    confidence >= CONFIDENT ? target : [],
  );
  const ownNames = new Set(
    [...edits.symbols.keys(), ...used].flatMap((symbol) =>
      isLocal(symbol) || !onChangedLines.has(symbol.name) ? [] : symbol.name,
    ),
  );
  const edges = graph.edges.filter(
    ({ from, to, kind, confidence }) =>
      confidence >= CONFIDENT && !/lexical|co-change|import/.test(kind) && changed.has(from) !== changed.has(to),
  );
  const edgesOf = groupBy(edges, ({ from, to }) => (changed.has(from) ? to : from));

  return ({ file, hints, candidate: { passage, features } }: Suspect, [first, last]: LineRange): Partial<Relation> => {
    const isShown = ({ line, lastLine = line }: Hint) => line <= last && lastLine >= first;
    const [hint] = TELLING.flatMap(([kind, least]) =>
      hints.filter((one) => one.kind === kind && one.strength >= least && isShown(one)),
    );
    if (hint) return { hint, from: hint.from };
    const names = namesIn(
      linesFrom(first, last)
        .map((line) => file.codeOn(line))
        .join("\n"),
    );
    const [name = names.find((one) => one === passage.shared)] = bestFirst(
      names.filter((one) => ownNames.has(one)),
      ({ length }) => length,
    );
    if (name) return { evidence: "shared-name", name };
    const [edge] = edgesOf.get(passage.fragment) ?? [];
    const symbol = edge && (changed.has(edge.from) ? edge.from : edge.to).symbol;
    if (edge && symbol) return { evidence: evidenceOfEdge(edge, passage.fragment), symbol };
    if (features.namesake > 0 && !edits.fileOf(file)) return { evidence: "namesake-file" };
    return { evidence: features.coChange > OFTEN_TOGETHER ? "co-change" : "nearby" };
  };
}
