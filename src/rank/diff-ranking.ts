// Ranks the code round a diff. The seeds are the fragments that it edits.

import type { Change } from "../change/change.ts";
import type { EditSet } from "../change/edit-set.ts";
import { queryOf } from "../change/query.ts";
import { addTo, bestFirst } from "../collections.ts";
import type { EdgeKind } from "../config/options.ts";
import { CodeGraph } from "../graph/code-graph.ts";
import type { Hints } from "../hints/hints.ts";
import { Bm25 } from "../search/bm25.ts";
import type { OpenChange } from "../workspace/open.ts";
import type { Fragment, Place } from "../workspace/source-file.ts";
import { FileRanker } from "./file-features.ts";
import { Passages } from "./passages.ts";
import type { Ranking } from "./ranking.ts";
import { rankFrom } from "./ranking.ts";
import type { SharedNames } from "./shared-names.ts";

/** How much a link counts when it starts on a line that the diff removes, or leaves alone. */
const EMPHASIS = { removed: 0.5, around: 0.25 };
const MAX_FOCUS_FILES = 12;
const MAX_EDITED_FILES = 20;

/** A link that no compiler sees, such as from a setting to its reader. */
export interface TextEdge {
  from: Place;
  to: Place;
  kind: EdgeKind;
  confidence: number;
}

export function rankRoundDiff(
  { workspace, options, history }: OpenChange,
  change: Change,
  texts: TextEdge[],
  hints: Hints,
  shared: SharedNames,
): Ranking {
  const { edits, links, focus, resolver } = change;
  const seeds = seedsOf(edits);
  const graph = new CodeGraph(workspace.index, options.weights);
  for (const seed of seeds.keys()) {
    graph.addNode(seed);
    if (seed.symbol?.parent) graph.addEdge(seed, seed.file.fragmentAt(seed.symbol.parent.line), "containment", 1);
  }
  for (const link of links.fromAdded) graph.addLink(link);
  for (const link of links.fromRemoved) graph.addLink(link, EMPHASIS.removed);
  for (const link of links.fromAround) graph.addLink(link, EMPHASIS.around);
  for (const users of links.users) for (const link of users.links) graph.addLink(link, users.exposure);
  for (const { from, to, kind, confidence } of texts)
    graph.addEdge(from.file.fragmentAt(from.line), to.file.fragmentAt(to.line), kind, Math.min(1, confidence));

  const bm25 = new Bm25(workspace.index, queryOf(edits, change.masker, change.question));
  const hinted = [...hints.byFile].flatMap(([file, own]) => own.map((hint) => ({ file, hint })));
  const gaps = new Set(hinted.flatMap(({ hint }) => (hint.kind === "gap" && hint.strength > 0.5 ? hint.path : [])));
  const anchors = edits.files.map((file) => file.change.path);
  const files = new FileRanker(workspace, bm25, history, anchors, gaps);
  const inFocus = bestFirst(focus.paths, (path) => files.of(path).fileWords).slice(0, MAX_FOCUS_FILES);
  const opened = [
    ...edits.files
      .slice(0, MAX_EDITED_FILES)
      .flatMap(({ head, substance }) => (head && substance.length > 0 ? head : [])),
    ...workspace.meter.spend("focus", () => inFocus.flatMap((path) => workspace.open(path) ?? [])),
    ...workspace.meter.spend("sharingFiles", () =>
      shared.likeliestPaths().flatMap((path) => workspace.openRegardless(path) ?? []),
    ),
  ];
  const [changed, passages] = [new Set(seeds.keys()), new Passages(bm25)];
  const also = hinted.map(({ file, hint }) => ({ file, line: hint.line }));
  const steps = { files: "promisingFiles", expansion: "expansion" } as const;
  return rankFrom({ steps, workspace, resolver, graph, seeds, changed, files, passages, opened, also }, options.alpha);
}

/** Each changed fragment on both sides, weighted by the root of its changed lines. */
function seedsOf({ files }: EditSet): Map<Fragment, number> {
  const counts = new Map<Fragment, number>();
  const count = (fragment: Fragment | undefined, amount: number) => {
    if (fragment) addTo(counts, fragment, amount);
  };
  for (const { head, base, importance, substance } of files) {
    for (const { added, removed, hunk } of substance) {
      for (const line of added.length > 0 ? added : [hunk.headStart]) count(head?.fragmentAt(line), importance);
      for (const line of removed) count(base?.fragmentAt(line), importance * EMPHASIS.around);
    }
  }
  return new Map(Array.from(counts, ([fragment, amount]) => [fragment, Math.sqrt(amount)]));
}
