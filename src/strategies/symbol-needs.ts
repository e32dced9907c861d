import { bestFirst, groupBy } from "../collections.ts";
import type { DiffSurroundings } from "../rank/diff-ranking.ts";
import type { Printer } from "../report/printer.ts";
import { CONFIDENT, linksFrom } from "../resolve/links.ts";
import type { Needs } from "../select/needs.ts";
import { extractsOfDefinition, holderOf, signatureOf } from "../select/views.ts";
import { linesFrom } from "../text/lines.ts";
import { type CodeSymbol, entityKey, isLocal, isType, lineage } from "../workspace/symbols.ts";

const SLICE_LINES = 20;
const MAX_LINES = 600;
const WEIGHT = { body: 1.5, dependency: 0.3 };

/** For a symbol that was asked about: its whole text, a slice at a time, and what that uses. */
export function addSymbolNeeds(
  needs: Needs,
  symbol: CodeSymbol,
  { workspace, resolver }: DiffSurroundings,
  printer: Printer,
): void {
  const { file, start, end } = symbol;
  const offer = { file, symbol: holderOf(symbol), role: "definition", reason: "asked for" } as const;
  const last = Math.min(end, start + MAX_LINES);
  if (isType(symbol)) {
    const members = file.symbols.filter(({ parent, standalone }) => parent === symbol && standalone);
    needs.add(2 * WEIGHT.body, [
      { ...offer, extracts: [{ lines: [symbol, ...members].flatMap(signatureOf), strength: 1 }] },
    ]);
  }
  for (let first = start; first <= last; first += SLICE_LINES) {
    const lines = [...signatureOf(symbol), ...linesFrom(first, Math.min(last, first + SLICE_LINES - 1))];
    needs.add(WEIGHT.body / (1 + (first - start) / 100), [{ ...offer, extracts: [{ lines, strength: 1 }] }], {
      direct: true,
    });
  }

  const links = workspace.spending(200_000, () => linksFrom(resolver, file, linesFrom(start, last)));
  const outside = links.filter(
    ({ target, confidence }) => confidence >= CONFIDENT && !isLocal(target) && !lineage(target).includes(symbol),
  );
  for (const [best] of groupBy(
    bestFirst(outside, ({ confidence }) => confidence),
    ({ target }) => entityKey(target),
  ).values()) {
    if (!best) continue;
    const { target, confidence } = best;
    const reason = `used by ${printer.shortName(symbol)}`;
    needs.add(WEIGHT.dependency * confidence, [
      { ...offer, file: target.file, symbol: holderOf(target), reason, extracts: extractsOfDefinition(target) },
    ]);
  }
}
