import { ensure, unique } from "../collections.ts";
import type { Language, ModuleResolver } from "../languages/language.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/comparison.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import type { Snapshot, TextFile } from "../repo/snapshot.ts";
import type { NameIndex } from "../signals/name-index.ts";
import { type Facts, noFacts } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { type Side, SourceFile } from "./source-file.ts";
import { type CodeSymbol, qualifiedName } from "./symbols.ts";

// Work is counted in bytes, cached or not, so that the result is the same on any machine, cold or warm.
export const PARSE_ALLOWANCE = 5_000_000;
const MAX_PARSED_FILE_BYTES = 1_000_000;

export interface Trees {
  after: Snapshot;
  /** The changed files only. */
  before: Snapshot;
  changes: FileChange[];
}

export type FactSource = (oid: string, text: string, grammar: Grammar) => Facts;

/** Both sides of the repository. A file is parsed when it is first asked for, while the allowance lasts. */
export class Project {
  parsedBytes = 0;
  parsedFiles = 0;
  private readonly opened = { head: new Map<string, SourceFile>(), base: new Map<string, SourceFile>() };
  private readonly resolvers = { head: new Map<Language, ModuleResolver>(), base: new Map<Language, ModuleResolver>() };
  private readonly mentionsByName = new Map<string, Map<string, number>>();
  private readonly basePaths = new Map<string, string>();
  private readonly headPaths = new Map<string, string>();
  private readonly hasLostFiles: boolean;

  constructor(
    readonly trees: Trees,
    readonly index: NameIndex,
    private readonly factsOf: FactSource,
  ) {
    for (const { path, basePath, status } of trees.changes) {
      if (basePath === undefined || status === "deleted") continue;
      this.basePaths.set(path, basePath);
      this.headPaths.set(basePath, path);
    }
    this.hasLostFiles = [...trees.before.files.keys()].some((path) => !trees.after.files.has(path));
  }

  /** Past `ceiling` bytes of parsing in all, a new file is opened as plain text. */
  open(path: string, side: Side = "head", ceiling = PARSE_ALLOWANCE): SourceFile | undefined {
    const stored = (side === "head" ? this.trees.after : this.trees.before).files.get(path);
    return stored && ensure(this.opened[side], path, () => this.read(stored, side, ceiling));
  }

  /** Head's file, or else the one that the change deleted or renamed. */
  openEither(path: string): SourceFile | undefined {
    return this.open(path) ?? this.open(path, "base");
  }

  isOpen(path: string): boolean {
    return this.opened.head.has(path);
  }

  openFiles(): SourceFile[] {
    return [...this.opened.head.values()];
  }

  bytesOf(path: string): Buffer {
    return this.trees.after.files.get(path)?.bytes ?? Buffer.alloc(0);
  }

  mentions(name: string): ReadonlyMap<string, number> {
    return ensure(this.mentionsByName, name, () => this.index.mentions(name));
  }

  /** The other version of a changed file. */
  counterpart({ path, side }: SourceFile): SourceFile | undefined {
    const other = (side === "head" ? this.basePaths : this.headPaths).get(path);
    return other === undefined ? undefined : this.open(other, side === "head" ? "base" : "head");
  }

  /** The same definition in the other version of its file. */
  twin(symbol: CodeSymbol): CodeSymbol | undefined {
    const name = qualifiedName(symbol);
    const alike = (file?: SourceFile) =>
      file
        ?.symbolsNamed(symbol.name)
        .filter((other) => other.reach === symbol.reach && qualifiedName(other) === name) ?? [];
    const twins = alike(this.counterpart(symbol.file));
    return twins[alike(symbol.file).indexOf(symbol)] ?? twins[0];
  }

  /** Asks a language about head's modules and then, so that a broken import still leads somewhere, about base's. */
  findModule<T>(language: Language, ask: (modules: ModuleResolver) => T | undefined): T | undefined {
    return ask(this.modules(language, "head")) ?? (this.hasLostFiles ? ask(this.modules(language, "base")) : undefined);
  }

  private modules(language: Language, side: Side): ModuleResolver {
    return ensure(this.resolvers[side], language, () => {
      const { after, before } = this.trees;
      const snapshots = side === "head" ? [after] : [before, after];
      const holder = (path: string) => snapshots.find(({ files }) => files.has(path));
      return language.modules({
        paths: unique(snapshots.flatMap(({ files }) => [...files.keys()])).sort(),
        has: (path) => holder(path) !== undefined,
        text: (path) => holder(path)?.text(path),
      });
    });
  }

  private read({ path, oid, bytes }: TextFile, side: Side, ceiling: number): SourceFile {
    const text = decodeText(bytes);
    const known = languageOf(path);
    if (!known || bytes.length > MAX_PARSED_FILE_BYTES || this.parsedBytes + bytes.length > ceiling) {
      return new SourceFile(path, side, splitLines(text), noFacts());
    }
    this.parsedBytes += bytes.length;
    this.parsedFiles++;
    return new SourceFile(path, side, splitLines(text), this.factsOf(oid, text, known.grammar), known.language);
  }
}
