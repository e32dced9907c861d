import { bestFirst, ensure } from "../collections.ts";
import { isComment, isDocPath, isSamplePath, isTestPath } from "../languages/conventions.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/file-change.ts";
import { linesFrom } from "../text/lines.ts";
import type { Project } from "./project.ts";
import { Resolver } from "./resolve/resolver.ts";
import type { SourceFile } from "./source-file.ts";
import type { CodeSymbol } from "./symbols.ts";
import { runSearches, UserSearch } from "./users.ts";

/** However large the diff, some of the allowance is kept for its halo. */
const CHANGED_FILE_BYTES = 800_000;
/** What the search for users of a renamed file's old path may cost. */
const MOVED = { files: 50, symbols: 150, bytes: 150_000 };

/** A changed file, opened on both sides. */
export interface EditedFile {
  change: FileChange;
  head?: SourceFile;
  base?: SourceFile;
  /** Line numbers in head. */
  added: Set<number>;
  /** Line numbers in base. */
  removed: Set<number>;
  /** From 0 to 1: who keeps its place when the diff does not fit. */
  importance: number;
}

export interface ChangedSymbol {
  /** Head's version, unless it was removed. */
  symbol: CodeSymbol;
  status: "added" | "modified" | "removed";
  /** Changed lines of code; a change to its comments alone has none. */
  codeLines: number;
}

/** The core of the change: its lines, and the definitions that hold them in both versions. */
export class EditSet {
  /** Most important first. */
  readonly files: EditedFile[];
  readonly symbols = new Map<CodeSymbol, ChangedSymbol>();
  private readonly byPath = new Map<string, EditedFile>();
  private readonly bySource = new Map<SourceFile | undefined, EditedFile>();

  static of(project: Project): EditSet {
    return project.spending(CHANGED_FILE_BYTES, () => new EditSet(project));
  }

  private constructor(private readonly project: Project) {
    const edited = project.trees.changes.filter(({ hunks }) => hunks.length > 0);
    const rated = edited.map((change) => ({ change, importance: importanceOf(change) }));
    this.files = bestFirst(rated, ({ importance }) => importance).map((file) => ({
      ...file,
      ...this.open(file.change),
    }));
    for (const file of this.files) {
      this.byPath.set(file.change.path, file);
      this.bySource.set(file.head, file).set(file.base, file);
      file.head?.reveal([...file.added, ...file.change.hunks.map(({ headStart }) => headStart)]);
      this.recordSymbols(file.head, file.added);
      this.recordSymbols(file.base, file.removed);
    }
    for (const symbol of project.spending(MOVED.bytes, () => soughtAtOldPath(project))) {
      ensure(this.symbols, symbol, (): ChangedSymbol => ({ symbol, status: "modified", codeLines: 1 }));
    }
  }

  fileAt(path: string): EditedFile | undefined {
    return this.byPath.get(path);
  }

  fileOf(source: SourceFile): EditedFile | undefined {
    return this.bySource.get(source);
  }

  /** Whether the diff adds or removes this very line. */
  touches(source: SourceFile, line: number): boolean {
    const file = this.fileOf(source);
    return (source.side === "head" ? file?.added : file?.removed)?.has(line) ?? false;
  }

  private open({ path, basePath, status, hunks }: FileChange) {
    return {
      head: status === "deleted" ? undefined : this.project.openRegardless(path),
      base: basePath === undefined ? undefined : this.project.openRegardless(basePath, "base"),
      added: new Set(hunks.flatMap(({ headStart, added }) => linesFrom(headStart, headStart + added - 1))),
      removed: new Set(hunks.flatMap(({ baseStart, removed }) => linesFrom(baseStart, baseStart + removed - 1))),
    };
  }

  private recordSymbols(source: SourceFile | undefined, lines: Set<number>): void {
    source?.reveal(lines);
    const twins = new Map<CodeSymbol, CodeSymbol | undefined>();
    for (const line of lines) {
      const owner = source?.symbolAt(line);
      const text = source?.line(line).trim();
      if (!owner || !text) continue;
      const twin = ensure(twins, owner, () => this.project.twin(owner));
      const isBase = owner.file.side === "base";
      // With head's side unparsed, a missing twin proves nothing.
      const other = this.project.counterpart(owner.file);
      if (isBase && other && !other.language) continue;
      const symbol = (isBase && twin) || owner;
      const status = twin || (other && !other.language) ? "modified" : isBase ? "removed" : "added";
      const entry = ensure(this.symbols, symbol, (): ChangedSymbol => ({ symbol, status, codeLines: 0 }));
      if (!isComment(text)) entry.codeLines++;
    }
  }
}

/** A rename changes no line of a definition, yet breaks it for whoever still imports the old path. */
function soughtAtOldPath(project: Project): CodeSymbol[] {
  const resolver = new Resolver(project);
  const renamed = project.trees.changes.filter(({ status, path }) => status === "renamed" && languageOf(path));
  const oldPaths = new Map(renamed.slice(0, MOVED.files).map(({ path, basePath }) => [path, basePath]));
  const searches = [...oldPaths.keys()]
    .flatMap((path) => project.open(path)?.symbols ?? [])
    .filter(({ standalone, parent, kind }) => standalone && !parent && kind !== "test")
    .slice(0, MOVED.symbols)
    .map((symbol) => new UserSearch(project, resolver, symbol));
  runSearches(project, searches);
  const importsFrom = ({ language, path, imports }: SourceFile, target?: string) =>
    language && [...imports].some((name) => project.findModule(language, (all) => all.resolve(name, path)) === target);
  return searches
    .filter(({ symbol, links }) => links.some(({ file }) => importsFrom(file, oldPaths.get(symbol.file.path))))
    .map(({ symbol }) => symbol);
}

export function importanceOf({ path, status, generated }: FileChange): number {
  if (generated || path.endsWith(".snap")) return 0.05;
  return importanceOfPath(path) / (status === "deleted" ? 2 : 1);
}

function importanceOfPath(path: string): number {
  const isCode = languageOf(path) !== undefined;
  if (isTestPath(path)) return isCode ? 0.6 : 0.15;
  if (isDocPath(path)) return 0.3;
  return isCode && !isSamplePath(path) ? 1 : 0.5;
}
