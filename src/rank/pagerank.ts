// Personalized PageRank: how near each fragment lies to the seeds.

import { addTo, sum } from "../collections.ts";
import type { CodeGraph } from "../graph/code-graph.ts";
import type { Fragment } from "../workspace/source-file.ts";

export interface WeightedEdge<Node> {
  from: Node;
  to: Node;
  weight: number;
}

const TOLERANCE = 1e-9;
const MAX_ITERATIONS = 500;

/**
 * Where a walk spends its time if it follows an edge with chance `alpha` and otherwise returns to a seed.
 * A node with no way out returns too, so the ranks sum to 1.
 */
export function personalizedPageRank<Node>(
  edges: WeightedEdge<Node>[],
  seeds: ReadonlyMap<Node, number>,
  alpha: number,
): Map<Node, number> {
  const seedTotal = sum(seeds.values(), (weight) => weight);
  if (seedTotal === 0) return new Map();
  const nodes = [...new Set([...seeds.keys(), ...edges.flatMap(({ from, to }) => [from, to])])];
  const ids = new Map(nodes.map((node, id) => [node, id]));
  const restart = Float64Array.from(nodes, (node) => (seeds.get(node) ?? 0) / seedTotal);

  const outWeights = new Map<Node, number>();
  for (const { from, weight } of edges) addTo(outWeights, from, weight);
  const steps = edges
    .filter(({ weight }) => weight > 0)
    .map(({ from, to, weight }) => ({
      from: ids.get(from) as number,
      to: ids.get(to) as number,
      chance: (alpha * weight) / (outWeights.get(from) as number),
    }));

  let ranks = restart;
  for (let iteration = 0, change = 1; change > TOLERANCE && iteration < MAX_ITERATIONS; iteration++) {
    const walked = new Float64Array(nodes.length);
    for (const { from, to, chance } of steps) walked[to] = (walked[to] as number) + chance * (ranks[from] as number);
    const returning = 1 - walked.reduce((total, mass) => total + mass, 0);
    const next = walked.map((mass, id) => mass + returning * (restart[id] as number));
    change = next.reduce((total, rank, id) => total + Math.abs(rank - (ranks[id] as number)), 0);
    ranks = next;
  }
  return new Map(nodes.map((node, id) => [node, ranks[id] as number]));
}

/** In bits. */
export function entropyOf(ranks: Iterable<number>): number {
  return sum(ranks, (rank) => (rank > 0 ? -rank * Math.log2(rank) : 0));
}

/** PageRank over the code graph, whose edges can be walked both ways. */
export function rankGraph(
  graph: CodeGraph,
  seeds: ReadonlyMap<Fragment, number>,
  alpha: number,
): Map<Fragment, number> {
  const forward = graph.edges;
  const backward = forward.map(({ from, to, weight }) => ({
    from: to,
    to: from,
    weight: weight * graph.weights.reverse,
  }));
  return personalizedPageRank([...forward, ...backward], seeds, alpha);
}
