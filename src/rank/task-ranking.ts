import { type Seed, seedsFor } from "../change/named-places.ts";
import { bestFirst, sum } from "../collections.ts";
import { CodeGraph } from "../graph/code-graph.ts";
import type { Depth } from "../graph/expand.ts";
import { CONFIDENT, linksFrom, NO_GUESSES } from "../resolve/links.ts";
import { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import { Bm25 } from "../search/bm25.ts";
import { type Entities, entitiesIn } from "../search/entities.ts";
import { withoutFiller } from "../text/words.ts";
import { type Fragment, linesOf } from "../workspace/fragments.ts";
import type { OpenChange } from "../workspace/open.ts";
import { Clues, kindOfFile } from "./file-features.ts";
import { Passages } from "./passages.ts";
import { explore, type Surroundings } from "./ranking.ts";
import type { QueryFeatures } from "./router.ts";

const BYTES = { seeds: 250_000, links: 120_000, users: 120_000 };
const MAX_LENGTH = 20_000;
const MAX_SEEDS = 20;
/** The best passages by their words are seeds too, and the only ones when the text names nothing. */
const WORD_SEEDS = { count: 6, weight: 0.4 };

export interface TaskSurroundings extends Surroundings {
  named: Seed[];
  query: QueryFeatures;
}

/** The text is already masked: reasons quote it. */
export function exploreTask({ workspace, options, history }: OpenChange, whole: string): TaskSurroundings {
  // A log's end says as much as its start.
  const text = whole.length > MAX_LENGTH ? `${whole.slice(0, MAX_LENGTH / 2)}\n${whole.slice(-MAX_LENGTH / 2)}` : whole;
  const entities = entitiesIn(text);
  const { seeds: named, paths, hitRatio } = workspace.spending(BYTES.seeds, () => seedsFor(workspace, entities));
  // A report's first line is its summary.
  const [title = ""] = text.split("\n");
  const bm25 = new Bm25(workspace.index, [
    { text: withoutFiller(title), weight: 0.6 },
    { text: withoutFiller(text.replace(/https?:\/\/\S+/g, "")), weight: 0.6 },
  ]);
  const clues = new Clues(workspace, bm25, history, [], paths, text);
  const passages = new Passages(bm25);

  const seeds = new Map<Fragment, number>();
  const sow = (fragment: Fragment | undefined, weight: number) =>
    fragment && seeds.set(fragment, (seeds.get(fragment) ?? 0) + weight);
  for (const { file, line, weight } of bestFirst(named, (seed) => seed.weight).slice(0, MAX_SEEDS))
    sow(file.fragmentAt(line), weight);
  const promising = clues.openPromising();
  const sources = promising.filter(({ path }) => kindOfFile(path) === "source");
  for (const { passage, share } of passages.best(sources.length > 0 ? sources : promising, WORD_SEEDS.count)) {
    sow(passage.fragment, WORD_SEEDS.weight * share * clues.of(passage.fragment.file.path).fileWords);
  }

  const resolver = new Resolver(workspace);
  const graph = new CodeGraph(workspace, options.weights);
  workspace.spending(BYTES.links, () => {
    for (const seed of seeds.keys()) {
      graph.addNode(seed);
      for (const link of linksFrom(resolver, seed.file, linesOf(seed), NO_GUESSES)) graph.addLink(link);
    }
  });
  const searches = named.flatMap(({ symbol }) => (symbol ? new UserSearch(workspace, resolver, symbol) : []));
  workspace.spending(BYTES.users, () => runSearches(workspace, searches));
  for (const link of searches.flatMap(({ links }) => links)) graph.addLink(link);

  const relevanceOf = (fragment: Fragment) => Math.max(0, ...passages.of(fragment).map(({ words }) => words));
  const depth: Depth = options.depth
    ? { rounds: options.depth, isFixed: true }
    : {
        rounds: roundsFor(entities),
        confidence: (ranks, completeness) => confidenceOf(graph, ranks, relevanceOf, completeness, options.success),
      };
  const start = {
    workspace,
    resolver,
    graph,
    seeds,
    core: new Set<Fragment>(),
    clues,
    passages,
    depth,
    model: "task",
  } as const;
  const entityCount = entities.identifiers.length + entities.paths.length + entities.frames.length;
  const query = {
    hitRatio,
    rarity: Math.min(1, bm25.greatestWorth / 8),
    density: Math.min(1, (4 * entityCount) / Math.max(1, entities.words)),
  };
  return { ...explore(start, options, promising), named, query };
}

/** A longer text that names more things has more to connect. */
function roundsFor({ words, identifiers, frames }: Entities): number {
  const complexity = Math.min(1, words / 120 + identifiers.length / 10 + frames.length / 6);
  return 1 + Math.round(2 * complexity);
}

/** The mean of how well the ranked code matches the text, how surely it is linked, how much of it is explored, and past success. */
function confidenceOf(
  graph: CodeGraph,
  ranks: Map<Fragment, number>,
  relevanceOf: (fragment: Fragment) => number,
  completeness: number,
  success?: number,
): number {
  const matches = Array.from(ranks, ([fragment, rank]) => ({ rank, match: relevanceOf(fragment) }));
  const best = matches.reduce((most, { match }) => Math.max(most, match), Number.MIN_VALUE);
  const relevance = sum(matches, ({ rank, match }) => rank * Math.sqrt(match / best));
  const { edges } = graph;
  const stated = edges.filter(
    ({ kind, confidence }) => confidence >= CONFIDENT && kind !== "lexical" && kind !== "co-change",
  );
  const coherence = sum(stated, ({ weight }) => weight) / (sum(edges, ({ weight }) => weight) || 1);
  const parts = [relevance, coherence, completeness, ...(success === undefined ? [] : [success])];
  return sum(parts, (part) => part) / parts.length;
}
