// Ranks the code round a task in words. The seeds are the places that it names and the passages most like it.

import type { Change } from "../change/change.ts";
import { addTo, bestFirst, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { CodeGraph, isStated } from "../graph/code-graph.ts";
import type { Depth } from "../graph/expand.ts";
import { CONFIDENT, linksFrom, NO_GUESSES } from "../resolve/links.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import { Bm25 } from "../search/bm25.ts";
import { type Entities, entitiesIn } from "../search/entities.ts";
import { withoutFiller } from "../text/words.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { OpenChange } from "../workspace/open.ts";
import type { Fragment } from "../workspace/source-file.ts";
import { FileRanker } from "./file-features.ts";
import { Passages } from "./passages.ts";
import type { Ranking } from "./ranking.ts";
import { rankFrom } from "./ranking.ts";
import type { QueryFeatures } from "./task-weights.ts";

const MAX_SEEDS = 20;
/** The best passages by their words are seeds too, and the only ones when the text names nothing. */
const WORD_SEEDS = { count: 6, weight: 0.4 };

export interface TaskRanking extends Ranking {
  query: QueryFeatures;
}

export function rankRoundTask({ workspace, options, history }: OpenChange, change: Change): TaskRanking {
  const { question: text, resolver } = change;
  const { places: named, paths, hitRatio } = change.named;
  const entities = entitiesIn(text);
  // A report's first line is its summary.
  const [title = ""] = text.split("\n");
  const bm25 = new Bm25(workspace.index, [
    { text: withoutFiller(title), weight: 0.6 },
    { text: withoutFiller(text.replace(/https?:\/\/\S+/g, "")), weight: 0.6 },
  ]);
  const files = new FileRanker(workspace, bm25, history, [], paths, text);
  const passages = new Passages(bm25);

  const seeds = new Map<Fragment, number>();
  const addSeed = (fragment: Fragment | undefined, weight: number) => fragment && addTo(seeds, fragment, weight);
  for (const { file, line, weight } of bestFirst(named, (seed) => seed.weight).slice(0, MAX_SEEDS))
    addSeed(file.fragmentAt(line), weight);
  const steps = { files: "taskFiles", expansion: "taskExpansion" } as const;
  const promising = files.openPromising("taskSeedFiles");
  const sources = promising.filter(({ path }) => classify(path).kind === "source");
  for (const { passage, share } of passages.best(sources.length > 0 ? sources : promising, WORD_SEEDS.count)) {
    addSeed(passage.fragment, WORD_SEEDS.weight * share * files.of(passage.fragment.file.path).fileWords);
  }

  const graph = new CodeGraph(workspace.index, options.weights);
  workspace.meter.spend("taskLinks", () => {
    for (const seed of seeds.keys()) {
      graph.addNode(seed);
      for (const link of linksFrom(resolver, seed.file, linesOf(seed), NO_GUESSES)) graph.addLink(link);
    }
  });
  const searches = named.flatMap(({ symbol }) => (symbol ? new UserSearch(workspace, resolver, symbol) : []));
  workspace.meter.spend("taskUsers", () => runSearches(workspace, searches));
  for (const link of searches.flatMap(({ links }) => links)) graph.addLink(link);

  const relevanceOf = (fragment: Fragment) => Math.max(0, ...passages.of(fragment).map(({ words }) => words));
  const depth: Depth = options.depth
    ? { rounds: options.depth, isFixed: true }
    : {
        rounds: roundsFor(entities),
        confidence: (ranks, completeness) => confidenceOf(graph, ranks, relevanceOf, completeness, options.success),
      };
  const entityCount = entities.identifiers.length + entities.paths.length + entities.frames.length;
  const query = {
    hitRatio,
    rarity: Math.min(1, bm25.greatestWorth / 8),
    density: Math.min(1, (4 * entityCount) / Math.max(1, entities.words)),
  };
  const changed = new Set<Fragment>();
  const start = { workspace, resolver, graph, seeds, changed, files, passages, depth, steps, opened: promising };
  return { ...rankFrom(start, options.alpha), query };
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
  const stated = edges.filter(isStated).filter(({ confidence }) => confidence >= CONFIDENT);
  const coherence = sum(stated, ({ weight }) => weight) / (sum(edges, ({ weight }) => weight) || 1);
  const parts = [relevance, coherence, completeness, ...(success === undefined ? [] : [success])];
  return sum(parts, (part) => part) / parts.length;
}
