// The way into this layer: from a reference to the definitions that it means.

import { bestFirst, unique } from "../collections.ts";
import type { Reference } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { entityKey, isType, parametersOf } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Evaluator, isFunction } from "./evaluator.ts";
import { Extensions } from "./extensions.ts";
import { Guesser, guessableMembers } from "./guesser.ts";
import { Hierarchy } from "./hierarchy.ts";
import { chooseOverloads } from "./overloads.ts";
import type { Value } from "./values.ts";

export interface Target {
  symbol: CodeSymbol;
  /** 1 when the source states it; less for a guess from the name. */
  confidence: number;
}

const MAX_GUESSED_FILES = 3;
/** A search for one symbol's users may report a weaker guess than one that is offered as a dependency. */
const LEAST_CONFIDENCE = { open: 0.25, sought: 0.12 };
const MAX_FORWARDS = 3;

/** Says which definitions a reference means. */
export class Resolver {
  readonly evaluator: Evaluator;
  readonly extensions: Extensions;
  readonly guesser: Guesser;
  readonly hierarchy: Hierarchy;

  constructor(private readonly workspace: Workspace) {
    this.evaluator = new Evaluator(workspace);
    this.extensions = new Extensions(workspace, this.evaluator);
    this.hierarchy = new Hierarchy(workspace, this.evaluator);
    this.guesser = new Guesser(workspace);
  }

  /** With `guessIn`, only those files are considered for a guess, so nothing else is parsed for one. */
  resolve(file: SourceFile, reference: Reference, guessIn?: ReadonlySet<string>): Target[] {
    const stated = this.narrowed(this.stated(file, reference), file, reference);
    if (stated.length === 0) return reference.quoted ? [] : this.unstated(file, reference, guessIn);
    return this.withCalled(stated, file, reference).map((symbol) => ({ symbol, confidence: 1 }));
  }

  /** What `resolve` gives with full confidence, at no cost for guesses. An extension counts only from the files `among`. */
  certain(file: SourceFile, reference: Reference, among: ReadonlySet<string>): CodeSymbol[] {
    const stated = this.narrowed(this.stated(file, reference), file, reference);
    if (stated.length > 0 || reference.quoted) return this.withCalled(stated, file, reference);
    const { symbols, confidence } = this.extensions.find(file, reference, "head", among);
    return confidence === 1 ? this.narrowed(symbols, file, reference) : [];
  }

  private withCalled(stated: CodeSymbol[], file: SourceFile, reference: Reference): CodeSymbol[] {
    const called = reference.usage === "call" ? this.narrowed(this.calledThrough(stated), file, reference) : [];
    return unique([...stated, ...called]);
  }

  private stated(file: SourceFile, reference: Reference): CodeSymbol[] {
    const { name, receiver, usage } = reference;
    const { lookup } = this.evaluator;
    if (!receiver) return lookup.follow(lookup.lexical(file, reference, usage === "call"));
    const owners = this.evaluator.valuesOf(receiver, file);
    const holders = usage === "keyword" ? owners.flatMap((callee) => this.keywordHolders(callee, name)) : owners;
    const members = holders.flatMap((owner) => lookup.membersSeenFrom(file, owner, name, usage === "write"));
    return lookup.follow(
      usage === "keyword"
        ? members.filter(({ kind, standalone, file: home }) => standalone || (kind === "field" && home === file))
        : members,
    );
  }

  /** An extension of a library's type, or else a guess. */
  private unstated(file: SourceFile, reference: Reference, guessIn?: ReadonlySet<string>): Target[] {
    const { symbols, confidence } = this.extensions.find(file, reference, "head", guessIn);
    if (symbols.length === 0) return this.guessed(file, reference, guessIn);
    return this.narrowed(symbols, file, reference).map((symbol) => ({ symbol, confidence }));
  }

