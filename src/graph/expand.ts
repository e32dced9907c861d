// Grows the graph a round at a time, and stops when more would add little.

import { bestFirst, sum } from "../collections.ts";
import { linksFrom, NO_GUESSES } from "../resolve/links.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import type { Step } from "../workspace/allowances.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { Fragment } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { CodeGraph } from "./code-graph.ts";

const CONFIDENT_AT = 0.9;
const LEAST_GAIN = 0.1;
const MAX_ROUNDS = 3;
const FRONTIER_SIZE = 24;
/** The users of a name that more files mention are not followed. */
const MAX_MENTIONS = 24;

export interface Round {
  round: number;
  frontier: number;
  files: number;
  bytes: number;
  fragments: number;
  edges: number;
  confidence: number;
  gain: number;
}

export interface Expansion {
  rounds: Round[];
  stop: "confident" | "low-gain" | "allowance" | "depth" | "exhausted";
  /** The final graph's ranks. */
  ranks: Map<Fragment, number>;
}

export interface Depth {
  rounds: number;
  /** Neither confidence nor gain ends it early. */
  isFixed?: boolean;
  /** Unset: completeness alone, the share of rank on fragments whose links are known. */
  confidence?(ranks: Map<Fragment, number>, completeness: number): number;
}

export interface Exploration {
  depth?: Depth;
  workspace: Workspace;
  resolver: Resolver;
  /** Holds the first round already: the seeds and their links. */
  graph: CodeGraph;
  seeds: ReadonlyMap<Fragment, number>;
  rank(): Map<Fragment, number>;
}

/**
 * Grows the graph from its best-ranked fringe, a round at a time. Confidence is the share of rank on fragments
 * whose links are known; gain is the share of the rank outside the seeds on fragments that the round found.
 */
export function expand(exploration: Exploration, step: Step): Expansion {
  return exploration.workspace.meter.spend(step, () => runRounds(exploration));
}

function runRounds(exploration: Exploration): Expansion {
  const { workspace, graph, seeds, depth = { rounds: MAX_ROUNDS } } = exploration;
  const expanded = new Set(seeds.keys());
  const rounds: Round[] = [];
  let known = new Set(expanded);
  for (let frontier = [...expanded]; ; ) {
    const ranks = exploration.rank();
    const massOf = (test: (fragment: Fragment) => boolean) => sum(ranks, ([node, rank]) => (test(node) ? rank : 0));
    const completeness = massOf((node) => expanded.has(node));
    const confidence = share(depth.confidence?.(ranks, completeness) ?? completeness, 1);
    const gain = share(
      massOf((node) => !known.has(node)),
      massOf((node) => !seeds.has(node)),
    );
    const work = { files: workspace.meter.files, bytes: workspace.meter.bytes };
    const size = { fragments: ranks.size, edges: graph.edges.length };
    rounds.push({ round: rounds.length + 1, frontier: frontier.length, ...work, ...size, confidence, gain });

    known = new Set(ranks.keys());
    const fringe = [...known].filter((node) => !expanded.has(node));
    frontier = bestFirst(fringe, (node) => ranks.get(node) ?? 0).slice(0, FRONTIER_SIZE);
    if (frontier.length === 0) return { rounds, ranks, stop: "exhausted" };
    if (!depth.isFixed && confidence >= CONFIDENT_AT) return { rounds, ranks, stop: "confident" };
    if (!depth.isFixed && gain < LEAST_GAIN) return { rounds, ranks, stop: "low-gain" };
    if (!workspace.meter.canOpenMore) return { rounds, ranks, stop: "allowance" };
    if (rounds.length === depth.rounds) return { rounds, ranks, stop: "depth" };

    for (const fragment of frontier) {
      if (!workspace.meter.canOpenMore) break;
      linkFragment(exploration, fragment);
      expanded.add(fragment);
    }
  }
}

/** Links a fragment to what it uses, to the definition round it, and to its users in the files already open. */
function linkFragment({ workspace, resolver, graph }: Exploration, fragment: Fragment): void {
  const { file, symbol } = fragment;
  for (const link of linksFrom(resolver, file, linesOf(fragment), NO_GUESSES)) graph.addLink(link);
  if (!symbol || symbol.kind === "test") return;
  if (symbol.parent) graph.addEdge(fragment, file.fragmentAt(symbol.parent.line), "containment", 1);
  if (workspace.mentions(symbol.name).size > MAX_MENTIONS) return;
  const search = new UserSearch(workspace, resolver, symbol);
  workspace.meter.withoutOpening(() => runSearches(workspace, [search]));
  for (const link of search.links) graph.addLink(link);
}

function share(part: number, whole: number): number {
  return whole > 0 ? Math.min(1, Math.round((1000 * part) / whole) / 1000) : 0;
}
