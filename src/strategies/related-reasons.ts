import type { Edge } from "../graph/code-graph.ts";
import type { Features } from "../rank/features.ts";
import type { Passage } from "../rank/passages.ts";
import type { Surroundings } from "../rank/ranking.ts";
import type { Printer } from "../report/printer.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { clip } from "../text/wording.ts";
import type { Fragment } from "../workspace/fragments.ts";

/** For each fragment, the edge that brings it most rank from a better-ranked definition. */
export function strongestArrivals({ graph, expansion: { ranks } }: Surroundings): Map<Fragment, Edge> {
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

export function reasonFor(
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
  if (features.namesake > 0) return "named like a changed file";
  if (features.words > 0) return "similar words";
  return features.coChange > 0 ? "its file often changes with these" : "nearby";
}

function verbFor({ kind, to }: Edge, subject: Fragment): string {
  const isTarget = to === subject;
  if (kind === "containment") return isTarget ? "holds" : "part of";
  if (kind === "overrides" && to.symbol?.kind === "function") return isTarget ? "overridden by" : "overrides";
  return isTarget ? "used by" : "uses";
}
