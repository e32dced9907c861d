// A rule is a rewrite with holes: `$x.length === 0` becomes `isEmpty($x)`. Its locals are holes from the start, and
// each further rewrite of the same sort opens a hole wherever the two differ.

import { isLocalName, namesMember } from "../change/meaning.ts";
import type { TreeEdit } from "../change/tree-diff.ts";
import { groupBy } from "../collections.ts";
import { ancestry, areSame, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import { isAnchor, type Rewrite } from "./rewrites.ts";

export interface Rule extends Rewrite {
  /** The nodes, on either side, that stand for any code. Those with one name stand for the same. */
  holes: Map<Tree, string>;
  /** The rewrites that it covers, its own first. */
  uses: Rewrite[];
}

/** A rewrite is only compared with the last few rules that gain and lose the same words. */
const MOST_TRIED = 8;

export function rulesOf(rewrites: Rewrite[]): Rule[] {
  return [...groupBy(rewrites, gistOf).values()].flatMap((alike) => {
    const rules: Rule[] = [];
    for (const rewrite of alike)
      if (!rules.slice(-MOST_TRIED).some((rule) => absorbs(rule, rewrite))) rules.push(ruleOf(rewrite));
    return rules;
  });
}

/** The leaves that a rewrite takes away, and those that it brings. */
export function differenceOf({ edits }: Rewrite): Record<"lost" | "gained", Tree[]> {
  const [was, is] = [leavesOf(edits.flatMap(({ before }) => before)), leavesOf(edits.flatMap(({ after }) => after))];
  const onlyIn = (these: Tree[], those: Tree[]) => {
    const others = new Set(those.map(({ text }) => text));
    return these.filter(({ text }) => !others.has(text));
  };
  return { lost: onlyIn(was, is), gained: onlyIn(is, was) };
}

/** Whether its new code has a local that the change also edits elsewhere. */
export function isPartOfLargerEdit({ head, edits, uses }: Rule, all: TreeEdit[]): boolean {
  const localsIn = (own: TreeEdit[]) =>
    leavesOf(own.flatMap(({ after }) => after)).filter((leaf) => isLocalName(leaf, head));
  const holder = ancestry(edits[0].within.after).findLast(({ role }) => role === "function");
  const covered = new Set(uses.flatMap((use) => use.edits));
  const others = all.filter((edit) => !covered.has(edit) && holder && ancestry(edit.within.after).includes(holder));
  const edited = new Set(others.flatMap(({ after }) => linesFrom(after[0]?.line ?? 1, after.at(-1)?.lastLine ?? 0)));
  const [own, elsewhere] = [localsIn(edits), new Set(localsIn(others).map(({ text }) => text))];
  const isDeclaredOn = (name: string, isWanted: (line: number) => boolean) =>
    head.symbolsNamed(name).some(({ line }) => isWanted(line));
  return own.some(
    ({ text, line }) =>
      isDeclaredOn(text, (at) => edited.has(at)) || (elsewhere.has(text) && isDeclaredOn(text, (at) => at === line)),
  );
}

/** The leaves of its left side that a match must have too. */
export function fixedLeaves({ before, holes }: Rule): Tree[] {
  return nodesOf(before, (node) => !holes.has(node)).filter((node) => node.children.length === 0 && !holes.has(node));
}

function gistOf(rewrite: Rewrite): string {
  const { lost, gained } = differenceOf(rewrite);
  const words = (leaves: Tree[], file: Rewrite["base"]) =>
    leaves.flatMap((leaf) => (isLocalName(leaf, file) ? [] : leaf.text));
  return JSON.stringify([
    rewrite.isText,
    rewrite.base.language?.name,
    words(lost, rewrite.base),
    words(gained, rewrite.head),
  ]);
}

function ruleOf(rewrite: Rewrite): Rule {
  const { before, edits, base, head } = rewrite;
  const holes = new Map<Tree, string>();
  const lost = new Set(differenceOf(rewrite).lost.map(({ text }) => text));
  const [after, edited] = [edits.flatMap((edit) => edit.after), editedNodes(rewrite)];
  // An edit to the head of an `if` or a loop holds whatever its body is.
  const isIdleBody = (node: Tree) => node.role === "block" && !edited.has(node) && !before.includes(node);
  for (const node of nodesOf(before, (one) => !isIdleBody(one))) {
    if (isIdleBody(node)) holes.set(node, `${node.start}`);
    // An edit that drops one local for another is about that very local.
    else if (isLocalName(node, base) && !lost.has(node.text)) holes.set(node, `$${node.text}`);
  }
  const names = new Set(holes.values());
  for (const leaf of leavesOf(after))
    if (names.has(`$${leaf.text}`) && isLocalName(leaf, head)) holes.set(leaf, `$${leaf.text}`);
  return { ...rewrite, holes, uses: [rewrite] };
}

/** Those that an edit replaces, lies in or is part of. */
function editedNodes({ edits }: Rewrite): Set<Tree> {
  return new Set(edits.flatMap(({ within, before }) => [...ancestry(within.before), ...nodesOf(before)]));
}

/** Widens the rule to cover the rewrite too, unless that would leave it saying nothing. */
function absorbs(rule: Rule, other: Rewrite): boolean {
  const holes = new Map(rule.holes);
  const filled: { name: string; own: Tree; other: Tree }[] = [];
  const edited = editedNodes(rule);
  const [kept, around] = [
    nodesOf(rule.edits.flatMap(({ after }) => after)),
    new Set(rule.edits.flatMap(({ within }) => ancestry(within.before))),
  ];
  const mayBeHole = (node: Tree) =>
    node.kind !== "" &&
    !isCallee(node) &&
    !around.has(node) &&
    (!edited.has(node) || kept.some((one) => areSame(one, node)));
  const nameOf = (own: Tree, theirs: Tree) =>
    filled.find((hole) => areSame(hole.own, own) && areSame(hole.other, theirs))?.name;

  const agree = (own: Tree, theirs: Tree, agreeOn: (a: Tree, b: Tree) => boolean) =>
    own.kind === theirs.kind && own.text === theirs.text && allPairs(own.children, theirs.children, agreeOn);
  const agreeBefore = (own: Tree, theirs: Tree): boolean => {
    if (!holes.has(own) && (own.role === "string" ? areSame(own, theirs) : agree(own, theirs, agreeBefore)))
      return true;
    if (!holes.has(own) && !mayBeHole(own)) return false;
    const name = holes.get(own) ?? nameOf(own, theirs) ?? `${own.start}-${own.end}`;
    holes.set(own, name);
    filled.push({ name, own, other: theirs });
    return filled.every((hole) => hole.name !== name || areSame(hole.other, theirs));
  };
  const agreeAfter = (own: Tree, theirs: Tree): boolean => {
    const name = nameOf(own, theirs);
    if (name) holes.set(own, name);
    const areNewLocals = () => isLocalName(own, rule.head) && isLocalName(theirs, other.head);
    return name !== undefined || (!holes.has(own) && (agree(own, theirs, agreeAfter) || areNewLocals()));
  };

  const isCovered =
    allPairs(rule.before, other.before, agreeBefore) &&
    allPairs(rule.edits, other.edits, (own, theirs) => allPairs(own.after, theirs.after, agreeAfter)) &&
    fixedLeaves({ ...rule, holes }).some((leaf) => isAnchor(leaf, rule.base));
  if (isCovered) Object.assign(rule, { holes }).uses.push(other);
  return isCovered;
}

/** What is called or taken from an object is what a rule is about. */
function isCallee(node: Tree): boolean {
  return (
    namesMember(node) ||
    (node.parent?.role === "call" &&
      /^(function|name|method|macro)$/.test(node.field ?? "function") &&
      node.parent.children.at(-1) !== node)
  );
}

export function allPairs<T>(these: T[], those: T[], holds: (one: T, other: T) => boolean): boolean {
  return these.length === those.length && these.every((one, at) => holds(one, those[at] as T));
}
