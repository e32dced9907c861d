import type { Focus } from "../change/focus.ts";
import { bestFirst } from "../collections.ts";
import { candidatePassages } from "../rank/candidates.ts";
import type { Features } from "../rank/features.ts";
import { type FileKind, kindOfFile } from "../rank/file-features.ts";
import { chancesOf, type Model, scoresOf } from "../rank/fusion.ts";
import models from "../rank/models.json" with { type: "json" };
import type { Surroundings } from "../rank/ranking.ts";
import type { Printer } from "../report/printer.ts";
import type { Role, WeightedOffer } from "../select/needs.ts";
import { anchorOf, holderOf } from "../select/views.ts";
import { reasonFor, strongestArrivals } from "../strategies/related-reasons.ts";
import { linesFrom } from "../text/lines.ts";

const MAX_RELATED = 150;
/** What the ranked rest is worth in all, and the most that one passage gets of that. */
const RELATED_WEIGHT = 10;
const MAX_WEIGHT = 0.8;
/** Imports and licence headers match many words, and explain nothing. */
const LEAST_CODE = 0.2;

/** The fusion model judges source. Other kinds repeat its words, and matter less for the same score. */
const BY_KIND: Record<FileKind, { factor: number; role: Role }> = {
  source: { factor: 1, role: "related" },
  test: { factor: 0.05, role: "test" },
  sample: { factor: 0.05, role: "related" },
  doc: { factor: 0.1, role: "doc" },
  config: { factor: 0.1, role: "config" },
  other: { factor: 0.1, role: "related" },
};
/** A changed file matches every clue by being the change. */
const IN_CHANGED_FILE = 0.1;
/** Added to whatever else speaks for a passage that the user pointed at. */
const IN_FOCUS = 0.15;

/** The ranked rest: code that no changed line names, but that probably matters. */
export function relatedOffers(
  surroundings: Surroundings,
  printer: Printer,
  focus?: Focus,
  model: Model = models[surroundings.model],
): WeightedOffer[] {
  const changed = new Set(surroundings.workspace.trees.changes.map(({ path }) => path));
  surroundings.candidates ??= candidatePassages(surroundings);
  const { candidates } = surroundings;
  const scores = scoresOf(
    candidates.map(({ features }) => features),
    model,
  );
  const chances = chancesOf(
    scores,
    candidates.map(({ competes }) => competes),
  );
  const rated = candidates.map(({ passage, features }, index) => {
    const { file } = passage.fragment;
    const { factor, role } = BY_KIND[file.isTestAt(passage.range[0]) ? "test" : kindOfFile(file.path)];
    const weight =
      Math.min(MAX_WEIGHT, RELATED_WEIGHT * (chances[index] ?? 0)) *
      hasEvidence(features) *
      factor *
      (changed.has(file.path) ? IN_CHANGED_FILE : 1);
    if (!focus?.isSet) return { passage, features, role, weight };
    const factorOfFocus = focus.factor({ file, line: passage.range[0] });
    return { passage, features, role, weight: factorOfFocus < 1 ? weight * factorOfFocus : weight + IN_FOCUS };
  });
  const arrivals = strongestArrivals(surroundings);
  return bestFirst(rated, ({ weight }) => weight)
    .filter(({ features }) => features.code >= LEAST_CODE)
    .slice(0, MAX_RELATED)
    .map(({ passage, features, role, weight }) => {
      const { fragment, range } = passage;
      const { file, symbol } = fragment;
      const lines = [...anchorOf(file, range[0]), ...linesFrom(...range)];
      const reason = reasonFor(passage, features, arrivals.get(fragment), printer);
      return {
        weight,
        offer: { file, symbol: holderOf(symbol), role, reason, isInferred: true, extracts: [{ lines, strength: 1 }] },
      };
    });
}

/** Chances sum to 1 even when little speaks for any passage. One that shares no word is seldom needed, least of all deep in a long function. */
function hasEvidence({ rank, words, coChange, namesake, pointedAt, fragmentSize }: Features): number {
  if (words > 0) return 1;
  return rank + coChange + namesake + pointedAt > 0 && fragmentSize < 0.5 ? 0.3 : 0;
}
