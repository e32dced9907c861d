// What the request names outright: the symbols in focus, and the places that a task spells out.

import { bestFirst, firstOfEachKey } from "../collections.ts";
import { CONFIDENT, linksFrom } from "../resolve/links.ts";
import { linesFrom } from "../text/lines.ts";
import { lineage } from "../workspace/source-file.ts";
import { entityKey, isLocal, isType } from "../workspace/symbols.ts";
import type { Provider, Relation } from "./relation.ts";

const SLICE_LINES = 20;
const MAX_LINES = 600;

export const askedFor: Provider = ({ focus }) =>
  focus.symbols
    .filter(({ file }) => file.side === "head")
    .map((symbol) => ({ kind: "asked-for", to: symbol, symbol, confidence: 1 }));

export const namedInTask: Provider = ({ named }) =>
  named.places.map((to) => ({ kind: to.kind, to, symbol: to.symbol, confidence: 1, relevance: to.weight }));

/** For a request about one symbol: its whole text, a slice at a time, and what that uses. */
export const wholeSymbols: Provider = ({ focus, resolver }, workspace) =>
  focus.symbols.flatMap((symbol): Relation[] => {
    const { file, start, end } = symbol;
    const last = Math.min(end, start + MAX_LINES);
    const members: Relation[] = isType(symbol) ? [{ kind: "asked-members", to: symbol, symbol, confidence: 1 }] : [];
    const slices = linesFrom(start, last)
      .filter((line) => (line - start) % SLICE_LINES === 0)
      .map((line): Relation => {
        const [lastLine, relevance] = [Math.min(last, line + SLICE_LINES - 1), 1 / (1 + (line - start) / 100)];
        return { kind: "asked-body", to: { file, line }, lastLine, symbol, confidence: 1, relevance };
      });
    const links = workspace.meter
      .spend("askedSymbol", () => linksFrom(resolver, file, linesFrom(start, last)))
      .filter(
        ({ target, confidence }) => confidence >= CONFIDENT && !isLocal(target) && !lineage(target).includes(symbol),
      );
    const used = firstOfEachKey(
      bestFirst(links, ({ confidence }) => confidence),
      ({ target }) => entityKey(target),
    ).map(
      ({ target, confidence }): Relation => ({
        kind: "used-by-asked",
        from: symbol,
        to: target,
        symbol: target,
        confidence,
      }),
    );
    return [...members, ...slices, ...used];
  });