  /** Keeps what the use can mean: a method or the field of the same name, and the overloads that fit. */
  private narrowed(symbols: CodeSymbol[], file: SourceFile, { usage, call }: Reference): CodeSymbol[] {
    const functions = symbols.filter(({ kind }) => kind === "function");
    const others = symbols.filter(({ kind }) => kind !== "function");
    const isMixed = functions.length > 0 && others.some(({ kind, standalone }) => kind === "field" && standalone);
    if (isMixed && usage !== "call") return others;
    if (!call || call.isOpen || !functions[0]?.file.language?.overloads) return isMixed ? functions : symbols;
    const { lookup } = this.evaluator;
    const chosen = (candidates: CodeSymbol[]) => chooseOverloads(candidates, call, file, this.evaluator);
    const above = ({ file: home, scope, name, reach }: CodeSymbol) =>
      reach === "member" && scope !== 0
        ? lookup.follow(lookup.inherited({ is: "scope", file: home, scope }, name))
        : [];
    // A supertype may hold the overload. If none fits, the call is broken, and still belongs to these.
    let [level, fitting] = [functions, chosen(functions)];
    for (let depth = 0; fitting.length === 0 && level[0] && depth < MAX_FORWARDS; depth++) {
      level = above(level[0]);
      fitting = chosen(level);
    }
    return fitting.length > 0 ? fitting : functions;
  }

  /** A named argument sets a field of the class called, or of a component's props. */
  private keywordHolders(callee: Value, name: string): Value[] {
    if (callee.is !== "scope") return [callee];
    const { file, scope } = callee;
    const constructors = isFunction(callee)
      ? []
      : this.evaluator.lookup.members(callee, file.language?.constructorName ?? "");
    const parameters = isFunction(callee) ? file.symbolsIn(scope) : constructors.flatMap(parametersOf);
    if (parameters.some((parameter) => parameter.kind === "parameter" && parameter.name === name)) return [];
    return isFunction(callee) ? this.evaluator.parameterOf(callee, 0) : [callee];
  }

  /** Calling a class runs its constructor; calling `f` after `const { f } = api` runs `api.f`. */
  private calledThrough(symbols: CodeSymbol[], forwards = 0): CodeSymbol[] {
    const { lookup } = this.evaluator;
    return symbols.flatMap((symbol) => {
      const { file, body, value } = symbol;
      if (isType(symbol) && body !== undefined) {
        return lookup.follow(lookup.members({ is: "scope", file, scope: body }, file.language?.constructorName ?? ""));
      }
      if (symbol.kind === "parameter" || forwards === MAX_FORWARDS) return [];
      const next = lookup.follow(lookup.named(value, file)).filter((other) => !isType(other));
      return [...next, ...this.calledThrough(next, forwards + 1)];
    });
  }

  private guessed(file: SourceFile, reference: Reference, guessIn?: ReadonlySet<string>): Target[] {
    const trust = guessIn?.size === 0 ? 0 : this.trustInName(file, reference);
    if (trust === 0) return [];
    const least = guessIn ? LEAST_CONFIDENCE.sought : LEAST_CONFIDENCE.open;
    const likely = [...this.guesser.chances(file, reference)]
      .filter(([path, chance]) => chance * trust >= least && (guessIn?.has(path) ?? true))
      .slice(0, MAX_GUESSED_FILES);
    const targets = likely.flatMap(([path, chance]) => {
      const holder = this.workspace.open(path);
      const members = holder ? this.narrowed(guessableMembers(holder, reference.name), file, reference) : [];
      const rivals = unique(members.map(entityKey)).length;
      return members
        .filter((member) => this.guesser.isPlausible(file, reference, member))
        .map((symbol) => ({ symbol, confidence: (chance * trust) / Math.sqrt(rivals) }));
    });
    return bestFirst(targets, ({ confidence }) => confidence).filter(({ confidence }) => confidence >= least);
  }

  /** How far a matching name counts, given what is known of the receiver. */
  private trustInName(file: SourceFile, { name, receiver, usage }: Reference): number {
    if (!receiver || usage === "keyword" || usage === "import") return 0;
    const owners = this.evaluator.valuesOf(receiver, file);
    if (owners.length === 0) return 0.8;
    const trusts = owners.map((owner) => {
      if (owner.is !== "scope") return owner.is === "opaque" ? 0.2 : 0;
      if (receiver.is === "super") return 0;
      if (file.language?.library.passingMethods?.has(name)) return 0;
      // A known type without this member may be narrowed to a subtype, unless a foreign base explains the member.
      return this.evaluator.basesOf(owner).some(({ is }) => is === "foreign") ? 0.3 : 0.45;
    });
    return Math.max(...trusts);
  }
}
