// Reads every use of a name or member in a file, with how it is used and a call's arguments.

import { type Capture, type Captures, firstLine, lastLine, type Node, partOf, partsOf } from "./captures.ts";
import { type Call, type Reference, UNKNOWN, type Usage } from "./facts.ts";
import type { Grammar } from "./grammar.ts";
import { quotedReferences } from "./quoted.ts";
import type { ScopeTree } from "./scope-tree.ts";
import type { Terms } from "./terms.ts";

/** In the order of the text. `nameNodes` declare a name, and so are not uses of it. */
export function readReferences(
  captures: Captures,
  scopes: ScopeTree,
  terms: Terms,
  grammar: Grammar,
  nameNodes: Set<number>,
): Reference[] {
  const { usages, argumentLists } = usagesOf(captures, scopes, terms);
  const marks = { spreads: captures.markedIds("spread"), blocks: captures.markedIds("block") };
  const isInImport = withinAny(captures.marks("import"));
  const shapes = [...terms.shapes.values()].map((group) => group[0] as Capture);
  const memberNodes = new Set(partsOf(shapes, "member").map((node) => node.id));
  const pronouns = [...grammar.selfNames, ...grammar.superNames];

  const found: [offset: number, Reference][] = [];
  for (const shape of shapes) {
    const { kind, node } = shape;
    const isMember = kind === "member" || kind === "keyword";
    const isName = kind === "shorthand" || (kind === "name" && !nameNodes.has(node.id) && !memberNodes.has(node.id));
    if (!isMember && !isName) continue;
    const at = shape.part("member") ?? node;
    const name = isMember ? terms.memberName(shape) : captures.text(node);
    const imported = isInImport(at.startIndex);
    if (isName && (imported || pronouns.includes(name))) continue;
    const usage = imported ? "import" : kind === "keyword" ? "keyword" : (usages.get(node.id) ?? "read");
    const list = usage === "call" ? (argumentLists.get(node.id) ?? shape.part("arguments")) : undefined;
    const reference: Reference = {
      name,
      line: firstLine(at),
      usage,
      scope: scopes.seenFrom(node).id,
      receiver: isMember ? terms.of(shape.part("of")) : undefined,
      at: isMember ? undefined : terms.positionIfOrdered(node),
      call: list && readCall(list, terms, marks),
    };
    found.push([at.startIndex, reference]);
  }
  for (const mark of captures.marks("quoted"))
    found.push(...quotedReferences(mark, captures.text(mark.node), scopes, terms));
  return found.sort((a, b) => a[0] - b[0]).map(([, reference]) => reference);
}

function readCall(list: Node, terms: Terms, { spreads, blocks }: Record<"spreads" | "blocks", Set<number>>): Call {
  const call: Call = { positional: [], keywords: [], lastLine: lastLine(list) };
  if (spreads.has(list.id)) return { ...call, isOpen: true };
  for (const argument of list.namedChildren) {
    const shape = terms.shapes.get(argument.id)?.[0];
    if (argument.isExtra) continue;
    if (shape?.kind === "keyword") call.keywords.push(terms.memberName(shape));
    else call.positional.push(terms.of(argument));
    if (spreads.has(argument.id)) call.isOpen = true;
  }
  if (!blocks.has(list.id)) return call;
  // The list is either the block itself, or the parentheses before it.
  return {
    ...call,
    positional: [...(list.firstChild?.type === "(" ? call.positional : []), UNKNOWN],
    endsInBlock: true,
  };
}

function usagesOf(captures: Captures, scopes: ScopeTree, terms: Terms) {
  const argumentLists = new Map<number, Node | undefined>();
  const usages = new Map<number, Usage>();
  const mark = (node: Node | undefined, usage: Usage, list?: Node): void => {
    if (!node || usages.has(node.id)) return;
    usages.set(node.id, usage);
    argumentLists.set(node.id, list);
    // `await f<T>()`, `(f)()` and `Base[T]` use the name inside them.
    const group = terms.shapes.get(node.id) ?? [];
    if (
      group[0]?.kind === "either" ||
      (group[0]?.kind === "index" && (usage === "inherit" || group[0].setting("generic") !== undefined))
    )
      mark(partOf(group, "of"), usage, list);
  };
  for (const { node } of captures.marks("write")) mark(node, "write");
  for (const { node } of captures.marks("call")) mark(node, "call");
  for (const term of captures.all("term"))
    if (term.kind === "call") mark(term.part("of"), "call", term.part("arguments"));
  for (const span of scopes.spans) for (const base of partsOf(span.captures, "base")) mark(base, "inherit");
  return { usages, argumentLists };
}

function withinAny(marks: Capture[]): (offset: number) => boolean {
  const spans = marks.map(({ node }) => ({ start: node.startIndex, end: node.endIndex }));
  const isInside = new Uint8Array(spans.reduce((last, { end }) => Math.max(last, end), 0));
  for (const { start, end } of spans) isInside.fill(1, start, end);
  return (offset) => offset < isInside.length && isInside[offset] === 1;
}
