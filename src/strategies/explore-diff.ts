import { bestFirst, unique } from "../collections.ts";
import { CodeGraph } from "../graph/code-graph.ts";
import { type DirectLinks, findDirectLinks } from "../graph/direct-links.ts";
import { EditSet } from "../graph/edit-set.ts";
import { type Expansion, expand } from "../graph/expand.ts";
import { Focus } from "../graph/focus.ts";
import type { Fragment } from "../graph/fragments.ts";
import type { Project } from "../graph/project.ts";
import { Resolver } from "../graph/resolve/resolver.ts";
import type { SourceFile } from "../graph/source-file.ts";
import { qualifiedName } from "../graph/symbols.ts";
import { rankGraph } from "../rank/graph-rank.ts";
import { Passages } from "../rank/passages.ts";
import type { Printer } from "../render/printer.ts";
import { Bm25, type Query } from "../signals/bm25.ts";
import type { FailingTest } from "../signals/test-report.ts";
import { Clues } from "./clues.ts";
import type { OpenChange } from "./open-change.ts";
import type { WeightedOffer } from "./related-needs.ts";
import { linkTexts } from "./text-needs.ts";

/** However large the diff, some of the allowance is kept for its halo. */
const CHANGED_FILE_BYTES = 800_000;
const MAX_QUERY_FILES = 60;
const MAX_QUERY_LINES = 300;
const LEXICAL_EDGES = 12;
/** How much a link counts when it starts on a line that the diff removes, or leaves alone. */
const EMPHASIS = { removed: 0.5, around: 0.25 };

/** The graph round a question, and the other evidence on where its answer lies. */
export interface Surroundings {
  project: Project;
  graph: CodeGraph;
  seeds: Map<Fragment, number>;
  expansion: Expansion;
  clues: Clues;
  passages: Passages;
  /** Files that words and paths point to. */
  promising: SourceFile[];
}

export interface DiffSurroundings extends Surroundings {
  edits: EditSet;
  focus: Focus;
  /** Config, docs and tests that no call reaches. */
  texts: WeightedOffer[];
  direct: DirectLinks;
}

export function exploreDiff(
  { project, options, history }: OpenChange,
  printer: Printer,
  failingTests: FailingTest[],
): DiffSurroundings {
  const resolver = new Resolver(project);
  const edits = project.spending(CHANGED_FILE_BYTES, () => new EditSet(project));
  const focus = new Focus(options.focus, project, edits);
  const direct = findDirectLinks(project, resolver, edits, focus);

  const seeds = seedsOf(edits);
  const graph = new CodeGraph(project, options.weights);
  for (const seed of seeds.keys()) {
    graph.addNode(seed);
    if (seed.symbol?.parent) graph.addEdge(seed, seed.file.fragmentAt(seed.symbol.parent.line), "containment", 1);
  }
  for (const link of direct.fromAdded) graph.addLink(link);
  for (const link of direct.fromRemoved) graph.addLink(link, EMPHASIS.removed);
  for (const link of direct.fromAround) graph.addLink(link, EMPHASIS.around);
  for (const { links, exposure } of direct.users) for (const link of links) graph.addLink(link, exposure);

  const texts = linkTexts({ project, edits, graph, printer, failingTests });

  const bm25 = new Bm25(project.index, queryOf(edits, printer));
  const clues = new Clues(
    project,
    bm25,
    history,
    edits.files.map(({ change }) => change.path),
  );
  const passages = new Passages(bm25);
  const promising = unique([...focus.open((path) => clues.of(path).fileWords), ...clues.openPromising()]);
  const [heaviest] = bestFirst(seeds, ([, weight]) => weight)[0] ?? [];
  const elsewhere = promising.filter((file) => !edits.fileOf(file));
  for (const { passage, share } of passages.best(elsewhere, LEXICAL_EDGES)) {
    graph.addEdge(heaviest, passage.fragment, "lexical", share);
  }

  for (const file of elsewhere) {
    const best = passages.best([file], 1)[0]?.passage.fragment ?? file.fragments[0];
    graph.addEdge(heaviest, best, "co-change", clues.of(file.path).coChange);
  }

  const expansion = expand({ project, resolver, graph, seeds, rank: () => rankGraph(graph, seeds, options.alpha) });
  return { project, graph, seeds, expansion, clues, passages, promising, edits, focus, direct, texts };
}

/** Each changed fragment on both sides, weighted by the root of its changed lines. */
function seedsOf({ files }: EditSet): Map<Fragment, number> {
  const counts = new Map<Fragment, number>();
  const count = (fragment: Fragment | undefined, amount: number) => {
    if (fragment) counts.set(fragment, (counts.get(fragment) ?? 0) + amount);
  };
  for (const { head, base, added, removed, importance, change } of files) {
    for (const line of added) count(head?.fragmentAt(line), importance);
    for (const line of removed) count(base?.fragmentAt(line), importance * EMPHASIS.around);
    for (const hunk of change.hunks) if (hunk.added === 0) count(head?.fragmentAt(hunk.headStart), importance);
  }
  return new Map(Array.from(counts, ([fragment, amount]) => [fragment, Math.sqrt(amount)]));
}

/** From masked lines: a reason quotes the query's names, and must not quote a credential. */
function queryOf({ files, symbols }: EditSet, printer: Printer): Query {
  const textOf = (file: SourceFile | undefined, lines: Set<number>) =>
    file
      ? [...lines]
          .slice(0, MAX_QUERY_LINES)
          .map((line) => printer.row(file, line, " ").text)
          .join("\n")
      : "";
  const names = unique([...symbols.keys()].slice(0, MAX_QUERY_LINES).map(qualifiedName));
  return [
    ...files.slice(0, MAX_QUERY_FILES).flatMap(({ head, base, added, removed, importance }) => [
      { text: textOf(head, added), weight: importance },
      { text: textOf(base, removed), weight: importance },
    ]),
    { text: printer.safeText(names.join("\n")), weight: 1 },
  ];
}
