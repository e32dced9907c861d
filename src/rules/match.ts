// Finds where a rule's left side stands in a tree. It knows no language.

import { areSame, nodesOf, type Tree } from "../syntax/tree.ts";
import { allPairs, type Rule } from "./rule.ts";

export interface Match {
  /** Neighbouring nodes, one for each of the rule's. */
  nodes: Tree[];
  /** What each node of the rule's left side was matched with. */
  partners: Map<Tree, Tree>;
  /** What stands in each hole. */
  fillings: Map<string, Tree>;
}

export function matchesIn(root: Tree, rule: Rule): Match[] {
  const [first] = rule.before;
  // `f()` that becomes `await f()`, or gains a neighbour, is only wrong in the same sort of place.
  const needsSamePlace = rule.before.length > 1 || first?.children.length === 0 || keepsLeftSide(rule);
  return nodesOf(root)
    .filter(({ kind }) => !needsSamePlace || kind === first?.parent?.kind || first?.parent?.role === "block")
    .flatMap(({ children }) =>
      children.flatMap((child, at) =>
        child.kind === first?.kind || (first && rule.holes.has(first))
          ? (matchOf(children.slice(at, at + rule.before.length), rule) ?? [])
          : [],
      ),
    );
}

function matchOf(nodes: Tree[], { before, holes }: Rule): Match | undefined {
  const match: Match = { nodes, partners: new Map(), fillings: new Map() };
  const fits = (own: Tree, found: Tree): boolean => {
    match.partners.set(own, found);
    const hole = holes.get(own);
    if (hole === undefined)
      return own.kind === found.kind && own.text === found.text && allPairs(own.children, found.children, fits);
    const filling = match.fillings.get(hole) ?? found;
    match.fillings.set(hole, filling);
    return found.kind !== "" && isNamedArgument(own) === isNamedArgument(found) && areSame(filling, found);
  };
  return allPairs(before, nodes, fits) ? match : undefined;
}

/** It could not stand where a plain value does. */
function isNamedArgument({ kind }: Tree): boolean {
  return /keyword_argument|splat|spread|^pair$/.test(kind);
}

function keepsLeftSide({ before: [first], edits }: Rule): boolean {
  return edits.some(({ after }) => nodesOf(after).some((node) => areSame(node, first)));
}
