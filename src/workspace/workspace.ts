import { bestFirst, ensure, unique } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import type { Language, ModuleResolver } from "../languages/language.ts";
import { closeness } from "../languages/paths.ts";
import { languageOf } from "../languages/registry.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Snapshot, TextFile } from "../repo/snapshot.ts";
import type { NameIndex } from "../search/name-index.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { Outline } from "../syntax/outline.ts";
import type { FactReader } from "../syntax/parser.ts";
import { type DeclarationKind, Declarations } from "./declarations.ts";
import { parameterTypes } from "./signatures.ts";
import { type Side, SourceFile } from "./source-file.ts";
import { type CodeSymbol, qualifiedName } from "./symbols.ts";
import type { TextCache } from "./text-cache.ts";

// Work is counted in bytes, cached or not, so that the result is the same on any machine, cold or warm.
const PARSE_ALLOWANCE = 2_500_000;
/** What reading a byte costs, against parsing it. */
const READING_COST = 0.04;
const START_BYTES = 8000;
const MAX_PARSED_FILE_BYTES = 1_000_000;

export interface Trees {
  after: Snapshot;
  /** The changed files only. */
  before: Snapshot;
  changes: FileChange[];
}

/** Both sides of the repository. A file is parsed when it is first asked for, while the allowance lasts. */
export class Workspace {
  parsedBytes = 0;
  parsedFiles = 0;
  readonly declarations: Declarations;
  private allowance = PARSE_ALLOWANCE;
  private ceiling = PARSE_ALLOWANCE;
  private readonly opened = { head: new Map<string, SourceFile>(), base: new Map<string, SourceFile>() };
  private readonly resolvers = { head: new Map<Language, ModuleResolver>(), base: new Map<Language, ModuleResolver>() };
  private readonly mentionsByName = new Map<string, Map<string, number>>();
  private readonly imports = new Map<SourceFile, Set<string>>();
  private readonly basePaths = new Map<string, string>();
  private readonly headPaths = new Map<string, string>();
  private readonly hasLostFiles: boolean;

  constructor(
    readonly trees: Trees,
    readonly index: NameIndex,
    private readonly factsOf: FactReader,
    private readonly textCache?: TextCache,
  ) {
    this.declarations = new Declarations(this, textCache);
    for (const { path, basePath, status } of trees.changes) {
      if (basePath === undefined || status === "deleted") continue;
      this.basePaths.set(path, basePath);
      this.headPaths.set(basePath, path);
    }
    this.hasLostFiles = [...trees.before.files.keys()].some((path) => !trees.after.files.has(path));
  }

  /** The same trees with nothing yet opened or spent, for a second exploration. */
  afresh(): Workspace {
    return new Workspace(this.trees, this.index, this.factsOf, this.textCache);
  }

  /** Runs a task that may open new files only until `bytes` more are parsed. */
  spending<T>(bytes: number, task: () => T): T {
    const outer = this.ceiling;
    this.ceiling = Math.min(outer, this.parsedBytes + bytes);
    const result = task();
    this.ceiling = outer;
    return result;
  }

  /** Runs a task on an allowance of its own, which leaves the rest's as it was. */
  apart<T>(bytes: number, task: () => T): T {
    const [ceiling, allowance, before] = [this.ceiling, this.allowance, this.parsedBytes];
    // Past the ceiling, there is still room to finish with the files that are open.
    [this.ceiling, this.allowance] = [before + bytes, before + 2 * bytes];
    const result = task();
    const spent = this.parsedBytes - before;
    [this.ceiling, this.allowance] = [ceiling + spent, allowance + spent];
    return result;
  }

  get canOpenMore(): boolean {
    return this.parsedBytes < this.ceiling;
  }

  /** Undefined for a file that does not exist, or that is new when the allowance is spent. */
  open(path: string, side: Side = "head"): SourceFile | undefined {
    return this.canOpenMore ? this.openRegardless(path, side) : this.opened[side].get(path);
  }

  /** With the allowance spent, a new file is opened as plain text. */
  openRegardless(path: string, side: Side = "head"): SourceFile | undefined {
    const stored = this.snapshot(side).files.get(path);
    return stored && ensure(this.opened[side], path, () => this.read(stored, side));
  }

  /** Head's file, or else the one that the change deleted or renamed. */
  openEither(path: string): SourceFile | undefined {
    return this.open(path) ?? this.open(path, "base");
  }

  isOpen(path: string): boolean {
    return this.opened.head.has(path);
  }

  bytesOf(path: string): Buffer {
    return this.trees.after.files.get(path)?.bytes ?? Buffer.alloc(0);
  }

  mentions(name: string): ReadonlyMap<string, number> {
    return ensure(this.mentionsByName, name, () => this.index.mentions(name));
  }

  languageAt(path: string, side: Side = "head"): Language | undefined {
    return languageOf(path, this.snapshot(side).files.get(path)?.bytes)?.language;
  }

