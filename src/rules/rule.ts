// A rule is a rewrite with holes: `$x.length === 0` becomes `isEmpty($x)`.

import { isLocalName } from "../change/meaning.ts";
import { pairsRound } from "../change/tree-diff.ts";
import { isArgumentList, isNamedArgument } from "../syntax/arguments.ts";
import { ancestry, leavesOf, nodesOf, partsOf, type Tree } from "../syntax/tree.ts";
import type { Rewrite } from "./rewrites.ts";

export interface Rule extends Rewrite {
  /** The nodes, on either side, that stand for any code. Those with one name stand for the same. */
  holes: Map<Tree, string>;
  /** A list of arguments that gains a named one. Which other named ones a match has does not matter. */
  openList?: Tree;
  /** The rewrites that it covers, its own first. */
  uses: Rewrite[];
}

/** The rule of one rewrite, whose holes are its locals. */
export function ruleOf(rewrite: Rewrite): Rule {
  const { before, base, head } = rewrite;
  const holes = new Map<Tree, string>();
  const lost = new Set(differenceOf(rewrite).lost.map(({ text }) => text));
  const [edited, openList] = [editedNodes(rewrite), openListOf(rewrite)];
  // An edit to the head of an `if` or a loop holds whatever its body is.
  const isIdleBody = (node: Tree) => node.role === "block" && !edited.has(node) && !before.includes(node);
  const isIdle = (node: Tree) => isIdleBody(node) || (node.parent === openList && isNamedArgument(node));
  for (const node of nodesOf(before, (one) => !isIdle(one))) {
    if (isIdle(node)) holes.set(node, `${node.start}`);
    // An edit that drops one local for another is about that very local.
    else if (isLocalName(node, base) && !lost.has(node.text)) holes.set(node, `$${node.text}`);
  }
  const names = new Set(holes.values());
  for (const leaf of leavesOf(newCodeOf(rewrite)))
    if (names.has(`$${leaf.text}`) && isLocalName(leaf, head)) holes.set(leaf, `$${leaf.text}`);
  return { ...rewrite, holes, openList, uses: [rewrite] };
}

function openListOf({ edits: [{ within, before, after }, other], head }: Rewrite): Tree | undefined {
  const added = after.filter(({ kind }) => kind);
  const isAppended = !other && before.length === 0 && added.at(-1) === partsOf(within.after).at(-1);
  const isSelfContained = added.every(isNamedArgument) && !leavesOf(added).some((leaf) => isLocalName(leaf, head));
  return isArgumentList(within.before) && isAppended && isSelfContained ? within.before : undefined;
}

export function newCodeOf({ edits }: Rewrite): Tree[] {
  return edits.flatMap(({ after }) => after);
}

/** What a rewrite's old code became, or else what it adds. */
export function rewrittenOf({ before: [first], edits: [edit] }: Rewrite): Tree[] {
  const whole = pairsRound(edit.within).find(({ before }) => before === first);
  return whole ? [whole.after] : edit.after.filter(({ text }) => text !== ",");
}

/** The leaves that a rewrite takes away, and those that it brings. */
export function differenceOf(rewrite: Rewrite): Record<"lost" | "gained", Tree[]> {
  const [was, is] = [leavesOf(rewrite.edits.flatMap(({ before }) => before)), leavesOf(newCodeOf(rewrite))];
  const onlyIn = (these: Tree[], those: Tree[]) => {
    const others = new Set(those.map(({ text }) => text));
    return these.filter(({ text }) => !others.has(text));
  };
  return { lost: onlyIn(was, is), gained: onlyIn(is, was) };
}

/** Whether its new code brings such a word. */
export function gains(rewrite: Rewrite, word: RegExp): boolean {
  return differenceOf(rewrite).gained.some(({ text }) => word.test(text));
}

/** The leaves that lie in no hole. Those of the left side are what a match must have too. */
export function fixedLeaves({ before, holes }: Rule, code = before): Tree[] {
  return nodesOf(code, (node) => !holes.has(node)).filter((node) => node.children.length === 0 && !holes.has(node));
}

/** Those that an edit replaces, lies in or is part of. */
export function editedNodes({ edits }: Rewrite): Set<Tree> {
  return new Set(edits.flatMap(({ within, before }) => [...ancestry(within.before), ...nodesOf(before)]));
}

/** Whether a node of the rule is like another but for their children, and `agree` holds for each pair of those. */
export function agreeByParts(
  { openList }: Rule,
  own: Tree,
  other: Tree,
  agree: (a: Tree, b: Tree) => boolean,
): boolean {
  const partsIn = ({ children }: Tree) =>
    own === openList ? children.filter((part) => part.text !== "," && !isNamedArgument(part)) : children;
  return own.kind === other.kind && own.text === other.text && allPairs(partsIn(own), partsIn(other), agree);
}

export function allPairs<T>(these: T[], those: T[], holds: (one: T, other: T) => boolean): boolean {
  return these.length === those.length && these.every((one, at) => holds(one, those[at] as T));
}
