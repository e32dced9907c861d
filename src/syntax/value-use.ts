// Reads from a tree what the code round a call does with its result.

import { isTested, ownNodes } from "./flow.ts";
import {
  ancestry,
  areSame,
  childAt,
  functionsRound,
  isStatement,
  leavesOf,
  nodesOf,
  partsOf,
  siblingOf,
  type Tree,
} from "./tree.ts";

/** Members that null has too, or that a library lends it. */
const SAFE_ON_NULL = [
  /^(nil\?|blank\?|present\?|presence|try|to_[a-z]+|inspect|class|(is_a|kind_of|respond_to)\?)$/,
  /^(isNullOr\w+|orEmpty|let|also|HasValue|GetValueOrDefault|__class__)$/,
];
/** A call that is handed a value in order to check it. */
const CHECKS = /^(assert|require|check|ensure|expect|verify|validate|is[A-Z_]|ThrowIf|NotNull)/;
const ARITHMETIC = /^[-+*/%]$/;

/** The call and what only passes its result on: parentheses, `await` and Swift's `try`. */
export function resultOf(call: Tree): Tree {
  const { parent } = call;
  const passesOn = parent && (parent.role === "parentheses" || /^(await|non_null|as_exp|try_exp)/.test(parent.kind));
  return passesOn || (parent?.kind === "expression_list" && parent.children.length === 1) ? resultOf(parent) : call;
}

export function isAwaited(value: Tree): boolean {
  return (
    resultOf(value) !== value && nodesOf(resultOf(value), (node) => node !== value).some(({ text }) => text === "await")
  );
}

/** The result itself, or each later mention of the local that it is given to, until that is given something else. */
export function mentionsOf(call: Tree): Tree[] {
  const result = resultOf(call);
  const local = localGiven(result);
  if (!local) return [result];
  const holder = functionsRound(call)[0] ?? ancestry(call).at(-1);
  const isMember = (leaf: Tree) => /^(\.|->|\?\.)$/.test(siblingOf(leaf, -1)?.text ?? "") || leaf.field === "name";
  const later = leavesOf(holder ?? []).filter(
    (leaf) => leaf.text === local.text && leaf.start >= result.end && !isMember(leaf),
  );
  const next = later.findIndex(
    (leaf) => leaf.field === "left" && /=$/.test(siblingOf(leaf, 1)?.text ?? "") && !isTested(leaf),
  );
  return next < 0 ? later : later.slice(0, next);
}

/** The first place that needs the result to be a real value, unless something may have checked it by then. */
export function uncheckedUseOf(call: Tree): Tree | undefined {
  // `if (x = f())` and `guard let x = f()` test what they give. Go's `if x := f(); ...` does not.
  const isInitializer = ancestry(call).some(({ field }) => field === "initializer");
  if (localGiven(resultOf(call)) && isTested(call) && !isInitializer) return undefined;
  const mentions = mentionsOf(call);
  const [first] = mentions.filter((mention) => !isOnlyHandedOn(mention));
  if (!first || !needsValue(first)) return undefined;
  // In `a.b if a`, the test is written last and run first.
  const statement = ancestry(first).find(isStatement);
  const isGuard = (other: Tree) =>
    !needsValue(other) &&
    isTested(other) &&
    other.line <= first.lastLine + 1 &&
    ancestry(other).includes(statement as Tree);
  const holder = functionsRound(call)[0];
  const isAskedBefore = ownNodes(childAt(holder, "body")).some(
    (other) => areSame(other, call) && other !== call && !needsValue(other) && isTested(other),
  );
  return mentions.some(isGuard) || isAskedBefore ? undefined : first;
}

/** It is called, indexed, taken apart, looped over or counted with, or a member of it is read. */
export function needsValue(value: Tree): boolean {
  const [before, after] = [siblingOf(value, -1), siblingOf(value, 1)];
  const [sign = "", member = ""] = leavesOf(value.parent?.children.slice(1) ?? []).map(({ text }) => text);
  if (!before && /^(\.|->|!!)$/.test(sign)) return !SAFE_ON_NULL.some((names) => names.test(member));
  if (!before && /^[[(]$/.test(sign)) return !isStatement(value);
  const target = before?.text === "=" ? value.parent?.children[0] : undefined;
  const isTakenApart = /^(pattern_list|(object|array|tuple|list)_pattern)$/.test(target?.kind ?? "");
  const isLoopedOver = /^(in|of)$/.test(before?.text ?? "") && value.parent?.kind.startsWith("for") === true;
  return isTakenApart || isLoopedOver || [before, after].some((next) => ARITHMETIC.test(next?.text ?? ""));
}

function localGiven(result: Tree): Tree | undefined {
  const siblings = result.parent?.children ?? [];
  const sign = siblings.indexOf(result) - 1;
  if (!/^:?=$/.test(siblings[sign]?.text ?? "")) return undefined;
  // Of Go's results the first is the value. A member or a pattern is no local.
  const isPlain = ({ kind }: Tree) =>
    /^(variable_declaration|(pointer|reference)_declarator|expression_list|pattern)$/.test(kind);
  return nodesOf(siblings.slice(0, sign), isPlain).find(({ role }) => role === "name");
}

function isOnlyHandedOn(mention: Tree): boolean {
  const list = ancestry(mention)
    .slice(1, 3)
    .findLast(({ kind }) => /arguments|argument_list/.test(kind));
  if (
    !list ||
    needsValue(mention) ||
    isTested(mention) ||
    (partsOf(mention.parent).length > 1 && mention.parent !== list)
  )
    return false;
  return !leavesOf(list.parent ?? []).some(({ text, start }) => start < list.start && CHECKS.test(text));
}
