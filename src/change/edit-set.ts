import { bestFirst, ensure } from "../collections.ts";
import { isComment, isDocPath, isSamplePath, isTestPath } from "../files/classify.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/file-change.ts";
import { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import { linesFrom } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { CodeSymbol } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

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

  static of(workspace: Workspace): EditSet {
    return workspace.spending(CHANGED_FILE_BYTES, () => new EditSet(workspace));
  }

  private constructor(private readonly workspace: Workspace) {
    const edited = workspace.trees.changes.filter(({ hunks }) => hunks.length > 0);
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
    for (const symbol of workspace.spending(MOVED.bytes, () => soughtAtOldPath(workspace))) {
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
      head: status === "deleted" ? undefined : this.workspace.openRegardless(path),
      base: basePath === undefined ? undefined : this.workspace.openRegardless(basePath, "base"),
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
      const twin = ensure(twins, owner, () => this.workspace.counterpartOf(owner));
      const isBase = owner.file.side === "base";
      // With head's side unparsed, a missing twin proves nothing.
      const other = this.workspace.counterpart(owner.file);
      if (isBase && other && !other.language) continue;
      const symbol = (isBase && twin) || owner;
      const status = twin || (other && !other.language) ? "modified" : isBase ? "removed" : "added";
      const entry = ensure(this.symbols, symbol, (): ChangedSymbol => ({ symbol, status, codeLines: 0 }));
      if (!isComment(text)) entry.codeLines++;
    }
  }
}

/** A rename changes no line of a definition, yet breaks it for whoever still imports the old path. */
function soughtAtOldPath(workspace: Workspace): CodeSymbol[] {
  const resolver = new Resolver(workspace);
  const renamed = workspace.trees.changes.filter(({ status, path }) => status === "renamed" && languageOf(path));
  const oldPaths = new Map(renamed.slice(0, MOVED.files).map(({ path, basePath }) => [path, basePath]));
  const searches = [...oldPaths.keys()]
    .flatMap((path) => workspace.open(path)?.symbols ?? [])
    .filter(({ standalone, parent, kind }) => standalone && !parent && kind !== "test")
    .slice(0, MOVED.symbols)
    .map((symbol) => new UserSearch(workspace, resolver, symbol));
  runSearches(workspace, searches);
  const importsFrom = ({ language, path, imports }: SourceFile, target?: string) =>
    language &&
    [...imports].some((name) => workspace.findModule(language, (all) => all.resolve(name, path)) === target);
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
