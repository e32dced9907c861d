// Looks a name up from where it is written, scope by scope.

import { bestFirst, unique } from "../collections.ts";
import type { Reference, Term } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { AnswerCache } from "./answer-cache.ts";
import { Exports, isPrototype } from "./exports.ts";
import { Fixtures } from "./fixtures.ts";
import { Generated } from "./generated.ts";
import { Members } from "./members.ts";
import type { ScopeValue, TermEvaluator, Value } from "./values.ts";

const MAX_ASSIGNMENTS = 20;

/** The member that makes a type callable. */
export const CALL_SIGNATURE = "()";

/** A bare name where it is written. */
export type Name = Pick<Extract<Term, { is: "name" }>, "name" | "scope" | "at"> &
  Partial<Pick<Reference, "quoted" | "line">>;

/** Finds the definitions that a name reaches. What head lacks is sought in base, so removed code keeps its users. */
export class Lookup {
  readonly ofScopes: Members;
  readonly ofModules: Exports;
  readonly fixtures: Fixtures;
  private readonly generated: Generated;
  private readonly memberCache = new AnswerCache<string, CodeSymbol>();
  private readonly aliasCache = new AnswerCache<CodeSymbol, CodeSymbol>();

  constructor(
    private readonly workspace: Workspace,
    private readonly evaluator: TermEvaluator,
  ) {
    this.ofScopes = new Members(workspace, evaluator, this);
    this.ofModules = new Exports(workspace, evaluator, this);
    this.fixtures = new Fixtures(workspace, evaluator, this);
    this.generated = new Generated(workspace, evaluator);
  }

  /** A bare name: each scope outwards, then the file's own package, then the modules imported whole. */
  lexical(file: SourceFile, written: Name, isCalled = false): CodeSymbol[] {
    const { name } = written;
    if (written.quoted === "fixture") return this.fixtures.find(file, name, file.symbolAt(written.line ?? 0));
    // Where methods are called bare, a variable does not hide the method of its name.
    const passesVariables = isCalled && file.language?.bareMembers === "methods";
    const lost: CodeSymbol[] = [];
    let passed: CodeSymbol[] = [];
    for (let scope = written.scope; scope >= 0; scope = file.scope(scope).parent) {
      const own = nearestTo(written.line, visibleAt(file.declared(scope, name, "lexical"), written.at));
      if (passesVariables && passed.length === 0 && own.length > 0 && own.every(isLocal)) passed = own;
      else if (own.length > 0) return own.every(isPrototype) ? this.withPromised(own, file, name) : own;
      const members = this.bareMembers(file, scope, written);
      // A member that head has lost may now come from further out.
      if (members.some((member) => member.file.side === "head" || file.side === "base")) return members;
      lost.push(...members);
    }
    const outer = passed.length > 0 ? passed : this.ofModules.seenBare(file, name);
    return outer.length > 0 ? outer : lost;
  }

  members(owner: Value, name: string): CodeSymbol[] {
    if (owner.is === "module")
      return this.memberCache.get(`${name} ${owner.path}`, () => this.ofModules.find(owner, name));
    if (owner.is !== "scope") return [];
    const key = `${name} ${owner.scope} ${owner.file.side} ${owner.file.path}`;
    return this.memberCache.get(key, () => this.ofScopes.find(owner, name));
  }

  /** With the members that are generated, or that the user's language sees under this name. */
  membersSeenFrom(user: SourceFile, owner: Value, name: string, isWrite = false): CodeSymbol[] {
    return this.generated.beside(this.members(owner, name), user, owner, name, isWrite);
  }

  /** The nearest members of this name in the scope's supertypes. */
  inherited(owner: ScopeValue, name: string): CodeSymbol[] {
    return unique(this.evaluator.basesOf(owner).flatMap((base) => this.members(base, name)));
  }

  /** The definitions that a name or member term names, aliases not yet followed. */
  named(term: Term | undefined, file: SourceFile, isCalled = false): CodeSymbol[] {
    if (term?.is === "name") return this.lexical(file, term, isCalled);
    if (term?.is === "either") return term.of.flatMap((option) => this.named(option, file, isCalled));
    if (term?.is !== "member") return [];
    return this.evaluator.valuesOf(term.of, file).flatMap((owner) => this.membersSeenFrom(file, owner, term.name));
  }

  /** Replaces each import or export by what it stands for, and base's definitions by head's where head has them. */
  follow(symbols: CodeSymbol[]): CodeSymbol[] {
    const followed = symbols.flatMap((symbol) => {
      if (symbol.kind === "alias") return this.aliasCache.get(symbol, () => this.follow(this.aliased(symbol)));
      return (symbol.file.side === "base" && this.workspace.counterpartOf(symbol)) || symbol;
    });
    return unique(followed);
  }

  /** A promise that only base keeps is broken, and so is left out. */
  private withPromised(promises: CodeSymbol[], file: SourceFile, name: string): CodeSymbol[] {
    const defined = this.ofModules.promised(file, name);
    return file.side === "head" && defined[0]?.file.side === "base" ? defined : [...promises, ...defined];
  }

  private aliased({ value, file }: CodeSymbol): CodeSymbol[] {
    if (value?.is !== "module") return this.named(value, file);
    // `const f = require("./f")` names whatever that module assigns to `module.exports`.
    return this.evaluator.valuesOf(value, file).flatMap((module) => this.members(module, "default"));
  }

  private bareMembers(file: SourceFile, scope: number, { name, scope: from }: Name): CodeSymbol[] {
    const { kind, owner } = file.scope(scope);
    const reach = file.language?.bareMembers;
    if (reach === "class body") return scope === from && kind === "class" ? file.declared(scope, name, "member") : [];
    if (reach !== "methods") return [];
    const types = owner && kind !== "class" ? this.evaluator.valuesOf(owner, file) : [];
    const own: Value[] = kind === "class" || kind === "extension" ? [{ is: "scope", file, scope }] : [];
    return unique([...own, ...types].flatMap((value) => this.membersSeenFrom(file, value, name)));
  }
}

/** Of locals that rebind one name in turn, the latest before the use. */
function visibleAt(symbols: CodeSymbol[], at: number | undefined): CodeSymbol[] {
  if (at === undefined || !symbols.some(({ visibleFrom }) => visibleFrom !== undefined)) return symbols;
  return symbols.filter(({ visibleFrom = 0 }) => visibleFrom <= at).slice(-1);
}

/** A variable may be assigned on every line of a long script. To link each use to them all would cost their square. */
function nearestTo(line: number | undefined, symbols: CodeSymbol[]): CodeSymbol[] {
  if (symbols.length <= MAX_ASSIGNMENTS || line === undefined || symbols.some(({ kind }) => kind === "function"))
    return symbols;
  return bestFirst(symbols, (symbol) => -Math.abs(symbol.line - line)).slice(0, MAX_ASSIGNMENTS);
}
