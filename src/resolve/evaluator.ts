// Works out what an expression or a type stands for.

import { headName, type Term } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { AnswerCache } from "./answer-cache.ts";
import { givesOwner } from "./generated.ts";
import { CALL_SIGNATURE, Lookup } from "./lookup.ts";
import { distinctValues, FOREIGN, type ModuleValue, OPAQUE, type ScopeValue, type Value } from "./values.ts";

type TermOf<Kind> = Extract<Term, { is: Kind }>;

/** Works out what terms stand for, from what the source states: declared types, constructors and returned values. */
export class Evaluator {
  readonly lookup: Lookup;
  private readonly cache = new AnswerCache<Term, Value>();

  constructor(private readonly workspace: Workspace) {
    this.lookup = new Lookup(workspace, this);
  }

  valuesOf(term: Term | undefined, file: SourceFile): Value[] {
    return term ? this.cache.get(term, () => distinctValues(this.evaluate(term, file))) : [];
  }

  valuesOfSymbols(symbols: CodeSymbol[]): Value[] {
    return symbols.flatMap((symbol) => {
      const values = this.valuesOf(symbol.value, symbol.file);
      return values.length === 0 && symbol.kind === "parameter" ? this.suppliedTo(symbol) : values;
    });
  }

  /** What a class extends, or what an object was written for. */
  basesOf({ file, scope }: ScopeValue): Value[] {
    return file.scope(scope).bases.flatMap((base) => this.valuesOf(base, file));
  }

  /** What a callee declares for one of its parameters. */
  parameterOf(callee: Value, position: number): Value[] {
    if (callee.is === "builtin") return callee.takes;
    if (callee.is !== "scope") return [];
    const { file, scope } = callee;
    if (file.scope(scope).kind === "function") {
      const parameters = file.symbolsIn(scope).filter(({ kind, isReceiver }) => kind === "parameter" && !isReceiver);
      return this.valuesOfSymbols(parameters.slice(position, position + 1));
    }
    const entries = [CALL_SIGNATURE, file.language?.constructorName ?? ""];
    const members = entries.flatMap((name) => this.lookup.members(callee, name));
    // A lambda written for an interface is its one abstract method.
    const functions = this.valuesOfSymbols(
      members.length > 0 ? members : file.symbolsIn(scope).filter(({ abstract }) => abstract),
    );
    return functions.flatMap((value) => (isFunction(value) ? this.parameterOf(value, position) : []));
  }

  private evaluate(term: Term, file: SourceFile): Value[] {
    switch (term.is) {
      case "name":
        return this.named(term, file);
      case "member":
        return this.valuesOf(term.of, file).flatMap((owner) =>
          givesOwner(owner, term, false) ? [owner] : this.memberOf(owner, term.name, file),
        );
      case "call":
        return this.calleesOf(term.of, file).flatMap((callee) => this.resultOf(callee));
      case "index":
        return this.indexed(term, file);
      case "list":
        return [{ is: "list", items: this.valuesOf(term.of, file) }];
      case "either":
        return term.of.flatMap((option) => this.valuesOf(option, file));
      case "parameter":
        return this.valuesOf(term.of, file).flatMap((callee) => this.parameterOf(callee, term.position));
      case "scope":
        return this.scopeValues({ is: "scope", file, scope: term.scope });
      case "super":
        return this.basesOf({ is: "scope", file, scope: term.scope });
      case "module":
        return this.imported(term.specifier, file);
      case "literal":
        return FOREIGN;
      case "unknown":
        return [];
    }
  }

  /** Within an extension, `self` is the type extended, if that is one of ours. */
  private scopeValues(value: ScopeValue): Value[] {
    const { kind, owner } = value.file.scope(value.scope);
    const types = kind === "extension" ? this.valuesOf(owner, value.file).filter(({ is }) => is === "scope") : [];
    return types.length > 0 ? types : [value];
  }

  /** The fixtures that a parameter asks for by its name. */
  fixturesOf({ file, name, scope }: CodeSymbol): CodeSymbol[] {
    const asker = file.language?.fixtures && file.opener(scope);
    return asker ? this.lookup.fixtures.find(file, name, asker) : [];
  }

  private suppliedTo(parameter: CodeSymbol): Value[] {
    return this.valuesOfSymbols(this.fixturesOf(parameter)).flatMap((fixture) => this.resultOf(fixture));
  }

  /** A field and a method may share a name. */
  private calleesOf(term: Term, file: SourceFile): Value[] {
    const chained =
      term.is === "member" ? this.valuesOf(term.of, file).filter((one) => givesOwner(one, term, true)) : [];
    if (chained.length > 0) return chained;
    const hidesMethod = term.is === "name" && file.language?.bareMembers === "methods";
    const values = hidesMethod ? this.named(term, file, true) : this.valuesOf(term, file);
    return values.some(isFunction) ? values.filter(isFunction) : values;
  }

