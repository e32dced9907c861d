// Finds what may be a handler in a file's tree: a route that a call declares, or a definition. Each has its marks.

import { ancestry, childAt, leavesOf, nodesOf, partsOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { type CallParts, callOf, chainOf, parametersOf, surfaceOf } from "./calls.ts";
import { annotationsOf, type Mark, marksIn, marksOfFunction } from "./marks.ts";
import { CARRIER, CONTROLLER, DECLARES, READS, REQUEST, wordsOf } from "./vocabulary.ts";

export interface Handler {
  node: Tree;
  /** Its name, or a route's verb and path. */
  name: string;
  line: number;
  /** What it is. A `function` shows no sign of being a handler. */
  noun: keyof typeof DECLARES | "action" | "view" | "function";
  /** Peers have the same: the class, function or object that holds them, and their router. */
  owner: string;
  router: string;
  path?: string;
  isReading?: boolean;
  /** The annotation that makes it a handler. */
  registration?: Mark;
  /** The function that does its work, if that is written here. */
  definition?: Tree;
  marks: Mark[];
}

const isClass = ({ kind }: Tree) => /^(class(_declaration|_definition)?|impl_item|object_declaration)$/.test(kind);
const nameOf = (node: Tree) => childAt(node, "name");
const nounOf = (name: string) =>
  (Object.keys(DECLARES) as (keyof typeof DECLARES)[]).find((noun) => DECLARES[noun].test(name));
const pathIn = ([first]: Tree[]) =>
  first?.role === "string" ? sourceOf(first).replace(/^\w?["'`]\^?|["'`]$/g, "") : undefined;

export function handlersIn(root: Tree): Handler[] {
  return nodesOf(root).flatMap((node) => {
    if (node.role === "call") return declaredByCall(node) ?? [];
    if (nameOf(node) && (node.role === "function" || childAt(node, "superclasses"))) return defined(node) ?? [];
    return assigned(node) ?? [];
  });
}

/** `router.get("/a", auth, list)`, as a statement, a link of a chain or an item of a list. */
function declaredByCall(node: Tree): Handler | undefined {
  const { name, args } = callOf(node);
  const [noun, path] = [nounOf(name.text), pathIn(args)];
  if (noun !== "route" && noun !== "command") return undefined;
  const given = args
    .slice(path === undefined ? 0 : 1)
    .filter((one) => sourceOf(childAt(one, "name") ?? one) !== "name");
  const chain = chainOf(node);
  const holder = chain.at(-1)?.parent;
  const isDeclared =
    chain.length > 1 ||
    holder?.role === "block" ||
    /^(expression_statement|list|array|lambda_literal)$/.test(holder?.kind ?? "");
  const isRoute =
    path === undefined
      ? chain.length === 1 && given[0]?.kind === "lambda_literal"
      : given.length > 0 || chain.length > 1;
  if (!isDeclared || !isRoute || holder?.role === "annotation") return undefined;
  const last = given.at(-1);
  const others = chain.filter(
    (link) => link !== node && !(nounOf(callOf(link).name.text) && pathIn(callOf(link).args)),
  );
  // Axum's layers cover only the routes above them.
  const links = others.filter((link) => link.end > node.end || !/layer$/.test(callOf(link).name.text));
  const definition = [last ?? [], links]
    .flat()
    .flatMap(surfaceOf)
    .findLast(({ role }) => role === "function");
  const root = callOf(chain[0] as Tree).receiver;
  return {
    node,
    name: `${name.text} ${path ?? ""}`,
    line: name.line,
    noun,
    owner: ownerOf(node),
    router: root ? sourceOf(root) : "",
    path,
    isReading: READS.test(wordsOf(name.text)),
    definition,
    marks: [
      ...given.slice(0, -1).flatMap((one) => marksIn(one, "argument")),
      ...wrappersOf(last),
      ...links.flatMap(marksOfLink),
      ...marksOfFunction(definition),
      ...outerMarksOf(node, ""),
    ],
  };
}

function marksOfLink(link: Tree): Mark[] {
  const { name } = callOf(link);
  const own = link.source.slice(name.start, link.end);
  return marksIn(link, "chained").map((mark) => (mark.name === name.text ? { ...mark, text: own } : mark));
}

/** The calls round a handler, as in `auth(admin(list))` or `get(list).layer(auth)`. */
function wrappersOf(node: Tree | undefined): Mark[] {
  if (node?.role !== "call") return [];
  const [first, ...links] = chainOf(node) as [Tree, ...Tree[]];
  const { callee, args, receiver } = callOf(first);
  const name = links.length > 0 && receiver ? sourceOf(receiver) : callee;
  const given = args.filter(({ role }) => role === "string").map((one) => sourceOf(one));
  const own: Mark[] = args.length > 0 ? [{ name, text: [name, ...given].join(" "), form: "wrapper", node: first }] : [];
  return [...own, ...args.flatMap(wrappersOf), ...links.flatMap(marksOfLink)];
}

/** A function, a method, or a class that is one view. */
function defined(node: Tree, name = nameOf(node) as Tree, definition: Tree | undefined = node): Handler | undefined {
  if (isPrivate(node, name.text)) return undefined;
  const annotations = annotationsOf(node).flatMap((one) => marksIn(one, "annotation"));
  const declaring = annotations
    .map((mark) => ({ mark, call: callIn(mark) }))
    .filter(({ call }) => nounOf(call.name.text));
  const [{ mark: registration, call } = { mark: undefined, call: undefined }] = declaring;
  const owner = ownerOf(node);
  const bases = partsOf(childAt(node, "superclasses"));
  if (isClass(node) && !bases.some((base) => /(View|ViewSet|Resource|Handler)$/.test(sourceOf(base)))) return undefined;
  const takesRequest = parametersOf(definition)
    .slice(0, 3)
    .some((one) => REQUEST.test(wordsOf(sourceOf(one))));
  const sort = isClass(node) ? "view" : CONTROLLER.test(owner) ? "action" : takesRequest ? "handler" : "function";
  // A path may have words such as "query" and "post" too.
  const verbs = declaring.map(({ mark, call }) => wordsOf(mark.text.replace(pathIn(call.args) ?? "", ""))).join(" ");
  return {
    node,
    name: name.text,
    line: name.line,
    noun: (call && nounOf(call.name.text)) ?? sort,
    owner,
    router: call?.receiver ? sourceOf(call.receiver) : "",
    path: call && pathIn(call.args),
    isReading: call && (READS.test(verbs) || !/post|put|patch|delete|mutation/.test(verbs)),
    registration,
    definition,
    marks: [
      ...annotations.filter((mark) => !declaring.some((one) => one.mark === mark)),
      ...(call?.args ?? [])
        .filter(({ kind }) => kind === "keyword_argument")
        .flatMap((one) => marksIn(one, "parameter")),
      ...(isClass(node)
        ? [...bases, ...settingsOf(node)].flatMap((one) => marksIn(one, "parameter"))
        : marksOfFunction(definition)),
      ...outerMarksOf(node, name.text),
    ],
  };
}

function callIn({ node, text }: Mark): CallParts {
  return callOf(nodesOf(node).findLast((one) => sourceOf(one) === text) ?? node);
}

/** The values of a class's fields, such as `permission_classes`. */
function settingsOf(view: Tree): Tree[] {
  const fields = partsOf(childAt(view, "body")).flatMap(partsOf);
  return fields.flatMap((one) => (CARRIER.test(childAt(one, "left")?.text ?? "") && childAt(one, "right")) || []);
}

/** `const list = withAuth(() => {})`, and the same as a member or a key of an object. */
function assigned(node: Tree): Handler | undefined {
  if (!/^(variable_declarator|pair|assignment_expression|(public_)?field_definition)$/.test(node.kind))
    return undefined;
  const [target, value] = [childAt(node, "name", "key", "left", "property"), childAt(node, "value", "right")];
  const definition = value && surfaceOf(value).findLast(({ role }) => role === "function");
  const isLocal = node.kind === "variable_declarator" && ancestry(node).some(({ role }) => role === "function");
  if (!target || !value || !definition || isLocal || (value !== definition && value.role !== "call")) return undefined;
  const handler = defined(node, leavesOf(target).at(-1), definition);
  if (!handler) return undefined;
  const noun = value === definition ? undefined : nounOf(callOf(value).name.text);
  const router = sourceOf(childAt(target, "object") ?? target).replace(handler.name, "");
  return {
    ...handler,
    noun: noun === "resolver" ? noun : handler.noun,
    router,
    marks: [...wrappersOf(value), ...handler.marks],
  };
}

function isPrivate(node: Tree, name: string): boolean {
  const modifiers = node.children.filter(({ kind }) => !kind || /modifier/.test(kind));
  const words = leavesOf(
    modifiers
      .flatMap((one) => (one.kind === "modifiers" ? one.children : one))
      .filter(({ role }) => role !== "annotation"),
  );
  // In Ruby the word stands alone, above all the methods that it covers.
  const above = node.kind === "method" ? (node.parent?.children.filter(({ end }) => end < node.start) ?? []) : [];
  return (
    /^([_#]|(constructor|initialize|main)$)/.test(name) ||
    node.kind.startsWith("constructor") ||
    [...words, ...above].some(({ text }) => text === "private" || text === "protected")
  );
}

function ownerOf(node: Tree): string {
  const receiver = childAt(partsOf(childAt(node, "receiver"))[0], "type");
  if (receiver) return sourceOf(receiver).replace("*", "");
  const holder = ancestry(node.parent).find(
    (one) => isClass(one) || /^(pair|variable_declarator)$/.test(one.kind) || (one.role === "function" && nameOf(one)),
  );
  const name = childAt(holder, "name", "key", "type");
  return name ? sourceOf(name) : "";
}

/** What the groups round it apply, and the statements above it: `use(auth)`, or `before_action :auth, only: [...]`. */
function outerMarksOf(node: Tree, name: string): Mark[] {
  return ancestry(node).flatMap((inner) => {
    const isGroup =
      inner !== node &&
      inner.role === "call" &&
      callOf(inner).args.some(({ start, end, role }) => role === "function" && start <= node.start && node.end <= end);
    if (isGroup)
      return chainOf(inner)
        .flatMap(marksOfLink)
        .map((mark): Mark => ({ ...mark, form: "outer" }));
    if (inner.parent?.role !== "block" || !siblingOf(inner, -1)) return [];
    return carriersIn(inner.parent).flatMap((call) => {
      const names = (key: string) => callOf(call).args.find((one) => childAt(one, "key")?.text === key);
      const isNamedIn = (list?: Tree) => list && leavesOf(list).some(({ text }) => text.replace(":", "") === name);
      const isCovered = call.end < inner.start && !isNamedIn(names("except")) && (isNamedIn(names("only")) ?? true);
      return isCovered ? marksIn(call, "outer") : [];
    });
  });
}

const carriers = new WeakMap<Tree, Tree[]>();

function carriersIn(block: Tree): Tree[] {
  const calls =
    carriers.get(block) ??
    partsOf(block)
      .flatMap((one) => (one.kind === "expression_statement" ? partsOf(one) : one))
      .filter((one) => one.role === "call" && CARRIER.test(callOf(one).name.text) && chainOf(one).length === 1);
  carriers.set(block, calls);
  return calls;
}
