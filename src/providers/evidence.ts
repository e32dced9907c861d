// What a reader can be told of a ranked place, from its file or from an edge of the graph.

import type { Edge } from "../graph/code-graph.ts";
import type { FileFeatures } from "../rank/file-features.ts";
import type { Fragment } from "../workspace/source-file.ts";
import type { RankEvidence } from "./relation.ts";

const OFTEN_TOGETHER = 0.4;

export function evidenceOfFile({ namesake, coChange }: FileFeatures): RankEvidence {
  return namesake > 0 ? "namesake-file" : coChange > OFTEN_TOGETHER ? "co-change" : "nearby";
}

export function evidenceOfEdge({ kind, to }: Edge, subject: Fragment): RankEvidence {
  const isTarget = to === subject;
  if (kind === "containment") return isTarget ? "holds" : "part-of";
  if (kind === "overrides" && to.symbol?.kind === "function") return isTarget ? "overridden-by" : "overrides";
  return isTarget ? "used-by" : "uses";
}
