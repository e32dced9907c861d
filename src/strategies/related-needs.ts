import { bestFirst, ensure, groupBy, sum, unique } from "../collections.ts";
import type { Edge } from "../graph/code-graph.ts";
import type { Focus } from "../graph/focus.ts";
import type { Fragment } from "../graph/fragments.ts";
import { type Features, featuresOf } from "../rank/features.ts";
import { chancesOf, type Model, scoresOf } from "../rank/fusion.ts";
import models from "../rank/models.json" with { type: "json" };
import type { Passage } from "../rank/passages.ts";
import type { Printer } from "../render/printer.ts";
import type { Offer, Role } from "../select/needs.ts";
import { anchorOf, holderOf } from "../select/views.ts";
import { clip } from "../text/clip.ts";
import { linesFrom } from "../text/lines.ts";
import { type FileKind, isReadable, kindOfFile } from "./clues.ts";
import type { Surroundings } from "./surroundings.ts";

const MAX_RELATED = 150;
/** The best-ranked files are searched whole; in the others, only what the graph reached. */
const CENTRAL_FILES = 10;
/** What the ranked rest is worth in all, and the most that one passage gets of that. */
const RELATED_WEIGHT = 10;
const MAX_WEIGHT = 0.8;
/** Imports and licence headers match many words, and explain nothing. */
const LEAST_CODE = 0.2;

/** The fusion model judges source. Other kinds repeat its words, and matter less for the same score. */
const BY_KIND: Record<FileKind, { factor: number; role: Role }> = {
  source: { factor: 1, role: "related" },
  test: { factor: 0.05, role: "test" },
  sample: { factor: 0.05, role: "related" },
  doc: { factor: 0.1, role: "doc" },
  config: { factor: 0.1, role: "config" },
  other: { factor: 0.1, role: "related" },
};
/** A changed file matches every clue by being the change. */
const IN_CHANGED_FILE = 0.1;
/** Added to whatever else speaks for a passage that the user pointed at. */
const IN_FOCUS = 0.15;

export interface WeightedOffer {
  weight: number;
  offer: Offer;
}

export interface Candidate {
  passage: Passage;
  features: Features;
  /** It is source outside the change: the kind that the weights were fitted on. */
  competes: boolean;
}

/** Every passage that the graph or the words have reached, with its features. */
export function candidatePassages(surroundings: Surroundings): Candidate[] {
  const { project, graph, core, expansion, clues, passages, promising } = surroundings;
  const reached = graph.nodes.filter(({ file }) => file.side === "head");
  const rankOf = (fragments: Fragment[]) => sum(fragments, (fragment) => expansion.ranks.get(fragment) ?? 0);
  const central = bestFirst(
    groupBy(reached, ({ file }) => file),
    ([, fragments]) => rankOf(fragments),
  ).slice(0, CENTRAL_FILES);
  const whole = unique([...promising, ...central.map(([file]) => file)]);
  const readable = new Set(
    unique([...whole, ...reached.map(({ file }) => file)]).filter(({ path }) =>
      isReadable(path, project.bytesOf(path)),
    ),
  );
  const all = unique([...whole.flatMap(({ fragments }) => fragments), ...reached])
    .filter((fragment) => readable.has(fragment.file) && !core.has(fragment))
    .flatMap((fragment) => passages.of(fragment));
  const changed = new Set(project.trees.changes.map(({ path }) => path));
  const sources = new Set([...readable].filter(({ path }) => !changed.has(path) && kindOfFile(path) === "source"));
  const setsScale = ({ fragment: { file }, range }: Passage) => sources.has(file) && !file.isTestAt(range[0]);
  const counts = new Map<string, number>();
  const filesNaming = (name: string) => ensure(counts, name, () => project.index.countFiles(name));
  const features = featuresOf(all, { ranks: expansion.ranks, core, filesNaming, cluesOf: clues.of, setsScale });
  return all.map((passage, index) => ({
    passage,
    features: features[index] as Features,
    competes: setsScale(passage),
  }));
}

