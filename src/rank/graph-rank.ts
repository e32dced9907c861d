import type { CodeGraph } from "../graph/code-graph.ts";
import type { Fragment } from "../workspace/fragments.ts";
import { personalizedPageRank } from "./pagerank.ts";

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
