// What the diff edits: its lines, and the definitions that hold them in both versions.

import { bestFirst, ensure, groupBy } from "../collections.ts";
import { importanceOf } from "../files/classify.ts";
import { isComment } from "../languages/line-looks.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/file-change.ts";
import { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** How much of the renamed files is searched for users of their old paths. */
const MOVED = { files: 50, symbols: 150 };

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

export class EditSet {
  private readonly byPath = new Map<string, EditedFile>();
  private readonly bySource = new Map<SourceFile | undefined, EditedFile>();

  constructor(
    /** Most important first. */
    readonly files: EditedFile[],
    readonly symbols: ReadonlyMap<CodeSymbol, ChangedSymbol>,
  ) {
    for (const file of files) {
      this.byPath.set(file.change.path, file);
      this.bySource.set(file.head, file).set(file.base, file);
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
}

export function readEdits(workspace: Workspace): EditSet {
  const edited = workspace.changes.filter(({ hunks }) => hunks.length > 0);
  const symbols = new Map<CodeSymbol, ChangedSymbol>();
  const files = workspace.meter.spend("changedFiles", () => {
    const opened = bestFirst(edited, importanceOf).map((change) => openBothSides(workspace, change));
    for (const { head, base, added, removed, change } of opened) {
      head?.reveal([...added, ...change.hunks.map(({ headStart }) => headStart)]);
      if (head) recordSymbols(workspace, head, added, symbols);
      if (base) recordSymbols(workspace, base, removed, symbols);
    }
    return opened;
  });
  for (const symbol of workspace.meter.spend("movedFiles", () => soughtAtOldPath(workspace))) {
    ensure(symbols, symbol, (): ChangedSymbol => ({ symbol, status: "modified", codeLines: 1 }));
  }
  return new EditSet(files, symbols);
}

function openBothSides(workspace: Workspace, change: FileChange): EditedFile {
  const { path, basePath, status, hunks } = change;
  return {
    change,
    importance: importanceOf(change),
    head: status === "deleted" ? undefined : workspace.openRegardless(path),
    base: basePath === undefined ? undefined : workspace.openRegardless(basePath, "base"),
    added: new Set(hunks.flatMap(({ headStart, added }) => linesFrom(headStart, headStart + added - 1))),
    removed: new Set(hunks.flatMap(({ baseStart, removed }) => linesFrom(baseStart, baseStart + removed - 1))),
  };
}

function recordSymbols(
  workspace: Workspace,
  source: SourceFile,
  lines: Set<number>,
  symbols: Map<CodeSymbol, ChangedSymbol>,
): void {
  source.reveal(lines);
  const isBase = source.side === "base";
  const written = [...lines].filter((line) => source.line(line).trim() !== "");
  for (const [owner, owned] of groupBy(written, (line) => source.symbolAt(line))) {
    if (!owner) continue;
    const counterpart = workspace.counterpartOf(owner);
    // With the other side unparsed, a missing counterpart proves nothing.
    const otherFile = workspace.counterpart(source);
    const isUnknown = otherFile && !otherFile.language;
    if (isBase && isUnknown) continue;
    const symbol = (isBase && counterpart) || owner;
    const status = counterpart || isUnknown ? "modified" : isBase ? "removed" : "added";
    const entry = ensure(symbols, symbol, (): ChangedSymbol => ({ symbol, status, codeLines: 0 }));
    entry.codeLines += owned.filter((line) => !isComment(source.line(line).trim())).length;
  }
}

/** A rename changes no line of a definition, yet breaks it for whoever still imports the old path. */
function soughtAtOldPath(workspace: Workspace): CodeSymbol[] {
  const resolver = new Resolver(workspace);
  const renamed = workspace.changes.filter(({ status, path }) => status === "renamed" && languageOf(path));
  const oldPaths = new Map(renamed.slice(0, MOVED.files).map(({ path, basePath }) => [path, basePath]));
  const searches = [...oldPaths.keys()]
    .flatMap((path) => workspace.open(path)?.symbols ?? [])
    .filter(({ standalone, parent, kind }) => standalone && !parent && kind !== "test")
    .slice(0, MOVED.symbols)
    .map((symbol) => new UserSearch(workspace, resolver, symbol));
  runSearches(workspace, searches);
  const importsFrom = ({ language, path, imports }: SourceFile, target?: string) =>
    language &&
    [...imports].some((name) => workspace.modules.find(language, (all) => all.resolve(name, path)) === target);
  return searches
    .filter(({ symbol, links }) => links.some(({ file }) => importsFrom(file, oldPaths.get(symbol.file.path))))
    .map(({ symbol }) => symbol);
}
