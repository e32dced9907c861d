// For a task or a question in words: the code that the graph, the words and the history rank high.

import type { Change } from "../change/change.ts";
import { bestFirst, firstOfEachKey } from "../collections.ts";
import { classify } from "../files/classify.ts";
import type { Edge } from "../graph/code-graph.ts";
import type { Features } from "../rank/features.ts";
import type { Model } from "../rank/fusion.ts";
import { chancesOf, scoreOf } from "../rank/fusion.ts";
import type { Passage } from "../rank/passages.ts";
import type { Ranking } from "../rank/ranking.ts";
import { CONFIDENT, linksFrom } from "../resolve/links.ts";
import { linesFrom } from "../text/lines.ts";
import type { Fragment } from "../workspace/source-file.ts";
import { headingLinesOf, isLocal } from "../workspace/symbols.ts";
import type { Trees } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { evidenceOfEdge } from "./evidence.ts";
import type { Relation } from "./relation.ts";
import { DISCOUNTS } from "./weights.ts";

const MAX_PASSAGES = 150;
/** How many passages a task usually needs. Each has its share of that as its chance. */
const NEEDED_PASSAGES = 2;
const MAX_CHANCE = 0.9;
/** Imports and licence headers match many words, and explain nothing. */
const LEAST_CODE = 0.2;
/** Added to whatever else speaks for a passage that the user pointed at. */
const IN_FOCUS = 0.006;
const CLOSURE_PASSAGES = 8;

export function rankedPassages(ranking: Ranking, model: Model<Features>, { focus }: Change, trees: Trees): Relation[] {
  const candidates = ranking.candidates.filter(({ passage }) => !ranking.changed.has(passage.fragment));
  const changed = new Set(trees.changes.map(({ path }) => path));
  const chances = chancesOf(
    candidates.map(({ features }) => scoreOf(features, model)),
    candidates.map(({ competes }) => competes),
  );
  const rated = candidates.map(({ passage, features }, index) => {
    const to = { file: passage.fragment.file, line: passage.range[0] };
    const weight =
      Math.min(MAX_CHANCE, NEEDED_PASSAGES * (chances[index] ?? 0)) *
      evidenceFactor(features) *
      DISCOUNTS.rankedByFileKind[to.file.isTestAt(to.line) ? "test" : classify(to.file.path).kind] *
      (changed.has(to.file.path) ? DISCOUNTS.rankedInChangedFile : 1);
    const isAskedFor = focus.isSet && focus.factor(to) === 1;
    return { passage, features, to, relevance: isAskedFor ? weight + IN_FOCUS : weight * focus.factor(to) };
  });
  const arrivals = strongestArrivals(ranking);
  return bestFirst(rated, ({ relevance }) => relevance)
    .filter(({ features }) => features.code >= LEAST_CODE)
    .slice(0, MAX_PASSAGES)
    .map(({ passage, features, to, relevance }) => ({
      kind: "ranked",
      to,
      lastLine: passage.range[1],
      confidence: 1,
      relevance,
      ...evidenceFor(passage, features, arrivals.get(passage.fragment)),
    }));
}

/** Beside a diff: the passages that answer the reader's question, or else those in focus. */
export function passagesAskedFor(ranking: Ranking, model: Model<Features>, change: Change, trees: Trees): Relation[] {
  const { question, focus } = change;
  const ranked = question || focus.isSet ? rankedPassages(ranking, model, change, trees) : [];
  return question ? ranked : ranked.filter(({ to }) => focus.holds(to.file, to.line));
}

/** The definitions that the best passages use, so that those can be read without a look-up. */
export function closureOf(ranked: Relation[], { resolver }: Change, workspace: Workspace): Relation[] {
  const uses = workspace.meter.spend("taskClosure", () =>
    ranked.slice(0, CLOSURE_PASSAGES).flatMap(({ to: from, lastLine = from.line, relevance }) =>
      linksFrom(resolver, from.file, [...headingLinesOf(from.file, from.line), ...linesFrom(from.line, lastLine)])
        .filter(({ target, confidence }) => confidence >= CONFIDENT && !isLocal(target))
        .map(
          ({ target: to }): Relation => ({ kind: "used-by-ranked", from, to, symbol: to, confidence: 1, relevance }),
        ),
    ),
  );
  return firstOfEachKey(uses, ({ to }) => to);
}

/** The softmax gives a share even to passages with no evidence, so discount those that share no word with the change. */
function evidenceFactor({ rank, words, coChange, namesake, pointedAt, fragmentSize }: Features): number {
  if (words > 0) return 1;
  return rank + coChange + namesake + pointedAt > 0 && fragmentSize < 0.5 ? 0.3 : 0;
}

/** For each fragment, the edge that brings it most rank from a better-ranked definition. */
function strongestArrivals({ graph, expansion: { ranks } }: Ranking): Map<Fragment, Edge> {
  const best = new Map<Fragment, { edge: Edge; flow: number }>();
  const rankOf = (fragment: Fragment) => ranks.get(fragment) ?? 0;
  for (const edge of graph.edges) {
    if (edge.kind === "lexical" || edge.kind === "import" || edge.confidence < CONFIDENT) continue;
    const [lower, higher] = rankOf(edge.from) < rankOf(edge.to) ? [edge.from, edge.to] : [edge.to, edge.from];
    const flow = rankOf(higher) * edge.weight;
    if (higher.symbol && flow > (best.get(lower)?.flow ?? 0)) best.set(lower, { edge, flow });
  }
  return new Map(Array.from(best, ([fragment, { edge }]) => [fragment, edge]));
}

function evidenceFor({ fragment, shared }: Passage, features: Features, edge: Edge | undefined): Partial<Relation> {
  const other = edge && (edge.from === fragment ? edge.to : edge.from).symbol;
  if (edge && other) return { evidence: evidenceOfEdge(edge, fragment), symbol: other };
  if (shared) return { evidence: "shared-name", name: shared };
  if (features.namesake > 0) return { evidence: "namesake-file" };
  return { evidence: features.words > 0 ? "similar-words" : features.coChange > 0 ? "co-change" : "position" };
}