  private named(term: TermOf<"name">, file: SourceFile, isCalled = false): Value[] {
    const symbols = this.lookup.lexical(file, term, isCalled);
    const declared = this.valuesOfSymbols(symbols);
    // `use a::{self}` names a after itself, so an import that leads nowhere does not hide a module.
    const isOpen = declared.length === 0 && symbols.every(({ kind }) => kind === "alias");
    const modules = isOpen
      ? this.modulesInSight(file, term.name).flatMap((outer) => this.submodule(outer, term.name))
      : [];
    if (modules.length > 0) return modules.slice(0, 1);
    const values = symbols.length > 0 ? declared : FOREIGN;
    // `Any` is foreign, but says nothing of what it annotates.
    return isWrapper(term, file) ? values.filter(({ is }) => is !== "foreign") : values;
  }

  /** A file's class is read as a module, and a wildcard import of its package brings it in. */
  private modulesInSight(file: SourceFile, name: string): ModuleValue[] {
    const wildcards = file.language?.seesFilesAsClasses && /^[A-Z]/.test(name) ? file.wildcards : [];
    const imported = wildcards.flatMap((term) => this.valuesOf(term, file)).filter((value) => value.is === "module");
    return [...this.lookup.ofModules.ambient(file), ...imported];
  }

  private imported(specifier: string, { language, path: importer }: SourceFile): Value[] {
    const path = language && this.workspace.modules.find(language, (modules) => modules.resolve(specifier, importer));
    return language && path !== undefined ? [{ is: "module", path, language }] : FOREIGN;
  }

  private memberOf(owner: Value, name: string, file: SourceFile): Value[] {
    if (owner.is === "foreign" || owner.is === "opaque") return [owner];
    if (owner.is === "list") {
      const library = file.language?.library;
      const gives = library?.itemMethods?.has(name) ? owner.items : library?.viewMethods?.has(name) ? [owner] : OPAQUE;
      return [builtin(gives, owner.items)];
    }
    const members = this.lookup.membersSeenFrom(file, owner, name);
    const values = members.flatMap((member) =>
      this.valuesOfSymbols([member]).flatMap((value) =>
        member.name !== name && file.language?.seesGettersAsProperties && isFunction(value)
          ? this.resultOf(value)
          : value,
      ),
    );
    if (values.length > 0) return values;
    if (owner.is !== "module") {
      // A wrapper is transparent here, so a method that the type lacks may be the wrapper's.
      const passing = members.length === 0 ? file.language?.library.passingMethods : undefined;
      return passing ? [builtin(passing.has(name) ? [owner] : [], [owner])] : [];
    }
    // A default import of a module with no default export is the module.
    return name === "default" ? [owner] : this.submodule(owner, name);
  }

  private submodule(parent: ModuleValue, name: string): Value[] {
    const path = this.workspace.modules.find(parent.language, (modules) => modules.submodule?.(parent.path, name));
    return path === undefined ? [] : [{ ...parent, path }];
  }

  private resultOf(callee: Value): Value[] {
    if (callee.is === "builtin") return callee.gives;
    if (callee.is === "foreign" || callee.is === "opaque") return OPAQUE;
    if (callee.is === "scope" && isFunction(callee)) {
      return this.valuesOf(callee.file.resultOf(callee.scope), callee.file);
    }
    const signatures = this.lookup.members(callee, callee.is === "module" ? "default" : CALL_SIGNATURE);
    const callable = this.valuesOfSymbols(signatures).filter((value) => value.is === "scope");
    const underlying = callee.is === "scope" ? this.basesOf(callee).filter(isFunction) : [];
    if (callable.length === 0) return [callee, ...underlying.flatMap((value) => this.resultOf(value))];
    return callable.flatMap((value) => (isFunction(value) ? this.resultOf(value) : [value]));
  }

  private indexed(term: TermOf<"index">, file: SourceFile): Value[] {
    const argumentValues = (terms: Term[]) => terms.flatMap((argument) => this.valuesOf(argument, file));
    if (isWrapper(term.of, file)) {
      const all = term.arguments.map((argument) => this.valuesOf(argument, file));
      // Only a union stands for more than its first type.
      return headName(term.of) === file.language?.library.union ? all.flat() : (all[0] ?? []);
    }
    return this.valuesOf(term.of, file).flatMap((value): Value[] => {
      if (value.is === "list") return value.items;
      if (value.is === "foreign" && term.arguments.length > 0) {
        return [{ is: "list", items: argumentValues(term.arguments.slice(-1)) }];
      }
      // With arguments it is a generic type of ours; without, an item of a collection of ours.
      if (value.is !== "scope" || term.arguments.length > 0 || term.isGeneric) return [value];
      return this.basesOf(value).flatMap((base) => (base.is === "list" ? base.items : []));
    });
  }
}

export function isFunction(value: Value): boolean {
  return value.is === "scope" && value.file.scope(value.scope).kind === "function";
}

function isWrapper(term: Term, file: SourceFile): boolean {
  return (term.is === "name" || term.is === "member") && (file.language?.library.wrappers?.has(term.name) ?? false);
}

function builtin(gives: Value[], callbackTakes: Value[]): Value {
  return { is: "builtin", gives, takes: [{ is: "builtin", gives: [], takes: callbackTakes }] };
}
