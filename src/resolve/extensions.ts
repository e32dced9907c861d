// Finds the members that the project adds to a library's types, which have no definition to look in.

import { ensure, unique } from "../collections.ts";
import { nearestPaths } from "../files/classify.ts";
import type { Language } from "../languages/language.ts";
import { parentLine } from "../syntax/blocks.ts";
import { headName, type Reference, type Term } from "../syntax/facts.ts";
import { wholeWord } from "../text/words.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { ownerOf } from "../workspace/symbols.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Evaluator } from "./evaluator.ts";
import { typeNamesOf } from "./overloads.ts";

const MAX_FILES = 6;
/** A library's supertypes are unknown, so a receiver of another or no name may still be the type extended. */
const PERHAPS_SUBTYPE = 0.7;
/** A name of one word is often the library's own. */
const PERHAPS_NAMESAKE = 0.4;
const COMPOUND = /[a-z\d](_[a-z]|[A-Z])/;
const FINAL_TYPE = /^(string|str|char|bool(ean)?|byte|short|u?int|long|float|double|decimal|[iuf](\d+|size))$/i;
const TOP_TYPE = /^(Any|[Oo]bject)$/;

export class Extensions {
  private readonly pathCache = new Map<string, string[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly evaluator: Evaluator,
  ) {}

  /** Nothing is parsed unless one of the files `among` may hold the member. Only the files nearest `near` are read. */
  find(file: SourceFile, reference: Reference, side: Side, among?: ReadonlySet<string>, near = file.path) {
    const { name, usage } = reference;
    const { language } = file;
    const none = { symbols: [] as CodeSymbol[], confidence: 0 };
    // A type's own member wins over an extension.
    if (!language?.lendsMembers || among?.size === 0 || language.library.members.has(name)) return none;
    const receiver = reference.receiver ?? extendedAround(file, reference.scope);
    if (!receiver || usage === "keyword" || usage === "import") return none;
    const paths = this.paths(name, language, side);
    if (!paths.some((path) => among?.has(path) ?? true)) return none;

    const values = this.evaluator.valuesOf(receiver, file);
    const names = this.typeNames(receiver, file);
    const candidates = nearestPaths(paths, near, MAX_FILES)
      .flatMap((path) => this.workspace.open(path, side)?.symbolsNamed(name) ?? [])
      .filter((symbol) => symbol.reach === "member" && (!isPrivate(symbol) || symbol.file.path === file.path))
      .filter((symbol) => this.agreesWithImport(file, symbol))
      .flatMap((symbol) => this.typesExtendedBy(symbol).map((type) => ({ symbol, type })));
    const isForeign = values.some(({ is }) => is === "foreign" || is === "opaque" || is === "list");
    const mayFit = (type: string) => names.length === 0 || (COMPOUND.test(name) && !FINAL_TYPE.test(type));
    const chance = COMPOUND.test(name) ? PERHAPS_SUBTYPE : PERHAPS_NAMESAKE;
    const tiers: [(type: string) => boolean, number][] = [
      [(type) => names.some((one) => isSameName(one, type)), 1],
      // Rust reads a `String` as a `str`.
      [(type) => type === "str" && names[0] === "String", 1],
      [(type) => type === "" && values.length > 0 && reference.receiver !== undefined, 1],
      [(type) => isForeign && mayFit(type), chance],
    ];
    for (const [fits, confidence] of tiers) {
      const symbols = unique(candidates.filter(({ type }) => fits(type)).map(({ symbol }) => symbol));
      const seen = symbols.filter((symbol) => this.isInSight(file, symbol));
      if (symbols.length > 0) return { symbols: seen.length > 0 ? seen : symbols, confidence };
    }
    return none;
  }

