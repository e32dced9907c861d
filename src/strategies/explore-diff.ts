import { type Findings, findMisses } from "../findings/find.ts";
import { CodeGraph } from "../graph/code-graph.ts";
import { type DirectLinks, findDirectLinks } from "../graph/direct-links.ts";
import { type EditedFile, EditSet } from "../graph/edit-set.ts";
import { Focus } from "../graph/focus.ts";
import type { Fragment } from "../graph/fragments.ts";
import { filesWithGaps } from "../graph/gaps.ts";
import { Resolver } from "../graph/resolve/resolver.ts";
import { isTestPath } from "../languages/conventions.ts";
import { Passages } from "../rank/passages.ts";
import type { Printer } from "../render/printer.ts";
import type { WeightedOffer } from "../select/needs.ts";
import { Bm25 } from "../signals/bm25.ts";
import { entitiesIn } from "../signals/entities.ts";
import { Clues } from "./clues.ts";
import { queryOf } from "./diff-query.ts";
import { evidenceOffers } from "./finding-needs.ts";
import type { DiffRequest, OpenChange } from "./open-change.ts";
import { explore, type Surroundings } from "./surroundings.ts";
import { linkTexts } from "./text-needs.ts";

/** How much a link counts when it starts on a line that the diff removes, or leaves alone. */
const EMPHASIS = { removed: 0.5, around: 0.25 };

export interface DiffSurroundings extends Surroundings {
  edits: EditSet;
  focus: Focus;
  findings: Findings;
  /** The evidence of findings, and the config, docs and tests that no call reaches. */
  texts: WeightedOffer[];
  direct: DirectLinks;
}

export function exploreDiff(
  { project, options, history }: OpenChange,
  printer: Printer,
  { failingTests = [], question }: Pick<DiffRequest, "failingTests" | "question"> = {},
): DiffSurroundings {
  const resolver = new Resolver(project);
  const edits = EditSet.of(project);
  const findings = findMisses(project, edits, history);
  const asked = printer.safeText(question ?? "");
  const focus = new Focus(options.focus, project, edits, entitiesIn(asked));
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

  const texts = [...evidenceOffers(findings.found), ...linkTexts({ project, edits, graph, printer, failingTests })];

  const bm25 = new Bm25(project.index, queryOf(edits, printer, asked));
  const gaps = project.spending(0, () => filesWithGaps(project, resolver, edits));
  const clues = new Clues(
    project,
    bm25,
    history,
    edits.files.map(({ change }) => change.path),
    gaps,
  );
  const isTest = ({ head, added, change }: EditedFile) =>
    isTestPath(change.path) || (added.size > 0 && [...added].every((line) => head?.isTestAt(line)));
  const code = edits.files.filter(({ head, base }) => (head ?? base)?.language);
  const model = code.length > 0 && code.every(isTest) ? "tests" : "source";
  const start = {
    project,
    resolver,
    graph,
    seeds,
    core: new Set(seeds.keys()),
    clues,
    passages: new Passages(bm25),
    model,
  } as const;
  return {
    ...explore(
      start,
      options,
      focus.open((path) => clues.of(path).fileWords),
    ),
    edits,
    focus,
    findings,
    direct,
    texts,
  };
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
