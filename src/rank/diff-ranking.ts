import { type DirectLinks, findDirectLinks } from "../change/direct-links.ts";
import { type EditedFile, EditSet } from "../change/edit-set.ts";
import { Focus } from "../change/focus.ts";
import { filesWithGaps } from "../change/gaps.ts";
import { queryOf } from "../change/query.ts";
import { isTestPath } from "../files/classify.ts";
import { CodeGraph } from "../graph/code-graph.ts";
import { type Findings, findingsOf } from "../leads/findings.ts";
import type { Printer } from "../report/printer.ts";
import { Resolver } from "../resolve/resolver.ts";
import { Bm25 } from "../search/bm25.ts";
import { entitiesIn } from "../search/entities.ts";
import type { WeightedOffer } from "../select/needs.ts";
import { evidenceOffers } from "../strategies/finding-needs.ts";
import { linkTexts } from "../strategies/text-needs.ts";
import type { Fragment } from "../workspace/fragments.ts";
import type { DiffRequest, OpenChange } from "../workspace/open.ts";
import { Clues } from "./file-features.ts";
import { Passages } from "./passages.ts";
import { explore, type Surroundings } from "./ranking.ts";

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
  { workspace, options, history }: OpenChange,
  printer: Printer,
  { failingTests = [], question }: Pick<DiffRequest, "failingTests" | "question"> = {},
): DiffSurroundings {
  const resolver = new Resolver(workspace);
  const edits = EditSet.of(workspace);
  const findings = findingsOf(workspace, edits, history);
  const asked = printer.safeText(question ?? "");
  const focus = new Focus(options.focus, workspace, edits, entitiesIn(asked));
  const direct = findDirectLinks(workspace, resolver, edits, focus);

  const seeds = seedsOf(edits);
  const graph = new CodeGraph(workspace, options.weights);
  for (const seed of seeds.keys()) {
    graph.addNode(seed);
    if (seed.symbol?.parent) graph.addEdge(seed, seed.file.fragmentAt(seed.symbol.parent.line), "containment", 1);
  }
  for (const link of direct.fromAdded) graph.addLink(link);
  for (const link of direct.fromRemoved) graph.addLink(link, EMPHASIS.removed);
  for (const link of direct.fromAround) graph.addLink(link, EMPHASIS.around);
  for (const { links, exposure } of direct.users) for (const link of links) graph.addLink(link, exposure);

  const texts = [...evidenceOffers(findings.found), ...linkTexts({ workspace, edits, graph, printer, failingTests })];

  const bm25 = new Bm25(workspace.index, queryOf(edits, printer, asked));
  const gaps = workspace.spending(0, () => filesWithGaps(workspace, resolver, edits));
  const clues = new Clues(
    workspace,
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
    workspace,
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
