// One version of one file, with its facts arranged for look-up. Function bodies are parsed only when asked about.

import { ensure } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import type { Language } from "../languages/language.ts";
import { isComment } from "../languages/line-looks.ts";
import {
  type CommentPart,
  type Definition,
  type Facts,
  noFacts,
  type Reference,
  type Scope,
  type Term,
} from "../syntax/facts.ts";
import type { Outline } from "../syntax/outline.ts";
import type { LineRange } from "../text/lines.ts";
import { linesFrom } from "../text/lines.ts";
import { wholeWord } from "../text/words.ts";
import { assignOwners, cutByOwner, firstLineOf } from "./fragments.ts";
import type { Side } from "./trees.ts";

/** The patterns for declarations are slow on a longer line. */
const LONGEST_DECLARATION = 400;

export interface Place {
  file: SourceFile;
  line: number;
}

/** A definition in its file. There is one object for each, so symbols compare by identity. */
export interface CodeSymbol extends Definition {
  file: SourceFile;
  /** The standalone definition that it is written in. */
  parent?: CodeSymbol;
}

/** A node of the graph: a definition without those nested in it, or a block of other text. */
export interface Fragment {
  file: SourceFile;
  symbol?: CodeSymbol;
  ranges: LineRange[];
}

export function placeKey({ file, line }: Place): string {
  return `${line} ${file.path}`;
}

/** The symbol, then each definition round it. */
export function lineage(symbol: CodeSymbol | undefined): CodeSymbol[] {
  const chain: CodeSymbol[] = [];
  for (let next = symbol; next; next = next.parent) chain.push(next);
  return chain;
}

export class SourceFile {
  /** Those met so far. */
  readonly symbols: CodeSymbol[] = [];
  /** Specifiers of the modules that it imports. */
  readonly imports = new Set<string>();
  readonly wildcards: Term[];
  private readonly errorLines = new Set<number>();
  private readonly hasTestPath: boolean;
  private readonly owners: (CodeSymbol | undefined)[];
  private cut: Fragment[] = [];
  /** Unset until it is asked for, and again whenever a definition is found. */
  private fragmentsByLine?: Fragment[];
  private readonly scopes = new Map<number, Scope>();
  private readonly symbolsByName = new Map<string, CodeSymbol[]>();
  private readonly symbolsByScope = new Map<number, CodeSymbol[]>();
  private readonly referencesByName = new Map<string, Reference[]>();
  private readonly referencesByLine = new Map<number, Reference[]>();
  private readonly commentsByLine = new Map<number, CommentPart[]>();
  private readonly sought = new Set<string>();

  /** A file that was not parsed has neither language nor outline. */
  constructor(
    readonly path: string,
    readonly side: Side,
    readonly lines: readonly string[],
    readonly language?: Language,
    private readonly outline?: Outline,
  ) {
    const facts = outline?.facts ?? noFacts();
    this.hasTestPath = isTestPath(path);
    this.wildcards = facts.wildcards;
    this.owners = new Array(lines.length + 1).fill(undefined);
    this.absorb(facts);
  }

  /** The parser stumbled in a part that has been read, and so may have missed a definition. */
  get hasSyntaxErrors(): boolean {
    return this.errorLines.size > 0;
  }

  /** Whether a syntax error starts or ends in these lines, which must have been revealed. */
  hasErrorIn(first: number, last: number): boolean {
    return linesFrom(first, last).some((line) => this.errorLines.has(line));
  }

  /** A hint that it has a syntax error, which only a parse of the whole can confirm. */
  get hasStumbled(): boolean {
    return this.outline?.hasStumbled ?? false;
  }

  line(number: number): string {
    return this.lines[number - 1] ?? "";
  }

  /** The line with its comments blanked. Where no parser has read it, only a line that is all comment is known. */
  codeOn(number: number): string {
    const text = this.line(number);
    if (!this.outline || this.outline.hiddenAt(number)) return isComment(text) ? "" : text;
    return (this.commentsByLine.get(number) ?? []).reduce(
      (code, { from, to = code.length }) => code.slice(0, from).padEnd(to) + code.slice(to),
      text,
    );
  }

  scope(id: number): Scope {
    return (this.scopes.get(id) ?? this.scopes.get(0)) as Scope;
  }

  scopesWithBases(): Scope[] {
    return [...this.scopes.values()].filter(({ bases }) => bases.length > 0);
  }

  scopesWithOwner(): Scope[] {
    return [...this.scopes.values()].filter(({ owner }) => owner);
  }

  /** A function's declared result, or else what its body returns. */
  resultOf(id: number): Term | undefined {
    const { returns, start, end } = this.scope(id);
    if (returns?.is === "unknown" && end > start) this.reveal([end - 1, end]);
    return this.scope(id).returns;
  }

  isTestAt(line: number): boolean {
    return this.hasTestPath || lineage(this.symbolAt(line)).some(({ kind, isTest }) => kind === "test" || isTest);
  }

  symbolAt(line: number): CodeSymbol | undefined {
    return this.owners[line];
  }

