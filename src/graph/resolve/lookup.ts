import { unique } from "../../collections.ts";
import type { Term } from "../../syntax/facts.ts";
import type { Project } from "../project.ts";
import type { SourceFile } from "../source-file.ts";
import type { CodeSymbol } from "../symbols.ts";
import type { Evaluator } from "./evaluator.ts";
import { Memo } from "./memo.ts";
import type { ModuleValue, ScopeValue, Value } from "./values.ts";

/** The member that makes a type callable. */
export const CALL_SIGNATURE = "()";

/** Finds the definitions that a name reaches. What head lacks is sought in base, so removed code keeps its users. */
export class Lookup {
  private readonly memberMemo = new Memo<string, CodeSymbol>();
  private readonly aliasMemo = new Memo<CodeSymbol, CodeSymbol>();

  constructor(
    private readonly project: Project,
    private readonly evaluator: Evaluator,
  ) {}

  /** A bare name: each scope outwards, then the modules imported whole. */
  lexical(file: SourceFile, from: number, name: string): CodeSymbol[] {
    for (let scope = from; scope >= 0; scope = file.scope(scope).parent) {
      const seesMembers = scope === from && file.scope(scope).kind === "class" && file.language?.classBodySeesMembers;
      const found = [
        ...file.declared(scope, name, "lexical"),
        ...(seesMembers ? file.declared(scope, name, "member") : []),
      ];
      if (found.length > 0) return found;
    }
    // A later import replaces the names of an earlier one.
    const imported = this.throughWildcards(file, file.wildcards.toReversed(), name);
    return imported.length > 0 ? imported : this.removedFrom(file, name).filter(({ kind }) => kind !== "alias");
  }

  members(owner: Value, name: string): CodeSymbol[] {
    if (owner.is === "module") return this.memberMemo.get(`${name} ${owner.path}`, () => this.exported(owner, name));
    if (owner.is !== "scope") return [];
    const key = `${name} ${owner.scope} ${owner.file.side} ${owner.file.path}`;
    return this.memberMemo.get(key, () => this.scopeMembers(owner, name));
  }

  /** The nearest members of this name in the scope's supertypes. */
  inherited(owner: ScopeValue, name: string): CodeSymbol[] {
    return unique(this.evaluator.basesOf(owner).flatMap((base) => this.members(base, name)));
  }

  /** The definitions that a name or member term names, aliases not yet followed. */
  named(term: Term | undefined, file: SourceFile): CodeSymbol[] {
    if (term?.is === "name") return this.lexical(file, term.scope, term.name);
    if (term?.is === "either") return term.of.flatMap((option) => this.named(option, file));
    if (term?.is !== "member") return [];
    return this.evaluator.valuesOf(term.of, file).flatMap((owner) => this.members(owner, term.name));
  }

  /** Replaces each import or export by what it stands for, and base's definitions by head's where head has them. */
  follow(symbols: CodeSymbol[]): CodeSymbol[] {
    const followed = symbols.flatMap((symbol) => {
      if (symbol.kind === "alias") return this.aliasMemo.get(symbol, () => this.follow(this.aliased(symbol)));
      return (symbol.file.side === "base" && this.project.twin(symbol)) || symbol;
    });
    return unique(followed);
  }

  private aliased({ value, file }: CodeSymbol): CodeSymbol[] {
    if (value?.is !== "module") return this.named(value, file);
    // `const f = require("./f")` names whatever that module assigns to `module.exports`.
    return this.evaluator.valuesOf(value, file).flatMap((module) => this.members(module, "default"));
  }

  private scopeMembers(owner: ScopeValue, name: string): CodeSymbol[] {
    const { file, scope } = owner;
    const { kind } = file.scope(scope);
    if (kind === "function") return [];
    const own = file.declared(scope, name, kind === "namespace" ? "lexical" : "member");
    if (kind !== "class" ? own.length > 0 : own.some(({ standalone }) => standalone)) {
      return kind === "class" ? own.filter(({ standalone }) => standalone) : own;
    }
    // A field that is only assigned counts where that first happens, and where a supertype declares it.
    const assigned = file.membersNamed(name).filter((member) => member.scope === scope);
    const found = [...this.prevailing(owner, name), ...assigned.sort((a, b) => a.line - b.line).slice(0, 1)];
    if (found.length > 0 || file.side === "base") return found;
    const opener = file.opener(scope);
    const earlier = opener && this.project.twin(opener);
    return earlier?.body === undefined ? [] : earlier.file.declared(earlier.body, name, "member");
  }

  /** Of several supertypes the first with the member wins, unless another overrides that very member. */
  private prevailing({ file, scope }: ScopeValue, name: string): CodeSymbol[] {
    const answers = file
      .scope(scope)
      .bases.map((base) => unique(this.evaluator.valuesOf(base, file).flatMap((value) => this.members(value, name))))
      .filter((members) => members.length > 0);
    if (answers.length < 2) return answers.flat();
    const replaced = answers
      .flat()
      .filter(({ standalone }) => standalone)
      .flatMap((member) => this.inherited({ is: "scope", file: member.file, scope: member.scope }, name));
    return answers.find((members) => !members.every((member) => replaced.includes(member))) ?? answers.flat();
  }

  private exported(module: ModuleValue, name: string): CodeSymbol[] {
    const file = this.project.openEither(module.path);
    if (!file) return [];
    const steps = [
      () => file.declared(0, name, "export"),
      // An import is private in some languages, so a re-export of the same name goes first.
      () => file.declared(0, name, "lexical").filter(({ kind, unexported }) => kind !== "alias" && !unexported),
      () => this.throughWildcards(file, [...file.scope(0).bases, ...file.wildcards.toReversed()], name),
      // What has lost its `export` keeps the users that this breaks.
      () => file.declared(0, name, "lexical"),
      () => this.evaluator.valuesOfSymbols(file.declared(0, "default", "export")).flatMap((v) => this.members(v, name)),
      () => this.removedFrom(file, name),
    ];
    for (const step of steps) {
      const found = step();
      if (found.length > 0) return found;
    }
    return [];
  }

  private throughWildcards(file: SourceFile, modules: Term[], name: string): CodeSymbol[] {
    if (name === "default" && modules.some((term) => file.scope(0).bases.includes(term))) return [];
    let withheld: CodeSymbol[] = [];
    for (const module of modules.flatMap((term) => this.evaluator.valuesOf(term, file))) {
      const found = module.is === "module" && this.mayExport(module, name) ? this.members(module, name) : [];
      const carried = found.filter(({ unexported }) => !unexported);
      if (carried.length > 0) return carried;
      if (withheld.length === 0) withheld = found.filter((symbol) => this.wasExported(symbol));
    }
    return withheld;
  }

  private wasExported(symbol: CodeSymbol): boolean {
    const earlier = symbol.file.side === "head" ? this.project.twin(symbol) : undefined;
    return earlier !== undefined && (!earlier.unexported || earlier.file.declared(0, symbol.name, "export").length > 0);
  }

  /** Spares parsing every file behind a barrel. */
  private mayExport({ path, language }: ModuleValue, name: string): boolean {
    const { project } = this;
    if (project.mentions(name).has(path) || project.trees.before.files.has(path)) return true;
    return project.bytesOf(path).includes(language.wildcardText);
  }

  private removedFrom(file: SourceFile, name: string): CodeSymbol[] {
    const changed = file.side === "head" && this.project.trees.before.files.get(file.path)?.bytes.includes(name);
    const earlier = changed ? this.project.counterpart(file) : undefined;
    return earlier ? [...earlier.declared(0, name, "export"), ...earlier.declared(0, name, "lexical")] : [];
  }
}