  /** Files of the language's family with a line that looks like such a declaration of `name`. Base has only changed files. */
  filesDeclaring(name: string, language: Language, what: DeclarationKind, side: Side = "head"): string[] {
    return this.declarations.files({ name, language, what, side });
  }

  /** The `count` paths that lie closest to `anchor`, tests last. */
  nearest(paths: string[], anchor: string, count: number): string[] {
    return bestFirst(
      paths,
      (path) => Number(path === anchor) + closeness(path, anchor) - Number(isTestPath(path)),
    ).slice(0, count);
  }

  /** The project's modules that a file imports. */
  importsOf(file: SourceFile): ReadonlySet<string> {
    const { language, path, imports } = file;
    const resolve = (specifier: string) =>
      (language && this.findModule(language, (modules) => modules.resolve(specifier, path))) ?? [];
    return ensure(this.imports, file, () => new Set([...imports].flatMap(resolve)));
  }

  /** The other version of a changed file. */
  counterpart({ path, side }: SourceFile): SourceFile | undefined {
    const other = (side === "head" ? this.basePaths : this.headPaths).get(path);
    return other === undefined ? undefined : this.open(other, side === "head" ? "base" : "head");
  }

  /** The same definition in the other version of its file. */
  counterpartOf(symbol: CodeSymbol): CodeSymbol | undefined {
    const name = qualifiedName(symbol);
    const alike = (file?: SourceFile) =>
      file
        ?.symbolsNamed(symbol.name)
        .filter((other) => other.reach === symbol.reach && qualifiedName(other) === name) ?? [];
    const other = this.counterpart(symbol.file);
    // It may lie in a body that is not yet parsed.
    const holder = symbol.parent?.kind === "class" ? symbol.parent.parent : symbol.parent;
    const otherHolder = holder && this.counterpartOf(holder);
    if (otherHolder) other?.reveal([otherHolder.end - 1, otherHolder.end]);
    const twins = alike(other);
    const own = alike(symbol.file);
    if (!symbol.file.language?.overloads) return twins[own.indexOf(symbol)] ?? twins[0];
    // An overload that kept its parameters is itself. The others pair off in order.
    const same = twins.find((twin) => parameterTypes(twin) === parameterTypes(symbol));
    const unpaired = (these: CodeSymbol[], those: CodeSymbol[]) =>
      these.filter((one) => !those.map(parameterTypes).includes(parameterTypes(one)));
    return same ?? unpaired(twins, own)[unpaired(own, twins).indexOf(symbol)];
  }

  /** Asks a language about head's modules and then, so that a broken import still leads somewhere, about base's. */
  findModule<T>(language: Language, ask: (modules: ModuleResolver) => T | undefined): T | undefined {
    return ask(this.modules(language, "head")) ?? (this.hasLostFiles ? ask(this.modules(language, "base")) : undefined);
  }

  /** A module that only base has. */
  lostModule(language: Language, ask: (modules: ModuleResolver) => string | undefined): string | undefined {
    return ask(this.modules(language, "head")) === undefined ? this.findModule(language, ask) : undefined;
  }

  snapshot(side: Side): Snapshot {
    return side === "head" ? this.trees.after : this.trees.before;
  }

  private modules(language: Language, side: Side): ModuleResolver {
    return ensure(this.resolvers[side], language, () => {
      const { after, before } = this.trees;
      const snapshots = side === "head" ? [after] : [before, after];
      const holder = (path: string) => snapshots.find(({ files }) => files.has(path));
      return language.modules({
        paths: unique(snapshots.flatMap(({ files }) => [...files.keys()])).sort(),
        has: (path) => holder(path) !== undefined,
        start: (path) => holder(path)?.files.get(path)?.bytes.toString("utf8", 0, START_BYTES) ?? "",
        text: (path) => holder(path)?.text(path),
      });
    });
  }

  private read(file: TextFile, side: Side): SourceFile {
    const { path, bytes } = file;
    const lines = this.textCache?.linesOf(file) ?? splitLines(decodeText(bytes));
    const known = languageOf(path, bytes);
    const mayParse = known && bytes.length <= MAX_PARSED_FILE_BYTES && this.canOpenMore;
    const outline = mayParse
      ? Outline.read(lines, known.grammar, (text) => this.parse(text, known.grammar))
      : undefined;
    if (!outline) return new SourceFile(path, side, lines);
    this.parsedFiles++;
    this.parsedBytes += Math.round(READING_COST * bytes.length);
    return new SourceFile(path, side, lines, known?.language, outline);
  }

  private parse(text: string, grammar: Grammar): Facts | undefined {
    if (this.parsedBytes >= this.allowance) return undefined;
    this.parsedBytes += text.length;
    const facts = this.factsOf(text, grammar);
    return facts.isAbandoned ? undefined : facts;
  }
}
