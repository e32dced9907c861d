import { groupBy } from "../../collections.ts";
import type { Options } from "../../config/options.ts";
import { relatedOffers } from "../../providers/ranked-passages.ts";
import { modelFor } from "../../rank/router.ts";
import type { TaskSurroundings } from "../../rank/task-ranking.ts";
import type { Printer } from "../../report/printer.ts";
import { CONFIDENT, linksFrom } from "../../resolve/links.ts";
import { Needs, type WeightedOffer } from "../../select/needs.ts";
import { extractsOfDefinition, extractsOfUse, holderOf } from "../../select/views.ts";
import { isLocal } from "../../workspace/symbols.ts";

const NAMED_WEIGHT = 0.5;
const CLOSURE = { passages: 8, share: 0.15, bytes: 80_000 };

export function taskNeeds(surroundings: TaskSurroundings, options: Options, printer: Printer): Needs {
  const needs = new Needs();
  const { strategy } = options;
  const ranked = relatedOffers(surroundings, printer, undefined, modelFor(strategy, surroundings.query));
  for (const { weight, offer } of ranked) needs.add(weight, [offer]);

  // The plain text strategies know nothing of definitions.
  if (strategy !== "auto" && strategy !== "graph") return needs;
  for (const { file, line, symbol, weight, reason } of surroundings.named) {
    const extracts = symbol ? extractsOfDefinition(symbol) : extractsOfUse(file, line);
    const role = file.isTestAt(line) ? "test" : symbol ? "definition" : "related";
    needs.add(NAMED_WEIGHT * weight, [{ file, symbol: holderOf(file.symbolAt(line)), role, reason, extracts }], {
      direct: true,
    });
  }
  if (options.closure)
    for (const { weight, offer } of closureOf(surroundings, ranked, printer)) needs.add(weight, [offer]);
  return needs;
}

/** The definitions that the best passages use, so that they can be read without a look-up. */
function closureOf(
  { workspace, resolver }: TaskSurroundings,
  ranked: WeightedOffer[],
  printer: Printer,
): WeightedOffer[] {
  const uses = workspace.spending(CLOSURE.bytes, () =>
    ranked.slice(0, CLOSURE.passages).flatMap(({ weight, offer }) =>
      linksFrom(resolver, offer.file, offer.extracts[0]?.lines ?? [])
        .filter(({ target, confidence }) => confidence >= CONFIDENT && !isLocal(target))
        .map(({ target }) => ({ target, weight, user: offer.symbol })),
    ),
  );
  return [...groupBy(uses, ({ target }) => target)].flatMap(([target, [best]]) => {
    const reason = `used by ${best?.user ? printer.shortName(best.user) : "code shown"}`;
    const offer = {
      file: target.file,
      symbol: holderOf(target),
      role: "definition" as const,
      reason,
      extracts: extractsOfDefinition(target).slice(0, 2),
    };
    return { weight: CLOSURE.share * (best?.weight ?? 0), offer };
  });
}
