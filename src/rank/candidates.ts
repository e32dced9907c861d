import { bestFirst, ensure, groupBy, sum, unique } from "../collections.ts";
import type { Fragment } from "../workspace/fragments.ts";
import { type Features, featuresOf } from "./features.ts";
import { isReadable, kindOfFile } from "./file-features.ts";
import type { Passage } from "./passages.ts";
import type { Surroundings } from "./ranking.ts";

/** The best-ranked files are searched whole; in the others, only what the graph reached. */
const CENTRAL_FILES = 10;

export interface Candidate {
  passage: Passage;
  features: Features;
  /** It is source outside the change: the kind that the weights were fitted on. */
  competes: boolean;
}

/** Every passage that the graph or the words have reached, with its features. */
export function candidatePassages(surroundings: Surroundings): Candidate[] {
  const { workspace, graph, core, expansion, clues, passages, promising } = surroundings;
  const reached = graph.nodes.filter(({ file }) => file.side === "head");
  const rankOf = (fragments: Fragment[]) => sum(fragments, (fragment) => expansion.ranks.get(fragment) ?? 0);
  const central = bestFirst(
    groupBy(reached, ({ file }) => file),
    ([, fragments]) => rankOf(fragments),
  ).slice(0, CENTRAL_FILES);
  const whole = unique([...promising, ...central.map(([file]) => file)]);
  const readable = new Set(
    unique([...whole, ...reached.map(({ file }) => file)]).filter(({ path }) =>
      isReadable(path, workspace.bytesOf(path)),
    ),
  );
  const all = unique([...whole.flatMap(({ fragments }) => fragments), ...reached])
    .filter((fragment) => readable.has(fragment.file) && !core.has(fragment))
    .flatMap((fragment) => passages.of(fragment));
  const changed = new Set(workspace.trees.changes.map(({ path }) => path));
  const sources = new Set([...readable].filter(({ path }) => !changed.has(path) && kindOfFile(path) === "source"));
  const setsScale = ({ fragment: { file }, range }: Passage) => sources.has(file) && !file.isTestAt(range[0]);
  const counts = new Map<string, number>();
  const filesNaming = (name: string) => ensure(counts, name, () => workspace.index.countFiles(name));
  const features = featuresOf(all, { ranks: expansion.ranks, core, filesNaming, cluesOf: clues.of, setsScale });
  return all.map((passage, index) => ({
    passage,
    features: features[index] as Features,
    competes: setsScale(passage),
  }));
}