/** The ranked rest: code that no changed line names, but that probably matters. */
export function relatedOffers(
  surroundings: Surroundings,
  printer: Printer,
  focus?: Focus,
  model: Model = models[surroundings.model],
): WeightedOffer[] {
  const changed = new Set(surroundings.project.trees.changes.map(({ path }) => path));
  surroundings.candidates ??= candidatePassages(surroundings);
  const { candidates } = surroundings;
  const scores = scoresOf(
    candidates.map(({ features }) => features),
    model,
  );
  const chances = chancesOf(
    scores,
    candidates.map(({ competes }) => competes),
  );
  const rated = candidates.map(({ passage, features }, index) => {
    const { file } = passage.fragment;
    const { factor, role } = BY_KIND[file.isTestAt(passage.range[0]) ? "test" : kindOfFile(file.path)];
    const weight =
      Math.min(MAX_WEIGHT, RELATED_WEIGHT * (chances[index] ?? 0)) *
      hasEvidence(features) *
      factor *
      (changed.has(file.path) ? IN_CHANGED_FILE : 1);
    if (!focus?.isSet) return { passage, features, role, weight };
    const factorOfFocus = focus.factor({ file, line: passage.range[0] });
    return { passage, features, role, weight: factorOfFocus < 1 ? weight * factorOfFocus : weight + IN_FOCUS };
  });
  const arrivals = strongestArrivals(surroundings);
  return bestFirst(rated, ({ weight }) => weight)
    .filter(({ features }) => features.code >= LEAST_CODE)
    .slice(0, MAX_RELATED)
    .map(({ passage, features, role, weight }) => {
      const { fragment, range } = passage;
      const { file, symbol } = fragment;
      const lines = [...anchorOf(file, range[0]), ...linesFrom(...range)];
      const reason = reasonFor(passage, features, arrivals.get(fragment), printer);
      return {
        weight,
        offer: { file, symbol: holderOf(symbol), role, reason, isInferred: true, extracts: [{ lines, strength: 1 }] },
      };
    });
}

/** For each fragment, the edge that brings it most rank from a better-ranked definition. */
function strongestArrivals({ graph, expansion: { ranks } }: Surroundings): Map<Fragment, Edge> {
  const best = new Map<Fragment, { edge: Edge; flow: number }>();
  const rankOf = (fragment: Fragment) => ranks.get(fragment) ?? 0;
  for (const edge of graph.edges) {
    if (edge.kind === "lexical" || edge.kind === "import" || edge.confidence < 0.5) continue;
    const [lower, higher] = rankOf(edge.from) < rankOf(edge.to) ? [edge.from, edge.to] : [edge.to, edge.from];
    const flow = rankOf(higher) * edge.weight;
    if (higher.symbol && flow > (best.get(lower)?.flow ?? 0)) best.set(lower, { edge, flow });
  }
  return new Map(Array.from(best, ([fragment, { edge }]) => [fragment, edge]));
}

function reasonFor(
  { fragment, shared }: Passage,
  features: Features,
  edge: Edge | undefined,
  printer: Printer,
): string {
  const other = edge && (edge.from === fragment ? edge.to : edge.from).symbol;
  if (edge && other) {
    const name = other.file.isTestAt(other.line) ? "a test" : printer.shortName(other);
    return `indirect: ${verbFor(edge, fragment)} ${name}`;
  }
  if (features.oldPairs > 0.7 && shared) return `like the old code round ${clip(shared, 60)}`;
  if (shared) return `also has ${clip(shared, 60)}`;
  return features.namesake > 0
    ? "named like a changed file"
    : features.words > 0
      ? "similar words"
      : features.coChange > 0
        ? "its file often changes with these"
        : "nearby";
}

function verbFor({ kind, to }: Edge, subject: Fragment): string {
  const isTarget = to === subject;
  if (kind === "containment") return isTarget ? "holds" : "part of";
  if (kind === "overrides" && to.symbol?.kind === "function") return isTarget ? "overridden by" : "overrides";
  return isTarget ? "used by" : "uses";
}

/** Chances sum to 1 even when little speaks for any passage. One that shares no word is seldom needed, least of all deep in a long function. */
function hasEvidence({ rank, words, coChange, namesake, pointedAt, fragmentSize }: Features): number {
  if (words > 0) return 1;
  return rank + coChange + namesake + pointedAt > 0 && fragmentSize < 0.5 ? 0.3 : 0;
}
