// A mark is something that a handler carries and that may guard it: an annotation, a middleware, a first statement.

import { childAt, leavesOf, nodesOf, partsOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { callOf, parametersOf, statementsOf, surfaceOf } from "./calls.ts";
import { CARRIER, DEMAND, GUARD, IDIOM, PERMITS, wordsOf } from "./vocabulary.ts";

const OPENING_STATEMENTS = 4;

export interface Mark {
  /** Peers that share it have the same habit, whatever its arguments. */
  name: string;
  /** With its arguments. */
  text: string;
  /** `outer` is given by a group, a router or a class round the handler. */
  form: "annotation" | "argument" | "chained" | "wrapper" | "parameter" | "statement" | "outer";
  /** The annotation, argument, call or statement that holds it. */
  node: Tree;
}

/** One for each thing named, however lists, keywords and carriers such as `UseGuards` hold them. */
export function marksIn(part: Tree, form: Mark["form"], node = part): Mark[] {
  const within = (parts: Tree[]) => parts.flatMap((one) => marksIn(one, form, node));
  const text = sourceOf(part);
  if (part.role === "function") return [];
  if (part.role === "string" || part.kind === "simple_symbol")
    return [{ name: text.replace(/^[:"'`]|["'`]$/g, "").split(":")[0] ?? "", text, form, node }];
  if (/^(keyword_argument|pair)$/.test(part.kind)) {
    const [key, value] = partsOf(part) as [Tree, Tree | undefined];
    if (GUARD.test(wordsOf(key.text))) return [{ name: key.text, text, form, node }];
    return value && value.role !== "string" && !/^(only|except|schema)$/.test(key.text) ? within([value]) : [];
  }
  if (part.role === "annotation" || /^(list|tuple|object|array\w*|attribute_group)$/.test(part.kind)) {
    const isSingle = part.role === "annotation" && childAt(part, "name");
    if (!isSingle) return within(partsOf(part));
  }
  const { callee, name, args } = callOf(part);
  if (CARRIER.test(name.text) && args.length > 0) return within(args);
  return [{ name: form === "chained" || callee.includes("(") ? name.text : callee, text, form, node }];
}

/** Grammars put them inside the declaration, among its modifiers, or before it. */
export function annotationsOf(declaration: Tree): Tree[] {
  const isAnnotation = (node?: Tree): node is Tree => node?.role === "annotation";
  const before: Tree[] = [];
  for (let next = siblingOf(declaration, -1); isAnnotation(next); next = siblingOf(next, -1)) before.unshift(next);
  const inside = declaration.children.flatMap((child) => (child.kind === "modifiers" ? child.children : child));
  return [...before, ...inside.filter(isAnnotation)];
}

/** What its parameters demand, as `Depends(admin)` or the type `AdminUser` do, and what it checks before its work. */
export function marksOfFunction(definition: Tree | undefined): Mark[] {
  const demanded = parametersOf(definition).flatMap((node) => {
    const carried = surfaceOf(node).filter((one) => one.role === "call" && CARRIER.test(callOf(one).name.text));
    const type = childAt(node, "type");
    const marks = carried.flatMap((call) => marksIn(call, "parameter", node));
    const isExtractor = node.kind === "parameter" && childAt(node, "pattern");
    return isExtractor && type
      ? [{ name: sourceOf(type), text: sourceOf(type), form: "parameter" as const, node }]
      : marks;
  });
  const statements = statementsOf(definition);
  const opening = statements.slice(0, Math.min(OPENING_STATEMENTS, statements.length - 1));
  return [...demanded, ...opening.flatMap(marksOfStatement)];
}

/** A statement guards if it leaves early, or is a call made for its own sake. A value that is kept is only a local. */
function marksOfStatement(node: Tree): Mark[] {
  const mark = (name: string): Mark[] => [{ name, text: sourceOf(node), form: "statement", node }];
  const branch = [node, ...partsOf(node).slice(0, 1)].find(({ role }) => role === "branch");
  const condition = childAt(branch, "condition");
  const asked = branch ? [childAt(branch, "initializer") ?? [], condition ?? []].flat() : [node];
  const calls = asked.flatMap(surfaceOf).filter(({ role }) => role === "call");
  const [callee] = calls
    .map((call) => callOf(call))
    .filter(({ name }) => GUARD.test(wordsOf(name.text)) || DEMAND.test(wordsOf(name.text)));
  const name = callee && (callee.callee.includes("(") ? callee.name.text : callee.callee);
  if (branch) {
    const exits = nodesOf(branch).some(({ text }) => /^(return|throw|raise|abort\w*|exit|die|error|halt)$/i.test(text));
    const hasElse = childAt(branch, "alternative");
    if (!exits || hasElse || !condition) return [];
    return name
      ? mark(name)
      : GUARD.test(wordsOf(sourceOf(node)))
        ? mark(sourceOf(condition).replace(/^\((.*)\)$/s, "$1"))
        : [];
  }
  const isKept = surfaceOf(node).some(
    ({ kind, text, parent }) => !kind && /^:?=$/.test(text) && !/argument/.test(parent?.kind ?? ""),
  );
  const words = wordsOf(callee?.name.text ?? "");
  // `user := requireUser(r)` refuses as well as gives, where `user := getAuthUser(r)` only gives.
  const refuses =
    /^(authori[sz]e|authenticate)\b/.test(words) || (DEMAND.test(words) && (GUARD.test(words) || PERMITS.test(words)));
  if (isKept) return name && refuses ? mark(name) : [];
  const bare = calls[0] ? callOf(calls[0]).callee : leavesOf(node).length === 1 && node.role === "name" && node.text;
  const found = name ?? bare;
  return found && !IDIOM.test(wordsOf(found)) ? mark(found) : [];
}
