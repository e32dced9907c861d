// Parses a long file without its function bodies, which are most of its text and seldom wanted, and each body when it
// is asked for. Blanking keeps every line and column, so the facts of separate parses agree.

import type { Body } from "./bodies.ts";
import type { Definition, Facts } from "./facts.ts";
import type { Grammar } from "./grammar.ts";

/** Undefined when the run has parsed as many bytes as it may, or the parser gives up. */
export type Parse = (text: string) => Facts | undefined;

// In a shorter file, parsing the bodies later would cost more than leaving them out saves.
const LEAST_OUTLINED_LINES = 120;

export class Outline {
  /** Some parse has met an error. It may be the outline's own fault, or lie outside the lines that were wanted. */
  hasStumbled: boolean;
  private readonly hidden: (Body | undefined)[] = [];

  private constructor(
    readonly facts: Facts,
    private readonly lines: readonly string[],
    private readonly blanked: readonly string[],
    bodies: Body[],
    private readonly parse: Parse,
  ) {
    this.hasStumbled = facts.errors.length > 0;
    if (bodies.length > 0) this.hidden = new Array(lines.length + 2);
    for (const body of bodies) this.hidden.fill(body, body.first, body.last + 1);
  }

  static read(lines: readonly string[], grammar: Grammar, parse: Parse): Outline | undefined {
    const bodies = lines.length < LEAST_OUTLINED_LINES ? [] : (grammar.bodies?.(lines) ?? []);
    const blanked = [...lines];
    for (const { first, last, standIns } of bodies) {
      blanked.fill("", first - 1, last);
      for (const [line, text] of standIns) blanked[line - 1] = text;
    }
    const facts = parse(`${blanked.join("\n")}\n`);
    if (!facts) return undefined;
    // Errors far from any body are the file's own, and parsing more would not cure them.
    const isSuspect = (line: number) => bodies.some(({ first, last }) => line >= first - 1 && line <= last + 1);
    const whole = facts.errors.some(isSuspect) ? parse(`${lines.join("\n")}\n`) : undefined;
    return whole ? new Outline(whole, lines, lines, [], parse) : new Outline(facts, lines, blanked, bodies, parse);
  }

  hiddenAt(line: number): Body | undefined {
    return this.hidden[line];
  }

  /** The facts that lie in the hidden bodies among these lines. Each body is given once. */
  reveal(lines: Iterable<number>): Facts | undefined {
    const bodies = new Set<Body>();
    for (const line of lines) if (this.hidden[line]) bodies.add(this.hidden[line]);
    if (bodies.size === 0) return undefined;
    const isWanted = new Array<boolean>(this.lines.length + 2).fill(false);
    for (const { first, last } of bodies) {
      this.hidden.fill(undefined, first, last + 1);
      isWanted.fill(true, first, last + 1);
    }
    const facts = this.parse(this.textRound([...bodies], isWanted));
    if (!facts) return undefined;
    this.hasStumbled ||= facts.errors.length > 0;
    const isInside = ({ line }: { line: number }) => isWanted[line];
    return {
      ...facts,
      // The function's own scope comes again, now with what it returns.
      scopes: facts.scopes.filter(({ end }) => isWanted[end] || isWanted[end - 1]),
      definitions: facts.definitions.filter(isInside),
      references: facts.references.filter(isInside),
      comments: facts.comments.filter(isInside),
      errors: facts.errors.filter((line) => isWanted[line]),
    };
  }

  /** The bodies, inside just enough of the outline to be valid code in the same scopes. */
  private textRound(bodies: Body[], isWanted: boolean[]): string {
    const holds = ({ start, end }: Definition, body: Body) => start < body.first && end >= body.last;
    const blocks = this.facts.definitions.filter(({ standalone, start, end }) => standalone && end > start);
    const outermost = bodies.map((body) => blocks.find((block) => block.scope === 0 && holds(block, body)));
    const text = outermost.includes(undefined) ? [...this.blanked] : this.blanked.map(() => "");
    for (const { start, end } of outermost.filter((block) => block !== undefined)) {
      for (let at = start - 1; at < end; at++) text[at] = this.blanked[at] ?? "";
    }
    for (const block of blocks) {
      const isAside = block.body !== undefined && block.kind !== "variable" && block.kind !== "field";
      if (isAside && !bodies.some((body) => holds(block, body))) text.fill("", block.start - 1, block.end);
    }
    const shown = text.map((line, at) => (isWanted[at + 1] ? this.lines[at] : line));
    return `${shown.join("\n").trimEnd()}\n`;
  }
}
