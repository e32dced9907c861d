// Says why an edit should apply to a place that only looks the same so far. Most such places differ on purpose, so a
// match alone is no reason. The bounds are where readers' marks on real changes turned from worth a look to idle.

import { isLocalName } from "../change/meaning.ts";
import type { TreeEdit } from "../change/tree-diff.ts";
import { classify } from "../files/classify.ts";
import { namesFile, wordsOf } from "../files/keys.ts";
import { calleeOf } from "../syntax/flow.ts";
import { ancestry, functionsRound, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import { areOfOtherEntries, isDeclarative } from "./entries.ts";
import { isAnchor } from "./rewrites.ts";
import { differenceOf, newCodeOf, type Rule } from "./rule.ts";
import type { Sighting } from "./sightings.ts";

export type Ground = "repeated-edit" | "added-care" | "copied-code" | "last-copy";

export interface Setting {
  /** How many rules the whole change has. The more it reworks, the less one edit says of other code. */
  rules: number;
  /** The rule's left side was sought in every file that could hold it. */
  isComplete: boolean;
  /** How many places may have it. */
  places: number;
  /** The edit is only a part of a larger one. */
  isPartial: boolean;
}

/** The likeness of lines that are the same but for a word or so. */
export const WHOLLY_ALIKE = 0.95;
const RULES = { single: 3, focused: 8, repeated: 12, wide: 30 };
const MADE_UP = /^(dummy|fakes?|mocks?|seeds|seeders?)$/i;
const DECLARES = /^(const|let|var|val|mut|final|readonly|private|protected|internal|public|pub|export)$/;

export function groundOf(rule: Rule, sighting: Sighting, setting: Setting): Ground | undefined {
  const { lost, gained } = differenceOf(rule);
  const onlyLoses = (isOfSort: (leaf: Tree) => boolean) => lost.length > 0 && lost.every(isOfSort);
  // Which local a line takes, and which value it sets, are mostly that line's own business.
  const isOwnBusiness =
    onlyLoses((leaf) => isLocalName(leaf, rule.base)) || (setting.rules > RULES.single && onlyLoses(isLiteral));
  const onlyRedeclares =
    [...lost, ...gained].every(({ text }) => DECLARES.test(text)) && lost.length + gained.length > 0;
  const isStray = rule.shape === "inserts" && rule.uses.length === 1 && !rule.isText && !isInFunction(rule);
  const onlyRetypes = rule.edits.every(({ within }) => ancestry(within.before).some(isDeclaredType));
  const isOfDemosAlone = rule.uses.every(({ head }) => isDemo(head.path)) && !isDemo(sighting.path);
  if (isStray || onlyRedeclares || onlyRetypes || isOfDemosAlone || isOfItsFileAlone(rule, sighting)) return undefined;
  if (rule.uses.length === 1 && !rule.isText && (dropsCondition(rule) || swapsDeclaredName(rule))) return undefined;
  if (!setting.isPartial && !isOwnBusiness && rule.shape !== "deletes") {
    if (isRepeated(rule, sighting, setting)) return "repeated-edit";
    if (addsCare(rule, sighting, setting)) return "added-care";
    if (isLongCopy(rule, sighting, setting)) return "copied-code";
  }
  if (isWholeCopy(rule, sighting, setting) && (!isOwnBusiness || setting.rules <= RULES.focused)) return "copied-code";
  return !setting.isPartial && !isOwnBusiness && isLastCopy(rule, sighting, setting) ? "last-copy" : undefined;
}

/**
 * Whether the edit is known to mean the same at a twin, as a patch needs. One that the change repeats does not depend on
 * its place. A single one may, so it must only add to the same line, or all round the twin must be the same too.
 */
export function meansTheSame(rule: Rule, { own, around }: Pick<Sighting, "own" | "around">): boolean {
  const onlyAdds = differenceOf(rule).lost.length === 0;
  return rule.uses.length > 1 || (own >= 0.85 && (onlyAdds || around >= WHOLLY_ALIKE));
}

/** An edit to an entry belongs to its key. Only one of code, which the change repeats, holds for other keys too. */
export function isOfOtherKey(rule: Rule, place: Tree): boolean {
  const { lost, gained } = differenceOf(rule);
  const isBound = rule.uses.length === 1 || [...lost, ...gained].every((leaf) => !leaf.kind || isLiteral(leaf));
  return isBound && !rule.isText && rule.uses.every(({ before }) => areOfOtherEntries(before[0], place));
}

/** Whether its new code has a local that the change also edits elsewhere in that function. */
export function isPartOfLargerEdit({ head, edits, uses }: Rule, all: TreeEdit[]): boolean {
  const holderOf = ({ within }: TreeEdit) => functionsRound(within.after).at(-1);
  const localsIn = (own: TreeEdit[]) =>
    leavesOf(own.flatMap(({ after }) => after)).filter((leaf) => isLocalName(leaf, head));
  const [holder, covered] = [holderOf(edits[0]), new Set(uses.flatMap((use) => use.edits))];
  const others = all.filter((edit) => !covered.has(edit) && holder && holderOf(edit) === holder);
  const edited = new Set(others.flatMap(({ after }) => linesFrom(after[0]?.line ?? 1, after.at(-1)?.lastLine ?? 0)));
  const usedElsewhere = new Set(localsIn(others).map(({ text }) => text));
  return localsIn(edits).some(({ text, line }) =>
    head.symbolsNamed(text).some((local) => edited.has(local.line) || (local.line === line && usedElsewhere.has(text))),
  );
}

/** A test is dropped for what is known at that one place, such as that it always holds there. */
function dropsCondition(rule: Rule): boolean {
  const isTest = ({ role, kind, text }: Tree) => role === "branch" || (!kind && /^(&&|\|\||and|or)$/.test(text));
  const testsIn = (code: Tree[]) => nodesOf(code).filter(isTest).length;
  return testsIn(rule.edits.flatMap(({ before }) => before)) > testsIn(newCodeOf(rule));
}

/** What a field or an entry is made of follows from its owner, and the same text elsewhere has another. */
function swapsDeclaredName(rule: Rule): boolean {
  const isName = (leaf: Tree) => isAnchor(leaf, rule.base) && !isLiteral(leaf);
  return differenceOf(rule).lost.some((leaf) => isName(leaf) && isDeclarative(leaf, rule.base));
}

/** It gives a copy its own name, or changes a bare amount such as `1.week`. Neither says anything of another file. */
function isOfItsFileAlone(rule: Rule, { path }: Sighting): boolean {
  const { head, before, uses } = rule;
  if (path === head.path || uses.some((use) => use.head !== head)) return false;
  const { lost, gained } = differenceOf(rule);
  const textOf = (leaves: Tree[]) => leaves.map(({ text }) => text).join(" ");
  const isAmount = !rule.isText && /^\d/.test(textOf(leavesOf(before)));
  return isAmount || (namesFile(textOf(gained), head.path) && namesFile(textOf(lost), path));
}

/** Code that shows the product or fills it with made-up data, and so sets no example for it. */
function isDemo(path: string): boolean {
  const { isSample, format } = classify(path);
  return format === "code" && (isSample || wordsOf(path).some((word) => MADE_UP.test(word)));
}

/** The change makes this edit in several places. */
function isRepeated({ uses, isText, shape }: Rule, sighting: Sighting, { rules, isComplete }: Setting): boolean {
  const { own, around, path } = sighting;
  // Edits within one file may be about that file alone.
  const isLocal = uses.every(({ head }) => head === uses[0]?.head) && uses[0]?.head.path !== path;
  if (uses.length === 1 || (isLocal && rules > RULES.single)) return false;
  if (isText) return shape === "replaces" && own >= 0.85 && rules <= RULES.focused && (isComplete || around >= 0.35);
  const leastLikeness = rules <= RULES.single ? 0 : rules <= RULES.repeated ? 0.4 : 0.85;
  return isComplete && rules <= RULES.wide && own >= leastLikeness;
}

/** It keeps the old code and adds to it, as a guard or an escape does. One more argument is that call's own business. */
function addsCare(rule: Rule, { own, around, weight }: Sighting, { rules, isComplete }: Setting): boolean {
  const { lost, gained } = differenceOf(rule);
  const isArgument = rule.edits.some(({ within, before }) => before.length === 0 && within.before.role !== "block");
  const addsCode = lost.length === 0 && gained.some(({ text }) => /^[A-Za-z_$]/.test(text)) && !isArgument;
  const isAlike =
    rule.shape === "inserts" ? own >= 0.9 && around >= 0.55 : own >= 0.65 && (isComplete || around >= 0.4);
  return addsCode && isInFunction(rule) && rules <= RULES.focused && isAlike && weight >= 1.5;
}

/** The statement is too long to be the same by chance. */
function isLongCopy({ shape, isText }: Rule, { own, around, weight }: Sighting, { rules }: Setting): boolean {
  const least = rules <= RULES.single ? 6 : 10;
  return shape === "replaces" && !isText && rules <= RULES.wide && own >= 0.85 && weight * (0.5 + around) >= least;
}

/** The lines round it are the same too. */
function isWholeCopy(
  { shape, isText }: Rule,
  { own, around, weight }: Sighting,
  { rules, isPartial }: Setting,
): boolean {
  const isPlain = shape === "replaces" && !isPartial;
  const isInReach = rules <= RULES.focused || (isPlain && !isText);
  // Where all round it is the same, even a short line is no chance.
  const leastWeight = around >= WHOLLY_ALIKE && rules <= RULES.focused ? 1.5 : 4;
  return isInReach && own >= 0.85 && (isPlain ? around >= 0.7 && weight >= leastWeight : around >= 0.9 && weight >= 6);
}

/** The edit gives up a name, and hardly any other place has its old code. */
function isLastCopy(rule: Rule, { own, weight }: Sighting, { rules, places, isComplete }: Setting): boolean {
  const names = differenceOf(rule).lost.filter((leaf) => isAnchor(leaf, rule.base));
  if (rule.shape !== "replaces" || !isComplete || names.length === 0 || own < 0.6) return false;
  const isCalled = (name: Tree) => ancestry(name).some((node) => node.role === "call" && calleeOf(node) === name);
  const swapsCallee = names.every(isCalled);
  return swapsCallee && rules <= RULES.single ? places <= 3 : places <= 2 && weight >= 9 && rules <= RULES.wide;
}

function isInFunction({ before: [first] }: Rule): boolean {
  return functionsRound(first).length > 0;
}

/** An annotation, or a function's result. It follows from the code that it describes. */
function isDeclaredType({ kind, field = "", parent }: Tree): boolean {
  return (
    kind === "type_annotation" || (parent?.role === "function" && /^(type|returns|result|return_type)$/.test(field))
  );
}

function isLiteral({ kind, role, parent }: Tree): boolean {
  return role === "string" || parent?.role === "string" || /number|integer|int_|float/.test(kind);
}
