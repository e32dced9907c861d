import type { Captures, Node } from "./captures.ts";
import type { Call } from "./facts.ts";
import type { Terms } from "./terms.ts";

/** Reads argument lists. */
export class CallReader {
  private readonly spreads: Set<number>;

  constructor(
    captures: Captures,
    private readonly terms: Terms,
  ) {
    this.spreads = captures.markedIds("spread");
  }

  read(list: Node): Call {
    const call: Call = { positional: [], keywords: [] };
    if (this.spreads.has(list.id)) return { ...call, isOpen: true };
    for (const argument of list.namedChildren) {
      const shape = this.terms.shapes.get(argument.id)?.[0];
      if (argument.isExtra) continue;
      if (shape?.kind === "keyword") call.keywords.push(this.terms.memberName(shape));
      else call.positional.push(this.terms.of(argument));
      if (this.spreads.has(argument.id)) call.isOpen = true;
    }
    return call;
  }
}
