// Takes a call or an annotation apart, in any language's tree.

import { childAt, leavesOf, nodesOf, partsOf, sourceOf, type Tree } from "../../syntax/tree.ts";

export interface CallParts {
  /** All that is written before the arguments, such as `auth.require`. */
  callee: string;
  /** The last name in that. */
  name: Tree;
  /** What it is called on. */
  receiver?: Tree;
  /** With any block that follows them. */
  args: Tree[];
}

const isArguments = ({ kind }: Tree) => /argument_list$|arguments$|^token_tree$/.test(kind);
const isTrailing = ({ kind, field }: Tree) => kind === "annotated_lambda" || field === "block";

/** A bare name, as in `@staff_only`, is a call with no arguments. */
export function callOf(node: Tree): CallParts {
  const parts = partsOf(node);
  const [first] = parts;
  if (first && parts.length === 1 && node.role !== "call" && first.children.length > 0) return callOf(first);
  const block = parts.filter(isTrailing).flatMap((one) => (one.role === "function" ? one : partsOf(one)));
  // Kotlin writes `get("/") { }` as a call of a call.
  if (block.length > 0 && first?.role === "call" && parts.length === 2) {
    const inner = callOf(first);
    return { ...inner, args: [...inner.args, ...block] };
  }
  const before = parts.filter((part) => !isArguments(part) && !isTrailing(part) && part.kind !== "type_arguments");
  const head =
    before.length === 1 && before[0]?.role !== "call" && before[0]?.children.length ? partsOf(before[0]) : before;
  const last = head.at(-1) ?? node;
  return {
    callee: sourceOf(before[0] ?? node, before.at(-1) ?? node),
    name: leavesOf(last).find(({ kind }) => kind) ?? last,
    receiver: head.length > 1 ? head[0] : undefined,
    args: [...partsOf(parts.find(isArguments)).map(unwrapped), ...block],
  };
}

function unwrapped(argument: Tree): Tree {
  const parts = partsOf(argument);
  return /argument$/.test(argument.kind) && parts.length === 1 ? (parts[0] as Tree) : argument;
}

/** The calls of `a.b().c()` from the first to the last, given any of them. */
export function chainOf(call: Tree): Tree[] {
  const chain = [call];
  for (let next = callOf(call).receiver; next?.role === "call"; next = callOf(next).receiver) chain.unshift(next);
  for (let next = calledOn(call); next; next = calledOn(next)) chain.push(next);
  return chain;
}

function calledOn(call: Tree): Tree | undefined {
  return [call.parent, call.parent?.parent].find((outer) => outer?.role === "call" && callOf(outer).receiver === call);
}

/** The nodes of an expression, less the bodies of its functions. */
export function surfaceOf(node: Tree): Tree[] {
  return nodesOf(node, ({ role }) => role !== "function" && role !== "block");
}

export function statementsOf(definition: Tree | undefined): Tree[] {
  if (definition?.kind === "lambda_literal")
    return partsOf(definition).filter(({ kind }) => kind !== "lambda_parameters");
  let body = childAt(definition, "body") ?? partsOf(definition).find(({ kind }) => kind === "function_body");
  while (partsOf(body).length === 1 && partsOf(body)[0]?.role === "block") body = partsOf(body)[0];
  return body?.role === "block" ? partsOf(body) : [];
}

export function parametersOf(definition: Tree | undefined): Tree[] {
  return partsOf(
    childAt(definition, "parameters") ?? partsOf(definition).find(({ kind }) => kind.endsWith("parameters")),
  );
}
