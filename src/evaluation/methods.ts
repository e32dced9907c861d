// The ways to choose context that `eval` compares: ours, the baselines, and ours with one part taken away.

import type { Analysis } from "../analysis.ts";
import { unique } from "../collections.ts";
import type { Options } from "../config/options.ts";
import { isStated } from "../graph/code-graph.ts";
import { rankedPassages } from "../providers/ranked-passages.ts";
import type { Relation } from "../providers/relation.ts";
import { KINDS } from "../providers/weights.ts";
import type { Features } from "../rank/features.ts";
import type { Model } from "../rank/fusion.ts";
import { PLAIN } from "../rank/task-weights.ts";
import { Needs, needsOf } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import { linesFrom } from "../text/lines.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { SourceFile } from "../workspace/source-file.ts";

/** A way to choose context. All share one selector and one format, so they pay the same for what they show. */
export interface Method {
  /** Options that change the analysis, which is then made again. */
  explores?: Partial<Options>;
  /** Unset: the options' own. */
  tau?: number;
  /** It is given neither leads nor commits. */
  isBaseline?: true;
  needs(analysis: Analysis): (core: Slice[]) => Needs;
}

export const OURS = "diffhalo";
const SLICE_LINES = 10;
const GRAPH_FEATURES = ["rank", "fileRank", "code", "length", "inFunction", "fragmentSize", "fileSize", "branches"];
const WORD_FEATURES = [
  "fileWords",
  "pathWords",
  "words",
  "fragmentWords",
  "nameWords",
  "cosine",
  "named",
  "names",
  "newPairs",
  "oldPairs",
  "code",
  "length",
  "fileSize",
];

function needsFrom(relationsOf: (analysis: Analysis) => Relation[]): Method["needs"] {
  return (analysis) => {
    const relations = relationsOf(analysis);
    return (core) => needsOf(relations, analysis.change.edits, core);
  };
}

const ours = needsFrom(({ relations }) => relations);

function only(features: string[], model: Model<Features>): Model<Features> {
  return Object.fromEntries(Object.entries(model).filter(([name]) => features.includes(name)));
}

/** Ranked passages alone, with no need for any link that the graph states. */
function ranked(modelOf: (fitted: Model<Features>) => Model<Features>): Method {
  return {
    tau: 0,
    isBaseline: true,
    needs({ ranking, model, change, workspace }) {
      const needs = needsOf(rankedPassages(ranking, modelOf(model), change, workspace), change.edits, []);
      return () => needs;
    },
  };
}

function offerLines(needs: Needs, weight: number, file: SourceFile, lines: number[]): void {
  const relation: Relation = { kind: "ranked", to: { file, line: lines[0] ?? 1 }, confidence: 1 };
  if (lines.length > 0) needs.add(weight, file, [{ role: "related", lines, strength: 1 }], relation);
}

/** The lines round each edit, nearest first. */
function padding(reach: number): Method {
  return {
    tau: 0,
    isBaseline: true,
    needs: () => (core) => {
      const needs = new Needs();
      for (const {
        file: { head },
        at,
        added,
      } of core) {
        for (let distance = 0; head && distance < Math.min(reach, head.lines.length); distance += SLICE_LINES) {
          const [above, below] = [at - distance, at + added.length + distance];
          const weight = 1 / (1 + distance) ** 2;
          offerLines(needs, weight, head, linesFrom(Math.max(1, above - SLICE_LINES), above - 1));
          offerLines(needs, weight, head, linesFrom(below, Math.min(head.lines.length, below + SLICE_LINES - 1)));
        }
      }
      return needs;
    },
  };
}

/** Whole fragments within two stated edges of the seeds, the nearer first. */
const twoHops: Method = {
  tau: 0,
  isBaseline: true,
  needs({ ranking: { graph, seeds, changed } }) {
    const needs = new Needs();
    const edges = graph.edges.filter(isStated);
    const reached = new Set(seeds.keys());
    // A diff shows its own seeds. A task's must be offered.
    for (const seed of reached) if (!changed.has(seed)) offerLines(needs, 1000, seed.file, linesOf(seed));
    for (const weight of [1, 0.001]) {
      const next = unique(edges.flatMap(({ from, to }) => (reached.has(from) ? [to] : reached.has(to) ? [from] : [])));
      for (const fragment of next.filter((node) => !reached.has(node))) {
        reached.add(fragment);
        if (fragment.file.side === "head") offerLines(needs, weight, fragment.file, linesOf(fragment));
      }
    }
    return () => needs;
  },
};

const BASELINES: Record<string, Method> = {
  ...Object.fromEntries([10, 20, 50].map((reach) => [`pad ${reach}`, padding(reach)])),
  "whole files": padding(3000),
  "two hops": twoHops,
  ...Object.fromEntries(
    (["grep", "bm25", "tfidf", "repo-map"] as const).map((name) => [name, ranked(() => PLAIN[name])]),
  ),
};

const ABLATIONS: Record<string, Method> = {
  "graph only": {
    needs: needsFrom(({ relations, ranking, model, change, workspace }) => [
      ...relations.filter(({ kind }) => KINDS[kind].direction),
      ...rankedPassages(ranking, only(GRAPH_FEATURES, model), change, workspace),
    ]),
  },
  "lexical only": ranked((model) => only(WORD_FEATURES, model)),
  "PageRank only": ranked(() => ({ rank: 8, length: 1 })),
  "no history": { explores: { history: 0 }, needs: ours },
  "no stopping": { tau: 0, needs: ours },
};

export const METHODS: Record<string, Method> = { [OURS]: { needs: ours }, ...BASELINES, ...ABLATIONS };
