// Walks supertypes and subtypes.

import { unique } from "../collections.ts";
import { nearestPaths } from "../files/classify.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { isConstructor, ownerOf, parametersOf, parameterTypes } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { AnswerCache } from "./answer-cache.ts";
import type { Evaluator } from "./evaluator.ts";
import type { ScopeValue } from "./values.ts";

const MAX_INTERFACE_FILES = 12;
const MAX_IMPLEMENTING_FILES = 8;

/** Which members override or implement which. */
export class Hierarchy {
  private readonly cache = new AnswerCache<CodeSymbol, CodeSymbol>();

  constructor(
    private readonly workspace: Workspace,
    private readonly evaluator: Evaluator,
  ) {}

  /** Every member of a supertype that this one overrides or implements, nearest first. */
  overridden(symbol: CodeSymbol): CodeSymbol[] {
    return this.cache.get(symbol, () => {
      const direct = symbol.reach === "member" ? this.directlyAbove(symbol) : this.prototypesOf(symbol);
      return unique([...direct, ...direct.flatMap((above) => this.overridden(above))]).filter(
        (other) => other !== symbol,
      );
    });
  }

  /** The nearest members that override this one, and how many files might hold one. */
  implementations(symbol: CodeSymbol): { found: CodeSymbol[]; rivals: number } {
    const { workspace } = this;
    const { name, file, parent } = symbol;
    const paths = file.language ? workspace.filesDeclaring(name, file.language, "memberDeclaration") : [];
    const naming = file.language?.implicitInterfaces
      ? paths
      : paths.filter((path) => workspace.mentions(parent?.name ?? name).has(path));
    const members = nearestPaths(naming, file.path, MAX_IMPLEMENTING_FILES).flatMap(
      (path) => workspace.open(path)?.symbolsNamed(name) ?? [],
    );
    const found = members.filter(
      (member) => member.standalone && !member.abstract && this.overridden(member).includes(symbol),
    );
    return { found, rivals: Math.max(found.length, naming.length - 1) };
  }

  /** The types that a member belongs to. */
  typesOf(symbol: CodeSymbol): ScopeValue[] {
    const { file, scope } = symbol;
    const extended = this.evaluator.valuesOf(ownerOf(symbol), file).filter((value) => value.is === "scope");
    return scope === 0 || file.scope(scope).kind === "extension" ? extended : [{ is: "scope", file, scope }];
  }

  private prototypesOf(symbol: CodeSymbol): CodeSymbol[] {
    const { file, name, kind, scope, abstract, unexported } = symbol;
    if (!file.language?.prototypes || kind !== "function" || scope !== 0 || abstract || unexported) return [];
    const prototypes = [...this.workspace.modules.importedBy(file)]
      .filter((path) => this.workspace.mentions(name).has(path))
      .flatMap((path) => this.workspace.open(path)?.declared(0, name, "lexical") ?? [])
      .filter((other) => other.abstract);
    const exact = prototypes.filter((other) => parameterTypes(other) === parameterTypes(symbol));
    return exact.length > 0 ? exact : prototypes;
  }

  private directlyAbove(symbol: CodeSymbol): CodeSymbol[] {
    const { lookup } = this.evaluator;
    const { file, scope, name } = symbol;
    if (file.language?.implicitInterfaces) return symbol.abstract ? [] : this.interfaceMethods(symbol);
    const holders: ScopeValue[] = scope === 0 ? this.typesOf(symbol) : [{ is: "scope", file, scope }];
    // A body written outside its class answers the prototype inside it.
    const prototypes = scope === 0 ? holders.flatMap((type) => type.file.declared(type.scope, name, "member")) : [];
    const above = lookup.follow([...prototypes, ...holders.flatMap((holder) => lookup.inherited(holder, name))]);
    if (!file.language?.overloads) return above;
    if (isConstructor(symbol) || symbol.kind !== "function") return [];
    const alike = above.filter(
      (other) => other.kind === "function" && parametersOf(other).length === parametersOf(symbol).length,
    );
    const exact = alike.filter((other) => parameterTypes(other) === parameterTypes(symbol));
    // A type parameter takes whatever the subtype gives it.
    return exact.length > 0 ? exact : alike.filter((other) => /(^|,)[A-Z]\w?(,|\[|$)/.test(parameterTypes(other)));
  }

  private interfaceMethods(symbol: CodeSymbol): CodeSymbol[] {
    const { workspace, evaluator } = this;
    const { file, name, kind } = symbol;
    const [type] = kind === "function" ? this.typesOf(symbol) : [];
    const text = file.language?.implicitInterfaces?.text;
    if (!type || !file.language || !text) return [];
    const paths = workspace
      .filesDeclaring(name, file.language, "memberDeclaration")
      .filter((path) => workspace.bytesOf(path).includes(text));
    const isMetBy = (own: CodeSymbol, wanted: CodeSymbol) =>
      own.kind === "function" && parametersOf(own).length === parametersOf(wanted).length;
    return nearestPaths(paths, file.path, MAX_INTERFACE_FILES)
      .flatMap((path) => workspace.open(path)?.symbolsNamed(name) ?? [])
      .filter(
        (method) => method.abstract && isMetBy(symbol, method) && parameterTypes(method) === parameterTypes(symbol),
      )
      .filter((method) =>
        method.file
          .symbolsIn(method.scope)
          .every(
            (sibling) =>
              !sibling.abstract || evaluator.lookup.members(type, sibling.name).some((own) => isMetBy(own, sibling)),
          ),
      );
  }
}