  /** The files in which a declaration of the name, with the line that it is indented under, looks like an extension. */
  private paths(name: string, language: Language, side: Side): string[] {
    const { workspace } = this;
    return ensure(this.pathCache, `${side} ${language.name} ${name}`, () =>
      workspace.filesDeclaring(name, language, "memberDeclaration", side).filter((path) => {
        const look = workspace.languageAt(path, side)?.lendsMembers?.look(wholeWord(name));
        const lines = (look && workspace.snapshot(side).files.get(path)?.bytes.toString().split("\n")) ?? [];
        return lines.some((text, at) => {
          if (text.length > 400 || !text.includes(name)) return false;
          const above = parentLine(lines, at + 1) ?? 0;
          // The heading may lie above a brace of its own.
          return look?.test([lines[above - 2], lines[above - 1], text, lines[at + 1]].join("\n"));
        });
      }),
    );
  }

  /** The names of the library's types that have this member. An empty name stands for every type. */
  private typesExtendedBy(symbol: CodeSymbol): string[] {
    const { file, parent, scope } = symbol;
    const { lookup } = this.evaluator;
    const isWrapper = parent && /\bimplicit\b/.test(file.line(parent.line));
    const adopters = file
      .scopesWithOwner()
      .filter(({ kind, bases }) => kind === "extension" && bases.some((base) => headName(base) === parent?.name));
    const owners = isWrapper
      ? [file.symbolsIn(scope).find(({ kind }) => kind !== "local")?.value]
      : [ownerOf(symbol), ...adopters.map(({ owner }) => owner)];
    return owners.flatMap((owner) => {
      if (!headName(owner) || this.evaluator.valuesOf(owner, file).some(({ is }) => is === "scope")) return [];
      const [generic] = lookup.named(owner, file).filter(({ kind }) => kind === "local");
      const type = headName(generic ? generic.value : owner);
      return TOP_TYPE.test(type) ? "" : type;
    });
  }

  private typeNames(receiver: Term, file: SourceFile): string[] {
    if (receiver.is === "scope" && file.scope(receiver.scope).kind === "extension")
      return [headName(file.scope(receiver.scope).owner), ...typeNamesOf(receiver, file, this.evaluator)];
    const names = typeNamesOf(receiver, file, this.evaluator);
    // The receiver may be the type itself, which is how `this` is read in an extension function.
    const isType = (receiver.is === "name" || receiver.is === "index") && /^[A-Z]/.test(headName(receiver));
    return names.length === 0 && isType ? [headName(receiver)] : names;
  }

  /** Where an extension is imported by its name, the import says whose it is. */
  private agreesWithImport(user: SourceFile, symbol: CodeSymbol): boolean {
    const sources = user
      .declared(0, symbol.name, "lexical")
      .flatMap(({ kind, value }) => (kind === "alias" && value?.is === "member" ? value.of : []));
    const isTopLevel = symbol.scope === 0 && symbol.file.path !== user.path;
    return !isTopLevel || sources.length === 0 || this.liesIn(symbol, sources, user);
  }

  private isInSight(user: SourceFile, symbol: CodeSymbol): boolean {
    const { path, language } = symbol.file;
    const holds = (module: string) => language && this.workspace.modules.on("head", language).holds?.(module, path);
    const ambient = this.evaluator.lookup.ofModules.ambient(user);
    return path === user.path || ambient.some((one) => holds(one.path)) || this.liesIn(symbol, user.wildcards, user);
  }

  private liesIn({ file }: CodeSymbol, modules: Term[], user: SourceFile): boolean {
    return modules
      .flatMap((term) => this.evaluator.valuesOf(term, user))
      .some(
        (one) => one.is === "module" && this.workspace.modules.on(file.side, one.language).holds?.(one.path, file.path),
      );
  }
}

function isPrivate({ file, line }: CodeSymbol): boolean {
  return /\b(file)?private\s/.test(file.line(line));
}

/** C#'s `string` is `String`. */
function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The type whose members a bare name may mean, inside an extension. */
function extendedAround(file: SourceFile, from: number): Term | undefined {
  if (file.language?.lendsMembers?.isBare !== true) return undefined;
  for (let id = from; id > 0; id = file.scope(id).parent) if (file.scope(id).owner) return file.scope(id).owner;
  return undefined;
}
