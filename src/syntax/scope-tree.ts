// Nests a file's scopes, and finds the one in which a node is written or a name is looked up.

import { ensure } from "../collections.ts";
import { type Capture, type Captures, contains, type Node, partOf, positionOf } from "./captures.ts";
import type { ScopeKind } from "./facts.ts";

export interface ScopeSpan {
  id: number;
  kind: ScopeKind;
  start: number;
  end: number;
  parent?: ScopeSpan;
  /** Empty for the module. */
  captures: Capture[];
}

/** Valid only until the syntax tree that it was built from is deleted. */
export class ScopeTree {
  readonly module: ScopeSpan = { id: 0, kind: "module", start: 0, end: 2 ** 30 - 1, parent: undefined, captures: [] };
  readonly spans = [this.module];
  private readonly byNode = new Map<number, ScopeSpan>();
  /** Parts of a scope's text that are evaluated in its parent, such as Python's default values. */
  private readonly outside = new Map<ScopeSpan, Node[]>();

  constructor(captures: Captures) {
    const found = Array.from(captures.byNode("scope").values(), (group): ScopeSpan => {
      const { node, kind } = group[0] as Capture;
      const { startIndex: start, endIndex: end } = node;
      return { id: 0, kind: kind as ScopeKind, start, end, parent: undefined, captures: group };
    });
    const taken = new Set<number>();
    for (const span of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const { node } = span.captures[0] as Capture;
      span.id = positionOf(node.startPosition);
      while (taken.has(span.id)) span.id++;
      taken.add(span.id);
      span.parent = this.at(span.start);
      this.spans.push(span);
      this.byNode.set(node.id, span);
    }
    for (const { node } of captures.marks("outside")) ensure(this.outside, this.around(node), () => []).push(node);
  }

  /** The scope that this very node opens. */
  openedBy(node: Node): ScopeSpan | undefined {
    return this.byNode.get(node.id);
  }

  /** The scope in which a node is written. */
  around(node: Node): ScopeSpan {
    return this.openedBy(node)?.parent ?? this.at(node.startIndex);
  }

  /** The scope in which a name written at this node is looked up. */
  seenFrom(node: Node): ScopeSpan {
    const span = this.around(node);
    return (this.outside.get(span)?.some((part) => contains(part, node)) && span.parent) || span;
  }

  private at(offset: number): ScopeSpan {
    let [low, high] = [0, this.spans.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.spans[middle] as ScopeSpan).start <= offset) low = middle;
      else high = middle - 1;
    }
    return nearest(this.spans[low], (span) => offset < span.end) ?? this.module;
  }
}

/** The scope itself or its closest ancestor that passes the test. */
export function nearest(from: ScopeSpan | undefined, test: (span: ScopeSpan) => boolean): ScopeSpan | undefined {
  let span = from;
  while (span && !test(span)) span = span.parent;
  return span;
}

/** The class, object or extension that `this` means here: the nearest one that has a function between it and the use. */
export function selfScope(from: ScopeSpan): ScopeSpan | undefined {
  const method = nearest(
    from,
    (span) =>
      span.kind === "function" &&
      span.captures[0]?.setting("self") !== "inherited" &&
      (hasMembers(span.parent) || hasOwner(span)),
  );
  if (method) return hasOwner(method) ? method : method.parent;
  return nearest(from, ({ kind }) => kind === "class" || kind === "extension");
}

export function hasMembers(span: ScopeSpan | undefined): boolean {
  return span?.kind === "class" || span?.kind === "object" || span?.kind === "extension";
}

export function hasOwner(span: ScopeSpan | undefined): boolean {
  return span !== undefined && partOf(span.captures, "owner") !== undefined;
}
