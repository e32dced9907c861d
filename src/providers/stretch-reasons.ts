// Finds the best that can be said for a stretch that the models rank high.

import type { Change } from "../change/change.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { isCompound } from "../files/keys.ts";
import { isStated } from "../graph/code-graph.ts";
import type { Hint, HintKind } from "../hints/hint.ts";
import type { Ranking } from "../rank/ranking.ts";
import type { Mention, SharedNames } from "../rank/shared-names.ts";
import type { Suspect } from "../rank/suspects.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { type LineRange, linesFrom } from "../text/lines.ts";
import { isLocal } from "../workspace/symbols.ts";
import { evidenceOfEdge, evidenceOfFile } from "./evidence.ts";
import type { Relation } from "./relation.ts";

export type Reason = Pick<Relation, "hint" | "from" | "evidence" | "name" | "symbol">;

/** A weaker hint would not convince a reader. Earlier kinds say more. */
const TELLING: [HintKind, number][] = [
  ["gap", 0.5],
  ["twin", 0.4],
  ["leftover", 0.35],
  ["sibling", 0.35],
  ["caller", 0.1],
  ["reached", 0.03],
];
const FEW_FILES = 40;

/** In order: a hint, a name that the changed lines have too, a link to the change, and what is known of the file. */
export function explainer({ graph, changed }: Ranking, shared: SharedNames, { edits, links, masker }: Change) {
  const used = [...links.fromAdded, ...links.fromRemoved].filter(({ confidence }) => confidence >= CONFIDENT);
  const defined = [...edits.symbols.keys(), ...used.map(({ target }) => target)].filter((symbol) => !isLocal(symbol));
  const ownNames = new Set(defined.map(({ name }) => name));
  // A plain word may be a keyword, or a library's `get`.
  const isTelling = ({ name: { spelling, weights, scopes, holders }, isMember, isRespelt }: Mention) =>
    (weights.gained || weights.lost || weights.kept) &&
    !scopes &&
    !isRespelt &&
    ((isMember && holders <= FEW_FILES) || isCompound(spelling) || ownNames.has(spelling));
  const edges = graph.edges
    .filter(isStated)
    .filter(
      ({ from, to, kind, confidence }) =>
        confidence >= CONFIDENT && kind !== "import" && changed.has(from) !== changed.has(to),
    );
  const edgesOf = groupBy(edges, ({ from, to }) => (changed.has(from) ? to : from));

  return ({ file, hints, candidate: { passage, features } }: Suspect, [first, last]: LineRange): Reason => {
    const isShown = ({ line, lastLine = line }: Hint) => line <= last && lastLine >= first;
    const [hint] = TELLING.flatMap(([kind, least]) =>
      hints.filter((one) => one.kind === kind && one.strength >= least && isShown(one)),
    );
    if (hint) return { hint, from: hint.from };
    const mentions = linesFrom(first, last).flatMap((line) =>
      (shared.mentionsIn(file).get(line) ?? []).filter(isTelling).map((one) => ({ ...one, line })),
    );
    const mention = bestFirst(mentions, ({ name, share }) => name.weight * Math.sqrt(share)).find(
      // A reason would otherwise confirm a guess at a masked secret.
      ({ name, line }) => !masker.hides({ file, line }, name.spelling),
    );
    if (mention) return { evidence: mention.isWritten ? "sets-name" : "shared-name", name: mention.name.spelling };
    const [edge] = edgesOf.get(passage.fragment) ?? [];
    const symbol = edge && (changed.has(edge.from) ? edge.from : edge.to).symbol;
    if (edge && symbol) return { evidence: evidenceOfEdge(edge, passage.fragment), symbol };
    return { evidence: edits.fileOf(file) ? "changed-file" : evidenceOfFile(features) };
  };
}
