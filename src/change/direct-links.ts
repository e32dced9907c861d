// The first hop from a change, in both directions: what its lines use, and what uses its definitions.

import { bestFirst, groupBy, unique } from "../collections.ts";
import { type Link, linksFrom } from "../resolve/links.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import type { ALLOWANCES } from "../workspace/allowances.ts";
import { linesOf } from "../workspace/fragments.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { lineage } from "../workspace/source-file.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { ChangedSymbol, EditedFile, EditSet } from "./edit-set.ts";
import type { Focus } from "./focus.ts";

// Far more than any budget could show.
const MAX_LINKED_LINES = 5000;
const MAX_SEARCHES = 150;
const MAX_INTERFACE_CALLS = 12;

export interface Users {
  symbol: CodeSymbol;
  /** From 0 to 1: how likely the change is to matter to them. */
  exposure: number;
  links: Link[];
  unsearched: number;
}

export interface DirectLinks {
  fromAdded: Link[];
  fromRemoved: Link[];
  /** From the unchanged lines of changed definitions. */
  fromAround: Link[];
  users: Users[];
}

export function findDirectLinks(workspace: Workspace, resolver: Resolver, edits: EditSet, focus: Focus): DirectLinks {
  const linked = (side: Side, step: keyof typeof ALLOWANCES, linesIn: (file: EditedFile) => number[]) => {
    let linesLeft = MAX_LINKED_LINES;
    return workspace.meter.spend(step, () =>
      edits.files.flatMap((file) => {
        const source = file[side];
        const lines = source?.language ? linesIn(file).slice(0, linesLeft) : [];
        linesLeft -= lines.length;
        return source ? linksFrom(resolver, source, lines) : [];
      }),
    );
  };
  const stated = linked("head", "addedLines", ({ added }) => [...added]);
  const users = findUsers(workspace, resolver, edits, focus);
  const fromAdded = [...stated, ...workspace.meter.spend("implementations", () => throughInterfaces(resolver, stated))];
  const fromRemoved = linked("base", "removedLines", ({ removed }) => [...removed]);
  const fromAround = linked("head", "linesAround", ({ head, added, change }) => {
    const anchors = [...added, ...change.hunks.filter((hunk) => hunk.added === 0).map((hunk) => hunk.headStart)];
    const fragments = unique(anchors.flatMap((line) => head?.fragmentAt(line) ?? [])).filter(({ symbol }) => symbol);
    return fragments.flatMap(linesOf).filter((line) => !added.has(line));
  });
  return { fromAdded, fromRemoved, fromAround, users };
}

/** A call of an abstract method runs one of its implementations, each the less likely for every other. */
function throughInterfaces(resolver: Resolver, links: Link[]): Link[] {
  const calls = links.filter(
    ({ usage, target, confidence }) =>
      usage === "call" && target.abstract && target.reach === "member" && confidence === 1,
  );
  return [...groupBy(calls, ({ target }) => target)].slice(0, MAX_INTERFACE_CALLS).flatMap(([method, [call]]) => {
    const { found, rivals } = resolver.hierarchy.implementations(method);
    const real = found.filter(({ file, line }) => !file.isTestAt(line));
    return real.map((target) => ({
      ...(call as Link),
      target,
      confidence: 0.8 / (real.length === found.length ? rivals : real.length),
    }));
  });
}

function findUsers(workspace: Workspace, resolver: Resolver, edits: EditSet, focus: Focus): Users[] {
  const exposures = new Map<CodeSymbol, number>();
  for (const changed of edits.symbols.values()) {
    // Editing a nested function edits the functions round it.
    const outer = lineage(changed.symbol.parent).filter(({ kind }) => kind === "function" || kind === "variable");
    for (const symbol of [changed.symbol, ...outer]) {
      const exposure = exposureOf(changed) * (symbol === changed.symbol ? 1 : 0.7);
      if (symbol.kind !== "test") exposures.set(symbol, Math.max(exposure, exposures.get(symbol) ?? 0));
    }
  }
  for (const symbol of focus.symbols) exposures.set(symbol, 1);
  const ranked = bestFirst(exposures, ([, exposure]) => exposure);
  const searches = ranked.slice(0, MAX_SEARCHES).map(([symbol]) => new UserSearch(workspace, resolver, symbol));
  workspace.meter.spend("users", () => runSearches(workspace, searches));
  return ranked.map(([symbol, exposure], index) => ({
    symbol,
    exposure,
    links: searches[index]?.links ?? [],
    unsearched: searches[index]?.unsearched ?? workspace.mentions(symbol.name).size,
  }));
}

function exposureOf({ symbol, status, codeLines }: ChangedSymbol): number {
  if (status === "removed") return 1;
  const byKind = symbol.kind === "function" ? 1 : symbol.kind === "class" || symbol.kind === "type" ? 0.35 : 0.6;
  return byKind * (codeLines > 0 ? 1 : 0.3) * (symbol.file.isTestAt(symbol.line) ? 0.4 : 1);
}
