// Follows the changed lines' calls into the code. When only tests change, what they reach is what they are about.

import type { Change } from "../change/change.ts";
import { throughInterfaces } from "../change/direct-links.ts";
import { bestFirst, ensure, groupBy } from "../collections.ts";
import { type Link, linksFrom } from "../resolve/links.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import { isLocal, isType } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { HeadText } from "./head-text.ts";
import type { Hint } from "./hint.ts";

const MAX_FOLLOWED = 60;
const MAX_BODY_LINES = 250;
const EMPHASIS = { added: 1, removed: 0.6, around: 0.4, eachCall: 0.7 };

interface Arrival {
  from: Place;
  /** The definition that the changed line itself names. */
  entry: CodeSymbol;
  calls: number;
  /** From 0 to 1, along the best path: it falls with each call, guess and common name. */
  flow: number;
  /** The flow along every path. */
  total: number;
}

/** Only a change of tests alone is followed beyond what the changed definitions themselves use. */
export function reachedHints({ edits, links, resolver }: Change, workspace: Workspace, text: HeadText): Hint[] {
  const arrivals = new Map<CodeSymbol, Arrival>();
  const arrive = (found: Link[], emphasis: number, before?: Arrival) => {
    const outside = found.filter(
      ({ target, usage }) => target.file.side === "head" && !isLocal(target) && usage !== "import",
    );
    for (const [target, [link]] of groupBy(
      bestFirst(outside, ({ confidence }) => confidence),
      ({ target }) => target,
    )) {
      if (!link) continue;
      // A test's own helpers are no step away from it.
      const isHelper = target.file.isTestAt(target.line);
      const flow = emphasis * link.confidence * (isHelper ? 1 : 0.5 + text.rarity(target.name) / 2);
      const entry = before && !before.entry.file.isTestAt(before.entry.line) ? before.entry : target;
      const path = { from: before?.from ?? link, entry, calls: (before?.calls ?? 0) + Number(!isHelper), flow };
      const known = ensure(arrivals, target, () => ({ ...path, total: 0 }));
      Object.assign(known, flow > known.flow && path, { total: known.total + flow });
    }
  };
  arrive(links.fromAdded, EMPHASIS.added);
  arrive(links.fromRemoved, EMPHASIS.removed);
  arrive(links.fromAround, EMPHASIS.around);

  const followed = new Set<CodeSymbol>();
  workspace.meter.spend("reachedFromTests", () => {
    while (edits.isOfTestsAlone && followed.size < MAX_FOLLOWED && workspace.meter.canOpenMore) {
      const open = [...arrivals].filter(
        ([symbol]) => !followed.has(symbol) && !isType(symbol) && symbol.end > symbol.line,
      );
      const [symbol, arrival] = bestFirst(open, ([, { flow }]) => flow)[0] ?? [];
      if (!symbol || !arrival) break;
      followed.add(symbol);
      const found = linksFrom(
        resolver,
        symbol.file,
        linesFrom(symbol.line, Math.min(symbol.end, symbol.line + MAX_BODY_LINES)),
      );
      arrive(
        [...found, ...throughInterfaces(resolver, found)],
        arrival.flow * (arrival.calls > 0 ? EMPHASIS.eachCall : 1),
        arrival,
      );
    }
  });
  return [...arrivals]
    .filter(([{ file, line }]) => !file.isTestAt(line))
    .map(([symbol, { from, entry, calls, flow, total }]) => ({
      kind: "reached",
      from,
      path: symbol.file.path,
      line: symbol.line,
      lastLine: symbol.end,
      symbol: entry,
      // A type's lines are its members', which may be reached in their own right.
      strength: isType(symbol) ? flow / 4 : flow,
      measures: { calls, total, isType: Number(isType(symbol)), rarity: text.rarity(symbol.name) },
    }));
}
