// Finds where a rule's left side stands in a tree. It knows no language.

import { isNamedArgument, isSpread } from "../syntax/arguments.ts";
import { areSame, nodesOf, type Tree } from "../syntax/tree.ts";
import { agreeByParts, allPairs, newCodeOf, type Rule } from "./rule.ts";

export interface Match {
  /** Neighbouring nodes, one for each of the rule's. */
  nodes: Tree[];
  /** What each node of the rule's left side was matched with. */
  partners: Map<Tree, Tree>;
  /** What stands in each hole. */
  fillings: Map<string, Tree>;
}

export function matchesIn(root: Tree, rule: Rule): Match[] {
  const { before, holes, uses } = rule;
  const first = before[0] as Tree;
  // `f()` that becomes `await f()`, or gains a neighbour, is only wrong in the same sort of place.
  const needsSamePlace = before.length > 1 || first.children.length === 0 || keepsLeftSide(rule);
  const sortOf = (place?: Tree) => (place?.role === "block" ? "block" : place?.kind);
  const places = new Set(uses.map((use) => sortOf(use.before[0]?.parent)));
  return nodesOf(root)
    .filter((place) => !needsSamePlace || places.has(sortOf(place)))
    .flatMap(({ children }) =>
      children.flatMap((child, at) =>
        child.kind === first.kind || holes.has(first)
          ? (matchOf(children.slice(at, at + before.length), rule) ?? [])
          : [],
      ),
    );
}

function matchOf(nodes: Tree[], rule: Rule): Match | undefined {
  const match: Match = { nodes, partners: new Map(), fillings: new Map() };
  const isPlainValue = (node: Tree) => !isNamedArgument(node) && !isSpread(node);
  const fits = (own: Tree, found: Tree): boolean => {
    match.partners.set(own, found);
    const hole = rule.holes.get(own);
    if (hole === undefined) return agreeByParts(rule, own, found, fits);
    const filling = match.fillings.get(hole) ?? found;
    match.fillings.set(hole, filling);
    return found.kind !== "" && isPlainValue(own) === isPlainValue(found) && areSame(filling, found);
  };
  return allPairs(rule.before, nodes, fits) ? match : undefined;
}

function keepsLeftSide(rule: Rule): boolean {
  return nodesOf(newCodeOf(rule)).some((node) => areSame(node, rule.before[0]));
}
