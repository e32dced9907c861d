// Finds where a definition begins and ends, with what is wrapped round it and the comments and decorators above it.

import { type Captures, firstLine, lastLine, type Node } from "./captures.ts";

export interface Extent {
  start: number;
  end: number;
  doc?: number;
}

export class Extents {
  private readonly wrappers = new Map<number, Node>();
  /** Comments and decorators that stand on their own lines, by their last line. */
  private readonly preludes = new Map<number, { node: Node; isComment: boolean }>();

  constructor(private readonly captures: Captures) {
    for (const wrapper of captures.marks("wrapper")) {
      const inner = wrapper.part("of");
      if (inner) this.wrappers.set(inner.id, wrapper.node);
    }
    for (const { node, kind } of [...captures.marks("comment"), ...captures.marks("decorator")]) {
      if (captures.startsItsLine(node)) this.preludes.set(lastLine(node), { node, isComment: kind === "comment" });
    }
  }

  of(node: Node, docstring: Node | undefined): Extent {
    let outer = node;
    for (let wrapper = this.wrappers.get(outer.id); wrapper; wrapper = this.wrappers.get(outer.id)) outer = wrapper;
    const extent: Extent = { start: firstLine(outer), end: lastLine(outer), doc: undefined };
    if (this.captures.startsItsLine(outer)) {
      for (let above = this.preludes.get(extent.start - 1); above; above = this.preludes.get(extent.start - 1)) {
        extent.start = firstLine(above.node);
        if (above.isComment) extent.doc = this.firstWords(above.node) ?? extent.doc;
      }
    }
    if (docstring) extent.doc = this.firstWords(docstring);
    return extent;
  }

  private firstWords(node: Node): number | undefined {
    const lines = this.captures.text(node).split("\n", 5);
    const offset = lines.findIndex((line) => /\p{L}{2}/u.test(line) && !DIRECTIVE.test(line));
    return offset < 0 ? undefined : firstLine(node) + offset;
  }
}

// Comments for tools, and tags that precede the summary, document nothing.
const DIRECTIVE = /^\W*(@\w|eslint-|biome-ignore|prettier-ignore|noqa|pylint:|type: ignore|pragma)/;
