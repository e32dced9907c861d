// The first hop from a change, in both directions: what its lines use, and what uses its definitions.

import { bestFirst, groupBy, unique } from "../collections.ts";
import { type Link, linksFrom } from "../resolve/links.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import type { Step } from "../workspace/allowances.ts";
import { linesOf } from "../workspace/fragments.ts";
import { type CodeSymbol, lineage } from "../workspace/source-file.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { exposureOf } from "./concern.ts";
import { codeLinesOf, type EditedFile, type EditSet } from "./edit-set.ts";
import { type Effects, hasEffect } from "./effects.ts";
import type { Focus } from "./focus.ts";
import { newNull } from "./outcomes.ts";
import { type OutsideUses, outsideUses } from "./outside-uses.ts";

// Far more than any budget could show.
const MAX_LINKED_LINES = 5000;
const MAX_SEARCHES = 150;
const MAX_INTERFACE_CALLS = 12;
const THROUGH_NESTED = 0.7;

interface Exposed {
  symbol: CodeSymbol;
  /** From 0 to 1: how likely the change is to matter to them. */
  exposure: number;
  /** Unset for a function round the one that changed, and for a definition that was asked for. */
  effects?: Effects;
}

export interface Users extends Exposed, OutsideUses {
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

interface Subject {
  edits: EditSet;
  effects: ReadonlyMap<CodeSymbol, Effects>;
  focus: Focus;
}

export function findDirectLinks(workspace: Workspace, resolver: Resolver, subject: Subject): DirectLinks {
  const { edits } = subject;
  const linked = (side: Side, step: Step, linesIn: (file: EditedFile) => number[]) => {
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
  const stated = linked("head", "addedLines", (file) => codeLinesOf(file, "head"));
  const users = findUsers(workspace, resolver, exposedBy(subject), edits);
  const fromAdded = [...stated, ...workspace.meter.spend("implementations", () => throughInterfaces(resolver, stated))];
  const fromRemoved = linked("base", "removedLines", (file) => codeLinesOf(file, "base"));
  const fromAround = linked("head", "linesAround", ({ head, added, substance }) => {
    const anchors = substance.flatMap((edit) => (edit.added.length > 0 ? edit.added : edit.hunk.headStart));
    const fragments = unique(anchors.flatMap((line) => head?.fragmentAt(line) ?? [])).filter(({ symbol }) => symbol);
    return fragments.flatMap(linesOf).filter((line) => !added.has(line));
  });
  return { fromAdded, fromRemoved, fromAround, users };
}

/** A call of an abstract method runs one of its implementations, each the less likely for every other. */
export function throughInterfaces(resolver: Resolver, links: Link[]): Link[] {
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

/** The users of the functions that now take, give or throw something else. They are all that the checks need of this hop. */
export function findCallers(workspace: Workspace, resolver: Resolver, subject: Subject): Users[] {
  const reshaped = exposedBy(subject).filter(({ symbol }) => isReshaped(subject.effects.get(symbol)));
  return findUsers(workspace, resolver, reshaped, subject.edits);
}

function isReshaped(effects?: Effects): boolean {
  if (!effects?.versions) return false;
  // A null that no type states is too unsure to be an effect.
  return effects.list.some(({ kind }) => kind !== "body-changed") || newNull(...effects.versions) !== undefined;
}

/** The definitions whose users the change may matter to, the likeliest first. */
function exposedBy({ edits, effects, focus }: Subject): Exposed[] {
  const exposures = new Map<CodeSymbol, number>();
  const holders = new Set<CodeSymbol>();
  for (const changed of edits.symbols.keys()) {
    // Nothing can matter to its users, and a quiet change has not read the tree in which to find them.
    if (hasEffect(effects.get(changed), "comments-only")) continue;
    const own = exposureOf(changed, effects.get(changed));
    // Editing a nested function edits the functions round it.
    const outer = lineage(changed.parent).filter(({ kind }) => kind === "function" || kind === "variable");
    for (const symbol of [changed, ...outer]) {
      const exposure = own * (symbol === changed ? 1 : THROUGH_NESTED);
      if (symbol !== changed && own > 0) holders.add(symbol);
      // `_` stands for no name, so its other occurrences are no uses.
      if (symbol.kind !== "test" && symbol.name !== "_")
        exposures.set(symbol, Math.max(exposure, exposures.get(symbol) ?? 0));
    }
  }
  for (const symbol of focus.symbols) exposures.set(symbol, 1);
  return bestFirst(exposures, ([, exposure]) => exposure).map(([symbol, exposure]) => {
    const isGeneral = holders.has(symbol) || focus.symbols.includes(symbol);
    return { symbol, exposure, effects: isGeneral ? undefined : effects.get(symbol) };
  });
}

function findUsers(workspace: Workspace, resolver: Resolver, ranked: Exposed[], edits: EditSet): Users[] {
  const searches = ranked.slice(0, MAX_SEARCHES).map(({ symbol, effects }) => {
    const parameters = effects?.conditions.filter(({ whenSet }) => whenSet).map(({ parameter }) => parameter.name);
    return new UserSearch(workspace, resolver, symbol, parameters);
  });
  workspace.meter.spend("users", () => runSearches(workspace, searches));
  return ranked.map(({ symbol, exposure, effects }, index) => {
    const { links = [], unsearched = workspace.mentions(symbol.name).size } = searches[index] ?? {};
    return { symbol, exposure, effects, links, unsearched, ...outsideUses(symbol, links, edits, effects) };
  });
}
