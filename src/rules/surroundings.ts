// Asks whether the code round a match can take a rule's new code as it stands.

import { argumentsOf, isNamedArgument } from "../syntax/arguments.ts";
import { opensWith, returnsIn } from "../syntax/flow.ts";
import { ancestry, childAt, functionsRound, leavesOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import { gains, newCodeOf, type Rule, rewrittenOf } from "./rule.ts";

/** Words that only some places allow, each with what must be the same there as at one of the rule's uses. */
const DEMANDS: [word: RegExp, sortOf: (place: Tree, rule: Rule) => unknown][] = [
  [/^await$/, (place) => isMarked(place, "async")],
  [/^(break|continue|next)$/, (place) => ancestry(place).some((node) => opensWith(node, "for", "foreach", "while"))],
  [/^(return|yield)$/, (place, rule) => (onlyReturnsNull(rule) ? nullSortOf(resultAt(place)) : resultAt(place))],
  // Rust's `?` passes on the error, whatever the value is.
  [/^\?$/, (place) => resultAt(place).replace(/<[^,]*/, "")],
];
const INFIX =
  /binary|ternary|conditional|(boolean|comparison)_operator|infix|lambda|arrow|^as_|assignment|(junction|equality|comparison|coalescing|additive|multiplicative)_expression/;
const PREFIX = /await|unary|prefix|cast|not_operator/;

export function suitsSurroundings(rule: Rule, place: Tree): boolean {
  const isAsInSomeUse = (sortOf: (place: Tree, rule: Rule) => unknown) =>
    rule.uses.some(({ before: [model] }) => model && sortOf(model, rule) === sortOf(place, rule));
  const [now] = rewrittenOf(rule);
  const opensWithTry = leavesOf(now ?? [])[0]?.text === "try" && now?.kind === "try_expression";
  return (
    DEMANDS.every(([word, sortOf]) => !gains(rule, word) || isAsInSomeUse(sortOf)) &&
    (!opensWithTry || isAsInSomeUse((node) => isMarked(node, "throws"))) &&
    isAsInSomeUse(isAssignedTo) &&
    // `substr(1)` is `slice(1)`, and `substr(1, 2)` is not `slice(1, 2)`.
    (new Set(rule.uses.map(({ before }) => countOfArguments(before[0] as Tree))).size > 1 ||
      isAsInSomeUse(countOfArguments)) &&
    (!now || rule.before.length > 1 || canStandFor(now, place))
  );
}

/** Whether `code` needs no parentheses to take the place of `old`. */
export function canStandFor(code: Tree, old: Tree): boolean {
  const { parent } = old;
  const signOf = ({ kind, children }: Tree) =>
    `${kind} ${children.filter((part) => !part.kind).map(({ text }) => text)}`;
  if (!parent || signOf(code) === signOf(old)) return true;
  // Kotlin's `x!!` is named as `!x` is.
  const isLoose = INFIX.test(code.kind) || (PREFIX.test(code.kind) && !code.children[0]?.kind);
  const next = leavesOf(siblingOf(old, 1) ?? [])[0]?.text ?? "";
  if (isLoose && parent.children[0] === old && /^(\??\.|&\.|\??->|[[(]|!!|\*\*)$/.test(next)) return false;
  const isOperand =
    (INFIX.test(parent.kind) && !/lambda|arrow|assignment/.test(parent.kind)) || PREFIX.test(parent.kind);
  const compares = (node: Tree) => /^([<>]=?|[=!]==?|is( not)?)$/.test(node.children[1]?.text ?? "");
  return !(INFIX.test(code.kind) && isOperand) || (compares(code) && compares(old));
}

export function isAssignedTo(node: Tree): boolean {
  return ancestry(node).some((part) => part.field === "left" && siblingOf(part, 1)?.text === "=");
}

/** Named ones aside. */
function countOfArguments(node: Tree): number | undefined {
  return argumentsOf(node)?.filter((one) => !isNamedArgument(one)).length;
}

/** Whether the heading of the function round it has this word. */
function isMarked(node: Tree, word: string): boolean {
  return leavesOf(functionsRound(node)[0]?.children.slice(0, -1) ?? []).some(({ text }) => text === word);
}

/** The declared result of the function round it, with no spaces. Empty for none. */
function resultAt(node: Tree): string {
  const [holder] = functionsRound(node);
  const type =
    childAt(holder, "type", "returns", "result", "return_type") ??
    holder?.children.find(({ kind }) => kind.endsWith("_type"));
  const star = childAt(holder, "declarator")?.kind === "pointer_declarator" ? "*" : "";
  return `${type ? sourceOf(type) : ""}${star}`.replace(/[\s:]/g, "").replace(/^(void|None|Unit)$/, "");
}

function onlyReturnsNull(rule: Rule): boolean {
  const returns = newCodeOf(rule).flatMap(returnsIn);
  return returns.length > 0 && returns.every((node) => /^return (null|nil|NULL|nullptr|None)\b/.test(sourceOf(node)));
}

/** Null serves for one class or pointer as for another. */
function nullSortOf(type: string): string {
  return type.endsWith("*") ? "*" : type.replace(/\b[A-Z]\w*/g, "T");
}
