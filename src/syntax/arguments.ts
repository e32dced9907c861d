// Reads a call's arguments from a tree.

import { nodesOf, partsOf, siblingOf, type Tree } from "./tree.ts";

export function isArgumentList({ kind }: Tree): boolean {
  return /^(\w+_)?arguments$|^argument_list$/.test(kind) && !kind.startsWith("type_");
}

/** Those of a call, or of the call whose callee this is. */
export function argumentsOf(node: Tree): Tree[] | undefined {
  const candidates = node.role === "call" ? node.children : (siblingOf(node, 1) ?? []);
  const list = nodesOf(candidates, ({ kind }) => kind === "call_suffix").find(isArgumentList);
  return list && partsOf(list);
}

/** As in `timeout=10` or `timeout: 10`. */
export function isNamedArgument({ kind, children }: Tree): boolean {
  return kind === "pair" || (/argument$/.test(kind) && /^[=:]$/.test(children[1]?.text ?? ""));
}

export function isSpread({ kind }: Tree): boolean {
  return /splat|spread/.test(kind);
}
