// Grows the graph round a change's seeds, and describes every passage that the graph or the words reach.

import { bestFirst, groupBy, sum, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import type { Expansion, Exploration } from "../graph/expand.ts";
import { expand } from "../graph/expand.ts";
import type { Step } from "../workspace/allowances.ts";
import type { Fragment, Place, SourceFile } from "../workspace/source-file.ts";
import type { Features } from "./features.ts";
import { featuresOf } from "./features.ts";
import type { FileRanker } from "./file-features.ts";
import { rankGraph } from "./pagerank.ts";
import type { Passage, Passages } from "./passages.ts";

const LEXICAL_EDGES = 12;
/** The best-ranked files are searched whole; in the others, only what the graph reached. */
const CENTRAL_FILES = 10;

/** Where a ranking starts. A diff and a task differ only in this. */
export interface Start extends Omit<Exploration, "rank"> {
  /** The fragments that the diff edits. */
  changed: ReadonlySet<Fragment>;
  files: FileRanker;
  passages: Passages;
  /** Whose allowances it spends. A task gets more, since it has no edits whose links have opened what matters. */
  steps: Record<"files" | "expansion", Step>;
  /** Opened whatever their rank. */
  opened: SourceFile[];
  /** Places to describe, whether or not the graph or the words reach them. */
  also?: Place[];
}

export interface Candidate {
  passage: Passage;
  features: Features;
  /** It is source outside the change: the kind that the weights were fitted on. */
  competes: boolean;
}

export interface Ranking extends Pick<Start, "graph" | "seeds" | "changed" | "files" | "passages"> {
  expansion: Expansion;
  candidates: Candidate[];
}

export function rankFrom(start: Start, alpha: number): Ranking {
  const { workspace, graph, seeds, changed, files, passages, steps } = start;
  // The most promising files join the graph, or what no edge reaches would never be found.
  const promising = unique([...start.opened, ...files.openPromising(steps.files)]);
  const [heaviest] = bestFirst(seeds, ([, weight]) => weight)[0] ?? [];
  const changedPaths = new Set(workspace.changes.map(({ path }) => path));
  const elsewhere = promising.filter(({ path }) => !changedPaths.has(path));
  for (const { passage, share } of passages.best(elsewhere, LEXICAL_EDGES)) {
    graph.addEdge(heaviest, passage.fragment, "lexical", share);
  }
  for (const file of elsewhere) {
    const best = passages.best([file], 1)[0]?.passage.fragment ?? file.fragments[0];
    graph.addEdge(heaviest, best, "co-change", files.of(file.path).coChange);
  }
  const expansion = expand({ ...start, rank: () => rankGraph(graph, seeds, alpha) }, steps.expansion);
  return {
    graph,
    seeds,
    changed,
    files,
    passages,
    expansion,
    candidates: candidatesOf(start, promising, expansion.ranks),
  };
}

function candidatesOf(start: Start, promising: SourceFile[], ranks: Expansion["ranks"]): Candidate[] {
  const { workspace, graph, changed, files, passages, also = [] } = start;
  const reached = [...graph.nodes, ...also.flatMap(({ file, line }) => file.fragmentAt(line) ?? [])].filter(
    ({ file }) => file.side === "head",
  );
  const byFile = groupBy(reached, ({ file }) => file);
  const central = bestFirst(byFile, ([, fragments]) => sum(fragments, (fragment) => ranks.get(fragment) ?? 0));
  const whole = unique([...promising, ...central.slice(0, CENTRAL_FILES).map(([file]) => file)]);
  const readable = new Set([...whole, ...byFile.keys()].filter(({ path }) => workspace.isWorthShowing(path)));
  const all = unique([...whole.flatMap(({ fragments }) => fragments), ...reached])
    .filter((fragment) => readable.has(fragment.file))
    .flatMap((fragment) => passages.of(fragment));
  const changedPaths = new Set(workspace.changes.map(({ path }) => path));
  const sources = new Set(
    [...readable].filter(({ path }) => !changedPaths.has(path) && classify(path).kind === "source"),
  );
  const setsScale = ({ fragment: { file }, range }: Passage) => sources.has(file) && !file.isTestAt(range[0]);
  const filesNaming = (name: string) => workspace.index.countFiles(name);
  const features = featuresOf(all, { ranks, changed, filesNaming, fileFeaturesOf: files.of, setsScale });
  return all.map((passage, index) => ({
    passage,
    features: features[index] as Features,
    competes: setsScale(passage),
  }));
}
