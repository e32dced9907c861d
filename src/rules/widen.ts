// Makes one rule of the rewrites that do the same, by opening a hole wherever they differ.

import { isLocalName, namesMember } from "../change/meaning.ts";
import { groupBy } from "../collections.ts";
import { isArgumentList } from "../syntax/arguments.ts";
import { ancestry, areSame, leavesOf, nodesOf, partsOf, type Tree } from "../syntax/tree.ts";
import { isAnchor, type Rewrite } from "./rewrites.ts";
import {
  agreeByParts,
  allPairs,
  differenceOf,
  editedNodes,
  fixedLeaves,
  newCodeOf,
  type Rule,
  ruleOf,
} from "./rule.ts";

/** A rewrite is only compared with the last few rules that gain and lose the same words. */
const MOST_TRIED = 8;

export function rulesOf(rewrites: Rewrite[]): Rule[] {
  return [...groupBy(rewrites, gistOf).values()].flatMap((alike) => {
    const rules: Rule[] = [];
    for (const rewrite of alike)
      if (!rules.slice(-MOST_TRIED).some((rule) => absorbs(rule, rewrite))) rules.push(ruleOf(rewrite));
    return rules.map((rule) => (rule.uses.length > 1 ? withAnyArguments(rule) : rule));
  });
}

function gistOf(rewrite: Rewrite): string {
  const { isText, base, head } = rewrite;
  const { lost, gained } = differenceOf(rewrite);
  const words = (leaves: Tree[], file: Rewrite["base"]) =>
    leaves.flatMap((leaf) => (isLocalName(leaf, file) ? [] : leaf.text));
  return JSON.stringify([isText, base.language?.name, words(lost, base), words(gained, head)]);
}

/** Widens the rule to cover the rewrite too, unless that would leave it saying nothing. */
function absorbs(rule: Rule, other: Rewrite): boolean {
  const wider = widened(withoutFollower(rule), withoutFollower(other)) ?? widened(rule, other);
  if (wider) Object.assign(rule, wider).uses.push(other);
  return wider !== undefined;
}

/** A statement that is added to look after a local belongs after that local's line, whatever comes next. */
function withoutFollower<Own extends Rewrite>(rewrite: Own): Own {
  const {
    shape,
    before,
    edits: [{ within, after, at }, other],
    head,
  } = rewrite;
  if (shape !== "inserts" || within.before.role !== "block" || other) return rewrite;
  const above = before.filter((node) => node.kind && within.before.children.indexOf(node) < at.before);
  const locals = leavesOf(after).flatMap((leaf) => (isLocalName(leaf, head) ? leaf.text : []));
  const isAboutAbove = leavesOf(above).some(({ text }) => locals.includes(text));
  return isAboutAbove ? { ...rewrite, before: before.slice(0, 1 + before.indexOf(above.at(-1) as Tree)) } : rewrite;
}

function widened(rule: Rule, other: Rewrite): Rule | undefined {
  const holes = new Map(rule.holes);
  /** What stands in each hole, in the rule's own rewrite and in the other. */
  const filled: { name: string; own: Tree; theirs: Tree }[] = [];
  const nameOf = (own: Tree, theirs: Tree) =>
    filled.find((hole) => areSame(hole.own, own) && areSame(hole.theirs, theirs))?.name;

  const agreeBefore = (own: Tree, theirs: Tree): boolean => {
    if (!holes.has(own)) {
      if (own.role === "string" ? areSame(own, theirs) : agreeByParts(rule, own, theirs, agreeBefore)) return true;
      if (!mayBeHole(own, rule)) return false;
    }
    const name = holes.get(own) ?? nameOf(own, theirs) ?? `${own.start}-${own.end}`;
    holes.set(own, name);
    filled.push({ name, own, theirs });
    return filled.every((hole) => hole.name !== name || areSame(hole.theirs, theirs));
  };
  const agreeAfter = (own: Tree, theirs: Tree): boolean => {
    const name = nameOf(own, theirs);
    if (name) holes.set(own, name);
    if (holes.has(own)) return name !== undefined;
    const areNewLocals = isLocalName(own, rule.head) && isLocalName(theirs, other.head);
    return areNewLocals || agreeByParts(rule, own, theirs, agreeAfter);
  };

  const wider = { ...rule, holes };
  const isCovered =
    allPairs(rule.before, other.before, agreeBefore) &&
    allPairs(rule.edits, other.edits, (own, theirs) => allPairs(own.after, theirs.after, agreeAfter));
  const isTelling = (leaf: Tree) => isAnchor(leaf, rule.base) || leaf.parent?.role === "catch";
  return isCovered && fixedLeaves(wider).some(isTelling) ? wider : undefined;
}

/** Code that the edits leave alone, or carry over whole. */
function mayBeHole(node: Tree, rule: Rule): boolean {
  if (node.kind === "" || isCallee(node)) return false;
  if (rule.edits.some(({ within }) => ancestry(within.before).includes(node))) return false;
  return !editedNodes(rule).has(node) || nodesOf(newCodeOf(rule)).some((kept) => areSame(kept, node));
}

/** What is called or taken from an object is what a rule is about. */
function isCallee(node: Tree): boolean {
  const { parent, field = "function" } = node;
  const isCalled = parent?.role === "call" && /^(function|name|method|macro)$/.test(field);
  return namesMember(node) || (isCalled && parent.children.at(-1) !== node);
}

/** Where its uses share no argument, and the rule does nothing with any, their number does not matter either. */
function withAnyArguments(rule: Rule): Rule {
  const holes = new Map(rule.holes);
  const edited = editedNodes(rule);
  for (const list of nodesOf(rule.before).filter(isArgumentList)) {
    const inside = nodesOf(list);
    const names = new Set(inside.map((node) => holes.get(node)));
    const isNeeded = [...rule.holes].some(([node, name]) => names.has(name) && !inside.includes(node));
    const sharesNone = partsOf(list).length > 0 && fixedLeaves(rule, [list]).every(({ kind }) => !kind);
    if (sharesNone && !isNeeded && !edited.has(list)) holes.set(list, `${list.start}-${list.end}`);
  }
  return { ...rule, holes };
}
