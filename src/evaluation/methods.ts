import { unique } from "../collections.ts";
import type { Options } from "../config/options.ts";
import { relatedOffers } from "../providers/ranked-passages.ts";
import type { DiffSurroundings } from "../rank/diff-ranking.ts";
import type { Model } from "../rank/fusion.ts";
import models from "../rank/models.json" with { type: "json" };
import { modelFor, PLAIN } from "../rank/router.ts";
import type { TaskSurroundings } from "../rank/task-ranking.ts";
import type { Printer } from "../report/printer.ts";
import { Needs } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import { DiffNeeds } from "../strategies/diff-needs.ts";
import { taskNeeds } from "../strategies/task/task-needs.ts";
import { linesFrom } from "../text/lines.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { SourceFile } from "../workspace/source-file.ts";

export interface Explored {
  surroundings: DiffSurroundings | TaskSurroundings;
  options: Options;
  printer: Printer;
}

/** A way to choose context. All share one selector and one format, so they pay the same for what they show. */
export interface Method {
  /** Changed for the exploration, which is then made again. */
  explores?: Partial<Options>;
  /** Unset: the options' own. */
  tau?: number;
  needs(explored: Explored): (core: Slice[]) => Needs;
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

const isDiff = (surroundings: Explored["surroundings"]): surroundings is DiffSurroundings => "edits" in surroundings;

const ours: Method["needs"] = ({ surroundings, options, printer }) => {
  if (isDiff(surroundings)) return new DiffNeeds(surroundings, printer).for;
  const needs = taskNeeds(surroundings, options, printer);
  return () => needs;
};

function fittedOnly(features: string[], { surroundings }: Explored): Model {
  const model = isDiff(surroundings) ? models[surroundings.model] : modelFor("auto", surroundings.query);
  return Object.fromEntries(Object.entries(model).filter(([name]) => features.includes(name)));
}

/** Ranked passages alone, with no need for any link that the graph states. */
function ranked(modelOf: (explored: Explored) => Model): Method {
  return {
    tau: 0,
    needs(explored) {
      const needs = new Needs();
      for (const { weight, offer } of relatedOffers(
        explored.surroundings,
        explored.printer,
        undefined,
        modelOf(explored),
      ))
        needs.add(weight, [offer]);
      return () => needs;
    },
  };
}

function offerLines(needs: Needs, weight: number, file: SourceFile, lines: number[]): void {
  if (lines.length > 0)
    needs.add(weight, [{ file, role: "related", reason: "near", extracts: [{ lines, strength: 1 }] }]);
}

/** The lines round each edit, nearest first. */
function padding(reach: number): Method {
  return {
    tau: 0,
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
  needs({ surroundings: { graph, seeds, core } }) {
    const needs = new Needs();
    const edges = graph.edges.filter(({ kind }) => kind !== "lexical" && kind !== "co-change");
    const reached = new Set(seeds.keys());
    // A diff shows its own seeds. A task's must be offered.
    for (const seed of reached) if (!core.has(seed)) offerLines(needs, 1000, seed.file, linesOf(seed));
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

export const BASELINES: Record<string, Method> = {
  ...Object.fromEntries([10, 20, 50].map((reach) => [`pad ${reach}`, padding(reach)])),
  "whole files": padding(3000),
  "two hops": twoHops,
  ...Object.fromEntries(
    (["grep", "bm25", "tfidf", "repo-map"] as const).map((name) => [name, ranked(() => PLAIN[name])]),
  ),
};

const ABLATIONS: Record<string, Method> = {
  "graph only": {
    needs(explored) {
      const { surroundings, printer } = explored;
      const model = fittedOnly(GRAPH_FEATURES, explored);
      return isDiff(surroundings)
        ? new DiffNeeds({ ...surroundings, texts: [] }, printer, model).for
        : ranked(() => model).needs(explored);
    },
  },
  "lexical only": ranked((explored) => fittedOnly(WORD_FEATURES, explored)),
  "PageRank only": ranked(() => ({ rank: 8, length: 1 })),
  "no history": { explores: { history: 0 }, needs: ours },
  "no stopping": { tau: 0, needs: ours },
};

export const METHODS: Record<string, Method> = { [OURS]: { needs: ours }, ...BASELINES, ...ABLATIONS };