  /** Undefined for a blank line between fragments. */
  fragmentAt(line: number): Fragment | undefined {
    this.fragmentsByLine ??= this.cutAgain();
    return this.fragmentsByLine[line];
  }

  get fragments(): Fragment[] {
    this.fragmentsByLine ??= this.cutAgain();
    return this.cut;
  }

  symbolsNamed(name: string): CodeSymbol[] {
    return this.symbolsByName.get(name) ?? [];
  }

  /** Members of any scope, those that a function declares or assigns included. */
  membersNamed(name: string): CodeSymbol[] {
    const pattern = () => this.language?.memberDeclaration(wholeWord(name));
    this.revealMatching(`member ${name}`, name, pattern, LONGEST_DECLARATION);
    return this.symbolsNamed(name).filter(({ reach }) => reach === "member");
  }

  declared(scope: number, name: string, reach: Definition["reach"]): CodeSymbol[] {
    // Either list may be long: a name that every function declares, or a scope with thousands of names.
    const [named, held] = [this.symbolsNamed(name), this.symbolsIn(scope)];
    return (named.length < held.length ? named : held).filter(
      (symbol) => symbol.name === name && symbol.scope === scope && symbol.reach === reach,
    );
  }

  symbolsIn(scope: number): CodeSymbol[] {
    return this.symbolsByScope.get(scope) ?? [];
  }

  /** The definition whose body is this scope. */
  opener(scope: number): CodeSymbol | undefined {
    return this.symbolsIn(this.scope(scope).parent).find(({ body }) => body === scope);
  }

  referencesTo(name: string): Reference[] {
    this.revealMatching(name, name, () => new RegExp(wholeWord(name)));
    return (this.referencesByName.get(name) ?? []).toSorted((a, b) => a.line - b.line);
  }

  /** Of a line that has been revealed, or lies in no function. */
  referencesOn(line: number): Reference[] {
    return this.referencesByLine.get(line) ?? [];
  }

  /** Its lines, with each definition that holds none of `wanted` left blank. A function is kept or blanked whole. */
  linesRound(wanted: number[]): string[] {
    const [lines, isWanted] = [[...this.lines], new Set(wanted)];
    for (const { standalone, start, end, parent } of this.symbols) {
      const isApart = standalone && end > start && lineage(parent).every(({ kind }) => kind !== "function");
      if (isApart && !linesFrom(start, end).some((line) => isWanted.has(line))) lines.fill("", start - 1, end);
    }
    return lines;
  }

  /** Parses the function bodies that hold these lines. */
  reveal(lines: Iterable<number>): void {
    const facts = this.outline?.reveal(lines);
    if (facts) this.absorb(facts);
  }

  /** The graph holds fragments by identity, so one keeps its object when a definition is later found inside it. */
  private cutAgain(): Fragment[] {
    const earlier = new Map(this.cut.map((fragment) => [firstLineOf(fragment), fragment]));
    this.cut = cutByOwner(this.lines, this.owners).map(({ symbol, ranges }) => {
      const same = earlier.get(firstLineOf({ ranges }));
      return same && same.symbol === symbol ? Object.assign(same, { ranges }) : { file: this, symbol, ranges };
    });
    const byLine = new Array<Fragment>(this.lines.length + 1);
    for (const fragment of this.cut)
      for (const [first, last] of fragment.ranges) byLine.fill(fragment, first, last + 1);
    return byLine;
  }

  private revealMatching(key: string, name: string, pattern: () => RegExp | undefined, longest = Infinity): void {
    if (this.sought.has(key)) return;
    this.sought.add(key);
    const holders = linesFrom(1, this.lines.length).filter(
      (line) => this.outline?.hiddenAt(line) && this.line(line).includes(name),
    );
    const expression = holders.length > 0 ? pattern() : undefined;
    this.reveal(holders.filter((line) => this.line(line).length < longest && expression?.test(this.line(line))));
  }

  private absorb({ scopes, definitions, references, imports, comments, errors }: Facts): void {
    for (const line of errors) this.errorLines.add(line);
    for (const specifier of imports) this.imports.add(specifier);
    for (const scope of scopes) {
      const known = this.scopes.get(scope.id);
      if (!known || known.returns?.is === "unknown") this.scopes.set(scope.id, scope);
    }
    // Facts may be kept for other runs, so each symbol is a copy.
    const symbols = definitions.map((definition): CodeSymbol => ({ file: this, parent: undefined, ...definition }));
    for (const symbol of symbols) {
      this.symbols.push(symbol);
      ensure(this.symbolsByName, symbol.name, () => []).push(symbol);
      ensure(this.symbolsByScope, symbol.scope, () => []).push(symbol);
    }
    for (const reference of references) {
      ensure(this.referencesByName, reference.name, () => []).push(reference);
      ensure(this.referencesByLine, reference.line, () => []).push(reference);
    }
    for (const comment of comments) ensure(this.commentsByLine, comment.line, () => []).push(comment);
    assignOwners(symbols, this.owners);
    if (symbols.some(({ standalone }) => standalone)) this.fragmentsByLine = undefined;
  }
}
