// Reads from a tree how control leaves a function: what it returns, what it throws, and what catches that.

import { ancestry, childAt, leavesOf, nodesOf, partsOf, siblingOf, sourceOf, type Tree } from "./tree.ts";

const TYPE_NAME = /^[A-Z](?![A-Z_\d]+$)\w*$/;
const FACTORY = /^(Create|Get|Make|Build|New)[A-Z]/;
const CATCHES_ALL = /^(Exception|BaseException|Throwable|StandardError|NonFatal)$/;

/** The nodes of a body, less those of the functions written in it. */
export function ownNodes(body: Tree | undefined): Tree[] {
  return nodesOf(body ?? [], ({ role }) => role !== "function");
}

export function opensWith({ children: [first] }: Tree, ...words: string[]): boolean {
  return words.includes(first?.text ?? "");
}

/** What follows the first word of a `return` or a `throw`. */
export function operandOf({ children }: Tree): Tree | undefined {
  const operand = children[1]?.text === ";" ? undefined : children[1];
  return operand?.kind === "argument_list" ? partsOf(operand)[0] : operand;
}

/** The last word before a call's arguments. */
export function calleeOf(call: Tree): Tree | undefined {
  const head = nodesOf(call, (part) => part === call || !/argument|block|call_suffix|lambda/.test(part.kind));
  return head.findLast(({ text }) => /^[\w$#]/.test(text));
}

export function returnsIn(body: Tree | undefined): Tree[] {
  // A `return` in one of Ruby's blocks leaves the method round it.
  const nodes = nodesOf(body ?? [], ({ role, field }) => role !== "function" || field === "block");
  return nodes.filter((node) => opensWith(node, "return"));
}

export function isThrow(node: Tree): boolean {
  return opensWith(node, "throw", "raise") || (node.role === "call" && opensWith(node, "fail"));
}

/** The expressions or statements in which this one may end. A branch with no `else` stands for its missing part. */
export function endsOf(node: Tree): Tree[] {
  const { role, kind, children } = node;
  const parts = partsOf(node);
  if (opensWith(node, "return") || isThrow(node)) return [];
  if (role === "branch") {
    const test = childAt(node, "condition") ?? children[children.findIndex(({ text }) => text === "if") + 1];
    const hasElse = nodesOf(children, ({ field }) => field === "alternative").some(({ text }) => text === "else");
    // An `elif` is a sibling of the `else` that follows it.
    const isWhole = hasElse || /^(conditional|ternary|elif|else_if|elsif)/.test(kind);
    return [...parts.filter((part) => part !== test).flatMap(endsOf), ...(isWhole ? [] : [node])];
  }
  const handlers = parts.filter((part) => part.role === "catch").flatMap((part) => partsOf(part).slice(-1));
  const last = parts.findLast((part) => part.role !== "catch" && !/^(finally|ensure)/.test(part.kind));
  const isFallback = /^(\?\?|\|\||or|\?:)$/.test(children[1]?.text ?? "") && children.length === 3;
  const isWrapper =
    /^(function_body|arrow_expression_clause|expression_statement|else_clause|begin|(try|with)_statement|await.*)$/.test(
      kind,
    );
  if (role !== "block" && role !== "parentheses" && !isWrapper && !isFallback) return [node];
  // Swift's `nil` is a keyword.
  const end = children.at(-1)?.text === "nil" ? children.at(-1) : last;
  return [...(end ? [end] : []), ...handlers].flatMap(endsOf);
}

/** The type that a `throw` names. Undefined when it throws a variable, or what a function makes. */
export function errorOf(thrown: Tree): string | undefined {
  const head = nodesOf(operandOf(thrown) ?? [], ({ kind }) => !/argument|call_suffix|initializer/.test(kind));
  const words = head.flatMap(({ text }) => (/^\w+$/.test(text) ? text : []));
  const name = words.findLast((word) => TYPE_NAME.test(word)) ?? "";
  const isType =
    words.includes("new") || (!FACTORY.test(name) && (words.at(-1) === name || /Error$|Exception$/.test(name)));
  return (isType && name) || undefined;
}

export interface Handler {
  node: Tree;
  /** Empty when it takes every error. */
  errors: string[];
}

/** What an error from this node meets before it leaves the outermost function. */
export function handlersRound(node: Tree | undefined): Handler[] {
  return ancestry(node).flatMap((inner): Handler[] => {
    const { parent } = inner;
    if (!parent || inner.role === "catch" || /^(finally|ensure|else)/.test(inner.kind)) return [];
    const catches = parent.role === "catch" ? [parent] : parent.children.filter(({ role }) => role === "catch");
    const others = partsOf(parent).filter((part) => part !== inner);
    // A library's ways to catch: `p.catch(f)`, `with suppress(E)`, `runCatching {}`, `Try {}` and Swift's `try?`.
    const wrapper = others.find(
      (part) => part.size < 20 && /^(catch$|(\w+\.)?suppress\(|runCatching$|Try$|try[?!]$)/.test(sourceOf(part)),
    );
    return [
      ...catches.filter((one) => one !== parent || one.kind === "rescue_modifier"),
      ...(wrapper ? [wrapper] : []),
    ].map(handlerAt);
  });
}

function handlerAt(node: Tree): Handler {
  const isAction = ({ role, field, kind }: Tree) =>
    (role === "block" && kind !== "case_block") || field === "body" || field === "handler";
  const typesAmong = (nodes: Tree[]) =>
    nodes.flatMap(({ text }) => (TYPE_NAME.test(text) && text !== "Try" ? text : []));
  const named = typesAmong(nodesOf(node, (part) => part === node || !isAction(part)));
  // Where a `catch` names no type, it may pick some by `instanceof` and throw the rest again.
  const picked = leavesOf(node).flatMap((leaf) =>
    leaf.text === "instanceof" ? leavesOf(siblingOf(leaf, 1) ?? []) : [],
  );
  const passesOn = ownNodes(node).some((part) => isThrow(part) && operandOf(part)?.role === "name");
  const errors = named.length === 0 && passesOn ? typesAmong(picked) : named;
  return { node, errors: errors.some((name) => CATCHES_ALL.test(name)) ? [] : errors };
}

/** `kinds` is an error's type and those that it extends. */
export function handles({ errors }: Handler, kinds: string[]): boolean {
  return errors.length === 0 || errors.some((name) => kinds.includes(name));
}

/** Whether this expression is, or is part of, what a branch or a comparison asks about. */
export function isTested(node: Tree): boolean {
  const round = ancestry(node);
  const statement = round.findIndex(({ role }) => role === "block" || role === "function");
  return round.slice(0, statement).some((part) => {
    const signs = [siblingOf(part, -1)?.text, siblingOf(part, 1)?.text];
    const isAsked = /^(if|unless|assert|match|switch|case|when)$/.test(signs[0] ?? "");
    return (
      part.field === "condition" ||
      isAsked ||
      signs.some((sign) => /^(!|not|and|or|&&|\|\||\?\?|\?:|is( not)?|[=!]==?|instanceof)$/.test(sign ?? ""))
    );
  });
}
