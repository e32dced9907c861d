// Compares two trees, and gives the smallest runs of nodes that differ. As in GumTree, subtrees that are the same are
// paired first, and the rest by the share of leaves that they have in common. Order is kept, so a move is two edits.

import { groupBy } from "../collections.ts";
import { areSame, childAt, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";

/** One node in both versions. */
export interface Pair {
  before: Tree;
  after: Tree;
  parent?: Pair;
}

/** Some neighbouring children of a pair give way to others. Either run may be empty. */
export interface TreeEdit {
  within: Pair;
  before: Tree[];
  after: Tree[];
  /** Where each run starts among the children. */
  at: { before: number; after: number };
}

const LEAST_SHARE = 0.5;
/** Between more children than this on both sides, only those at the same place are compared. */
const MOST_COMPARED = 40;

type Pairing = [before: number, after: number];

export function diffTrees(within: Pair): TreeEdit[] {
  const [was, is] = [within.before.children, within.after.children];
  const edits: TreeEdit[] = [];
  let at = { before: 0, after: 0 };
  for (const [from, to] of [...align(was, is), [was.length, is.length] as Pairing]) {
    if (from > at.before || to > at.after)
      edits.push({ within, before: was.slice(at.before, from), after: is.slice(at.after, to), at });
    const [before, after] = [was[from], is[to]];
    if (before && after && !areSame(before, after))
      for (const edit of diffTrees({ before, after, parent: within })) edits.push(edit);
    at = { before: from + 1, after: to + 1 };
  }
  return edits;
}

/** The pair, then each one round it. */
export function pairsRound(pair: Pair | undefined): Pair[] {
  const chain: Pair[] = [];
  for (let next = pair; next; next = next.parent) chain.push(next);
  return chain;
}

/** Pairs off two lists in order: the same at both ends, then those that are the same and unique, then the most alike. */
function align(was: Tree[], is: Tree[]): Pairing[] {
  const most = Math.min(was.length, is.length);
  let [first, last] = [0, 0];
  while (first < most && areSame(was[first], is[first])) first++;
  while (first + last < most && areSame(was.at(-1 - last), is.at(-1 - last))) last++;
  const anchors = [
    ...Array.from({ length: first }, (_, at): Pairing => [at, at]),
    ...shifted(uniqueInOrder(was.slice(first, was.length - last), is.slice(first, is.length - last)), first, first),
    ...Array.from({ length: last + 1 }, (_, at): Pairing => [was.length - last + at, is.length - last + at]),
  ];
  const matches = anchors.flatMap((anchor, turn) => {
    const [from, to] = anchors[turn - 1] ?? [-1, -1];
    return [
      ...shifted(mostAlike(was.slice(from + 1, anchor[0]), is.slice(to + 1, anchor[1])), from + 1, to + 1),
      anchor,
    ];
  });
  return matches.slice(0, -1);
}

function shifted(matches: Pairing[], from: number, to: number): Pairing[] {
  return matches.map(([before, after]) => [before + from, after + to]);
}

/** The longest chain of subtrees that occur once on each side, found by patience sorting. */
function uniqueInOrder(was: Tree[], is: Tree[]): Pairing[] {
  const placesIn = (trees: Tree[]) => groupBy(trees.keys(), (at) => trees[at]?.hash);
  const places = placesIn(is);
  const piles: { match: Pairing; below?: (typeof piles)[number] }[] = [];
  for (const [hash, [from = 0, rival]] of placesIn(was)) {
    const [to = -1, other] = places.get(hash) ?? [];
    if (rival !== undefined || other !== undefined || !was[from]?.kind || !areSame(was[from], is[to])) continue;
    const pile = piles.findLastIndex(({ match }) => match[1] < to) + 1;
    piles[pile] = { match: [from, to], below: piles[pile - 1] };
  }
  const chain: Pairing[] = [];
  for (let link = piles.at(-1); link; link = link.below) chain.push(link.match);
  return chain.reverse();
}

/** The pairing in order with the greatest sum of likenesses. */
function mostAlike(was: Tree[], is: Tree[]): Pairing[] {
  if (was.length === 0 || is.length === 0) return [];
  if (was.length * is.length > MOST_COMPARED ** 2)
    return was.flatMap((tree, at): Pairing[] => (likeness(tree, is[at]) >= LEAST_SHARE ? [[at, at]] : []));
  // Two nodes that alone stand in one place are one node, however much it changed.
  const least = [was, is].every((trees) => trees.filter(({ kind }) => kind).length === 1)
    ? Number.MIN_VALUE
    : LEAST_SHARE;
  const none = { total: 0, matches: [] as Pairing[] };
  let best = is.map(() => none);
  for (const [from, before] of was.entries()) {
    const above = best;
    best = [];
    for (const [to, after] of is.entries()) {
      const [share, { total, matches }] = [likeness(before, after), above[to - 1] ?? none];
      const paired = share >= least ? { total: total + share, matches: [...matches, [from, to] as Pairing] } : none;
      best.push([above[to] ?? none, best[to - 1] ?? none, paired].reduce((a, b) => (b.total > a.total ? b : a)));
    }
  }
  return best.at(-1)?.matches ?? [];
}

/** From 0, for nodes that cannot be one node edited, to 1. */
function likeness(before: Tree, after: Tree | undefined): number {
  if (areSame(before, after)) return before.kind ? 1 : LEAST_SHARE;
  if (before.kind !== after?.kind || before.children.length === 0 || after.children.length === 0) return 0;
  if (wraps(before, after) || wraps(after, before)) return 0;
  const [was, is] = [namesAndLiteralsOf(before), namesAndLiteralsOf(after)];
  const shared = [...was].filter((word) => is.has(word)).length;
  // A short function shares few words with its own next version.
  const isSameFunction = before.role === "function" && areSame(childAt(before, "name"), childAt(after, "name"));
  return Math.max((2 * shared + 1) / (was.size + is.size + 1), isSameFunction ? LEAST_SHARE : 0);
}

/** `a.b().c()` is built round `a.b()`, and is no edit of it. */
function wraps(outer: Tree, inner: Tree): boolean {
  return nodesOf(outer.children, ({ size }) => size >= inner.size).some((node) => areSame(node, inner));
}

const wordCache = new WeakMap<Tree, Set<string>>();

export function namesAndLiteralsOf(tree: Tree): Set<string> {
  const words = wordCache.get(tree) ?? new Set(leavesOf(tree).flatMap(({ kind, text }) => (kind ? text : [])));
  wordCache.set(tree, words);
  return words;
}
