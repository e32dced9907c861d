import { bestFirst, groupBy } from "../collections.ts";
import type { Surroundings } from "../rank/ranking.ts";
import type { NeighbourhoodNode } from "../render/graph.ts";
import { firstLineOf } from "../workspace/fragments.ts";
import type { Printer } from "./printer.ts";

export function neighbourhoodOf(
  { graph, seeds, expansion: { ranks } }: Surroundings,
  printer: Printer,
): NeighbourhoodNode[] {
  const nodes = bestFirst(graph.nodes, (node) => ranks.get(node) ?? 0);
  const ids = new Map(nodes.map((node, index) => [node, `n${index + 1}`]));
  const edges = groupBy(graph.edges, ({ from }) => from);
  return nodes.map((node) => ({
    id: ids.get(node) as string,
    path: node.file.path,
    side: node.file.side,
    line: node.symbol?.line ?? firstLineOf(node),
    symbol: printer.name(node.symbol),
    changed: seeds.has(node),
    rank: Number((ranks.get(node) ?? 0).toFixed(5)),
    edges: (edges.get(node) ?? []).map(({ to, kind, confidence }) => ({
      to: ids.get(to) as string,
      kind,
      confidence: Number(confidence.toFixed(2)),
    })),
  }));
}
