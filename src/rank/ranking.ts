import { bestFirst, unique } from "../collections.ts";
import type { Options } from "../config/options.ts";
import type { CodeGraph } from "../graph/code-graph.ts";
import { type Depth, type Expansion, expand } from "../graph/expand.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Fragment } from "../workspace/fragments.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Candidate } from "./candidates.ts";
import type { Clues } from "./file-features.ts";
import { rankGraph } from "./graph-rank.ts";
import type models from "./models.json";
import type { Passages } from "./passages.ts";

const LEXICAL_EDGES = 12;

/** A question's seeds, their first links, and what its words and history say. */
export interface Start {
  workspace: Workspace;
  resolver: Resolver;
  graph: CodeGraph;
  seeds: Map<Fragment, number>;
  /** Shown already, and so no candidates. */
  core: ReadonlySet<Fragment>;
  depth?: Depth;
  clues: Clues;
  passages: Passages;
  /** Which fitted weights judge its passages. */
  model: keyof typeof models;
}

/** The graph round a question, and the other evidence on where its answer lies. */
export interface Surroundings extends Start {
  expansion: Expansion;
  /** Files that words, paths and history point to. */
  promising: SourceFile[];
  /** Kept once computed, for when several models are tried. */
  candidates?: Candidate[];
}

/** Joins the most promising files to the graph, or what no edge reaches would never be found, then expands it. */
export function explore(start: Start, options: Options, alsoOpened: SourceFile[]): Surroundings {
  const { workspace, graph, seeds, clues, passages } = start;
  const promising = unique([...alsoOpened, ...clues.openPromising()]);
  const [heaviest] = bestFirst(seeds, ([, weight]) => weight)[0] ?? [];
  const changed = new Set(workspace.trees.changes.map(({ path }) => path));
  const elsewhere = promising.filter(({ path }) => !changed.has(path));
  for (const { passage, share } of passages.best(elsewhere, LEXICAL_EDGES)) {
    graph.addEdge(heaviest, passage.fragment, "lexical", share);
  }
  for (const file of elsewhere) {
    const best = passages.best([file], 1)[0]?.passage.fragment ?? file.fragments[0];
    graph.addEdge(heaviest, best, "co-change", clues.of(file.path).coChange);
  }
  return { ...start, promising, expansion: expand({ ...start, rank: () => rankGraph(graph, seeds, options.alpha) }) };
}
