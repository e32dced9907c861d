// Looks a name up in a module, and in the modules that a file sees with no import.

import { ensure } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import { closeness, stemOf } from "../languages/paths.ts";
import type { Term } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { MemberLookup, ModuleValue, TermEvaluator } from "./values.ts";

const MAX_DECLARING_FILES = 6;

/** The names that modules offer. */
export class Exports {
  private readonly bare = new Map<SourceFile, Map<string, CodeSymbol[]>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly evaluator: TermEvaluator,
    private readonly lookup: MemberLookup,
  ) {}

  find(module: ModuleValue, name: string): CodeSymbol[] {
    const file = this.workspace.openEither(module.path);
    if (!file)
      return firstFound([() => this.acrossFiles(module, name, "head"), () => this.acrossFiles(module, name, "base")]);
    const { evaluator, lookup } = this;
    return firstFound([
      () => file.declared(0, name, "export"),
      // An import is private in some languages, so a re-export of the same name goes first.
      () => file.declared(0, name, "lexical").filter(({ kind, unexported }) => kind !== "alias" && !unexported),
      () => this.throughWildcards(file, file.scope(0).bases, name),
      // What has lost its `export` keeps the users that this breaks.
      () => file.declared(0, name, "lexical"),
      () => this.throughWildcards(file, file.wildcards.toReversed(), name),
      () =>
        evaluator
          .valuesOfSymbols(file.declared(0, "default", "export"))
          .flatMap((value) => lookup.members(value, name)),
      () => this.removedFrom(file, name),
    ]);
  }

  /** A name that the file uses and does not declare. */
  seenBare(file: SourceFile, name: string): CodeSymbol[] {
    const known = ensure(this.bare, file, () => new Map<string, CodeSymbol[]>());
    const inAmbient = (side: Side) =>
      this.ambient(file).map((module) => () => this.acrossFiles(module, name, side, file));
    const found =
      known.get(name) ??
      firstFound([
        ...inAmbient("head").slice(0, 1),
        // A later import replaces the names of an earlier one.
        () => this.throughWildcards(file, file.wildcards.toReversed(), name),
        ...inAmbient("head").slice(1),
        () => this.autoImported(file, name, "head"),
        () => this.removedFrom(file, name).filter(({ kind }) => kind !== "alias"),
        ...inAmbient("base"),
        () => this.autoImported(file, name, "base"),
      ]);
    // An empty answer may only mean that a cycle cut the search short.
    if (found.length > 0) known.set(name, found);
    return found;
  }

  /** What a file's own prototype or `extern` line promises, and another file defines. */
  promised(file: SourceFile, name: string): CodeSymbol[] {
    const on = (side: Side) =>
      this.ambient(file).map((module) => () => this.acrossFiles(module, name, side, file, (one) => !isPrototype(one)));
    return firstFound([...on("head"), ...on("base")]);
  }

  ambient({ language, path }: SourceFile): ModuleValue[] {
    const names = language && this.workspace.modules.find(language, (modules) => modules.ambient?.(path));
    return language && names ? names.map((name) => ({ is: "module", path: name, language })) : [];
  }

  /** Only a name that a file exports is imported from it. */
  private autoImported({ language, path: user }: SourceFile, name: string, side: Side): CodeSymbol[] {
    const { workspace } = this;
    const offers = (language && workspace.modules.on(side, language).autoImported?.(name, user)) ?? [];
    return offers.flatMap(({ path, name: exported }) => {
      const isWorthOpening =
        side === "base"
          ? workspace.before.files.has(path)
          : exported === "default" || (language && this.mayExport({ is: "module", path, language }, name));
      const file = isWorthOpening ? workspace.open(path, side) : undefined;
      if (!file) return [];
      return firstFound([
        () => file.declared(0, exported, "export"),
        () => file.declared(0, exported, "lexical").filter(({ kind, unexported }) => kind !== "alias" && !unexported),
        () => this.throughWildcards(file, file.scope(0).bases, exported).filter((one) => one.file.side === side),
      ]);
    });
  }

  private acrossFiles(
    { path: module, language }: ModuleValue,
    name: string,
    side: Side,
    user?: SourceFile,
    suits = (_: CodeSymbol) => true,
  ): CodeSymbol[] {
    const { workspace } = this;
    const paths = workspace.declarations.files({ name, language, what: "topDeclaration", side, module });
    const likely = user ? paths.toSorted((a, b) => this.kinship(user, b) - this.kinship(user, a)) : paths;
    const found = likely
      .slice(0, MAX_DECLARING_FILES)
      .flatMap((path) => workspace.open(path, side)?.declared(0, name, "lexical") ?? [])
      .filter(({ kind, unexported }) => kind !== "alias" && !unexported)
      .filter(suits);
    const [best] = found;
    if (!user || !best) return found;
    // Where programs share one namespace, a name means the nearest definition, with the body of a prototype.
    const rivals = found.filter(({ file }) => this.kinship(user, file.path) === this.kinship(user, best.file.path));
    return rivals.every(({ abstract, kind }) => abstract && kind === "function") ? found : rivals;
  }

  private kinship(user: SourceFile, path: string): number {
    const isImported = [...this.workspace.modules.importedBy(user)].some(
      (other) => other === path || stemOf(other) === stemOf(path),
    );
    return Number(isImported) + closeness(user.path, path) - 2 * Number(isTestPath(path) && !isTestPath(user.path));
  }

  private throughWildcards(file: SourceFile, sources: Term[], name: string): CodeSymbol[] {
    if (name === "default" && sources === file.scope(0).bases) return [];
    let withheld: CodeSymbol[] = [];
    for (const source of sources.flatMap((term) => this.evaluator.valuesOf(term, file))) {
      const found =
        source.is !== "module" || this.mayExport(source, name) ? this.lookup.membersSeenFrom(file, source, name) : [];
      const carried = found.filter(({ unexported }) => !unexported);
      if (carried.length > 0) return carried;
      if (withheld.length === 0) withheld = found.filter((symbol) => this.wasExported(symbol));
    }
    return withheld;
  }

  private wasExported(symbol: CodeSymbol): boolean {
    const earlier = symbol.file.side === "head" ? this.workspace.counterpartOf(symbol) : undefined;
    return earlier !== undefined && (!earlier.unexported || earlier.file.declared(0, symbol.name, "export").length > 0);
  }

  /** Spares parsing every file behind a barrel. */
  private mayExport({ path, language: { wildcardText } }: ModuleValue, name: string): boolean {
    const { workspace } = this;
    const { after, before } = workspace;
    if (before.files.has(path) || !after.files.has(path) || workspace.mentions(name).has(path)) return true;
    return (
      wildcardText !== undefined && workspace.mentions(name).size > 0 && workspace.bytesOf(path).includes(wildcardText)
    );
  }

  private removedFrom(file: SourceFile, name: string): CodeSymbol[] {
    const changed = file.side === "head" && this.workspace.before.files.get(file.path)?.bytes.includes(name);
    const earlier = changed ? this.workspace.counterpart(file) : undefined;
    return earlier ? [...earlier.declared(0, name, "export"), ...earlier.declared(0, name, "lexical")] : [];
  }
}

/** It declares what is defined elsewhere. */
export function isPrototype({ file, line, kind, abstract, unexported }: CodeSymbol): boolean {
  if (!file.language?.prototypes || unexported) return false;
  return kind === "function" ? abstract === true : /^\s*extern\b[^={]*$/.test(file.line(line));
}

function firstFound(steps: (() => CodeSymbol[])[]): CodeSymbol[] {
  for (const step of steps) {
    const found = step();
    if (found.length > 0) return found;
  }
  return [];
}
