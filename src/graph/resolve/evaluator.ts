import type { Term } from "../../syntax/facts.ts";
import type { Project } from "../project.ts";
import type { SourceFile } from "../source-file.ts";
import type { CodeSymbol } from "../symbols.ts";
import { CALL_SIGNATURE, Lookup } from "./lookup.ts";
import { Memo } from "./memo.ts";
import { distinctValues, FOREIGN, OPAQUE, type ScopeValue, type Value } from "./values.ts";

type TermOf<Kind> = Extract<Term, { is: Kind }>;

/** Works out what terms stand for, from what the source states: declared types, constructors and returned values. */
export class Evaluator {
  readonly lookup: Lookup;
  private readonly memo = new Memo<Term, Value>();

  constructor(private readonly project: Project) {
    this.lookup = new Lookup(project, this);
  }

  valuesOf(term: Term | undefined, file: SourceFile): Value[] {
    return term ? this.memo.get(term, () => distinctValues(this.evaluate(term, file))) : [];
  }

  valuesOfSymbols(symbols: CodeSymbol[]): Value[] {
    return symbols.flatMap(({ value, file }) => this.valuesOf(value, file));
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
      const parameters = file.symbolsIn(scope).filter(({ kind }) => kind === "parameter");
      return this.valuesOfSymbols(parameters.slice(position, position + 1));
    }
    const entries = [CALL_SIGNATURE, file.language?.constructorName ?? ""];
    const functions = this.valuesOfSymbols(entries.flatMap((name) => this.lookup.members(callee, name)));
    return functions.flatMap((value) => (isFunction(value) ? this.parameterOf(value, position) : []));
  }

  private evaluate(term: Term, file: SourceFile): Value[] {
    switch (term.is) {
      case "name":
        return this.named(term, file);
      case "member":
        return this.valuesOf(term.of, file).flatMap((owner) => this.memberOf(owner, term.name, file));
      case "call":
        return this.valuesOf(term.of, file).flatMap((callee) => this.resultOf(callee));
      case "index":
        return this.indexed(term, file);
      case "list":
        return [{ is: "list", items: this.valuesOf(term.of, file) }];
      case "either":
        return term.of.flatMap((option) => this.valuesOf(option, file));
      case "parameter":
        return this.valuesOf(term.of, file).flatMap((callee) => this.parameterOf(callee, term.position));
      case "scope":
        return [{ is: "scope", file, scope: term.scope }];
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

  private named(term: TermOf<"name">, file: SourceFile): Value[] {
    const symbols = this.lookup.lexical(file, term.scope, term.name);
    const values = symbols.length > 0 ? this.valuesOfSymbols(symbols) : FOREIGN;
    // `Any` is foreign, but says nothing of what it annotates.
    return isWrapper(term, file) ? values.filter(({ is }) => is !== "foreign") : values;
  }

  private imported(specifier: string, { language, path: importer }: SourceFile): Value[] {
    const path = language && this.project.findModule(language, (modules) => modules.resolve(specifier, importer));
    return language && path !== undefined ? [{ is: "module", path, language }] : FOREIGN;
  }

  private memberOf(owner: Value, name: string, file: SourceFile): Value[] {
    if (owner.is === "foreign" || owner.is === "opaque") return [owner];
    if (owner.is === "list") {
      const library = file.language?.library;
      const gives = library?.itemMethods.has(name) ? owner.items : library?.viewMethods.has(name) ? [owner] : OPAQUE;
      return [{ is: "builtin", gives, takes: [{ is: "builtin", gives: [], takes: owner.items }] }];
    }
    const values = this.valuesOfSymbols(this.lookup.members(owner, name));
    if (values.length > 0 || owner.is !== "module") return values;
    const path = this.project.findModule(owner.language, (modules) => modules.submodule?.(owner.path, name));
    if (path !== undefined) return [{ ...owner, path }];
    // A default import of a module with no default export is the module.
    return name === "default" ? [owner] : [];
  }

  private resultOf(callee: Value): Value[] {
    if (callee.is === "builtin") return callee.gives;
    if (callee.is === "foreign" || callee.is === "opaque") return OPAQUE;
    if (callee.is === "scope" && isFunction(callee)) {
      return this.valuesOf(callee.file.resultOf(callee.scope), callee.file);
    }
    const signatures = this.lookup.members(callee, callee.is === "module" ? "default" : CALL_SIGNATURE);
    const callable = this.valuesOfSymbols(signatures).filter((value) => value.is === "scope");
    if (callable.length === 0) return [callee];
    return callable.flatMap((value) => (isFunction(value) ? this.resultOf(value) : [value]));
  }

  private indexed(term: TermOf<"index">, file: SourceFile): Value[] {
    const argumentValues = (terms: Term[]) => terms.flatMap((argument) => this.valuesOf(argument, file));
    if (isWrapper(term.of, file)) return argumentValues(term.arguments);
    return this.valuesOf(term.of, file).flatMap((value): Value[] => {
      if (value.is === "list") return value.items;
      if (value.is === "foreign" && term.arguments.length > 0) {
        return [{ is: "list", items: argumentValues(term.arguments.slice(-1)) }];
      }
      // With arguments it is a generic type of ours; without, an item of a collection of ours, which is unknown.
      return value.is === "scope" && term.arguments.length === 0 ? [] : [value];
    });
  }
}

export function isFunction(value: Value): boolean {
  return value.is === "scope" && value.file.scope(value.scope).kind === "function";
}

function isWrapper(term: Term, file: SourceFile): boolean {
  return (term.is === "name" || term.is === "member") && (file.language?.library.wrappers.has(term.name) ?? false);
}
