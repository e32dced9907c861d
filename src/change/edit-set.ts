// What the diff edits: its lines, and the definitions that hold them in both versions.

import { bestFirst, ensure, groupBy } from "../collections.ts";
import { importanceOf, isTestPath } from "../files/classify.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/file-change.ts";
import { Resolver } from "../resolve/resolver.ts";
import { runSearches, UserSearch } from "../resolve/users.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { hasLines, type Substance, substanceOf } from "./substance.ts";

/** How much of the renamed files is searched for users of their old paths. */
const MOVED = { files: 50, symbols: 150 };

/** A changed file, opened on both sides. */
export interface EditedFile extends Substance {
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
  /** Its changed lines of code on each side. A change to its comments or layout alone has none. */
  lines: Record<Side, number[]>;
}

export function countCodeLines({ lines }: ChangedSymbol): number {
  return lines.head.length + lines.base.length;
}

export class EditSet {
  /** Of the code, only tests change. Such a change points at the code under test. */
  readonly isOfTestsAlone: boolean;
  private readonly byPath = new Map<string, EditedFile>();
  private readonly byBasePath = new Map<string | undefined, EditedFile>();
  private readonly codeLines = new Map<EditedFile, Set<number>>();

  constructor(
    /** Most important first. */
    readonly files: EditedFile[],
    readonly symbols: ReadonlyMap<CodeSymbol, ChangedSymbol>,
  ) {
    for (const file of files) {
      this.byPath.set(file.change.path, file);
      this.byBasePath.set(file.change.basePath, file);
    }
    const code = files.filter(({ head, base, substance }) => (head ?? base)?.language && substance.length > 0);
    this.isOfTestsAlone = code.length > 0 && code.every(editsOnlyTests);
  }

  fileAt(path: string): EditedFile | undefined {
    return this.byPath.get(path);
  }

  /** The source may have been opened in another workspace. */
  fileOf({ path, side }: SourceFile): EditedFile | undefined {
    return (side === "head" ? this.byPath : this.byBasePath).get(path);
  }

  /** Whether the diff writes this line of head, and changes more than its comment or its layout. */
  rewrites(path: string, line: number): boolean {
    const file = this.fileAt(path);
    return file !== undefined && ensure(this.codeLines, file, () => new Set(codeLinesOf(file, "head"))).has(line);
  }

  /** Whether the diff adds or removes this very line. */
  touches(source: SourceFile, line: number): boolean {
    const file = this.fileOf(source);
    return (source.side === "head" ? file?.added : file?.removed)?.has(line) ?? false;
  }
}

function editsOnlyTests(file: EditedFile): boolean {
  const lines = codeLinesOf(file, "head");
  return isTestPath(file.change.path) || (lines.length > 0 && lines.every((line) => file.head?.isTestAt(line)));
}

/** The whole change, for the halo. Files past the allowance are read as plain text. */
export function readEdits(workspace: Workspace): EditSet {
  const edits = workspace.meter.spend("changedFiles", () => editsOf(workspace, workspace.changes));
  const symbols = new Map(edits.symbols);
  for (const symbol of workspace.meter.spend("movedFiles", () => soughtAtOldPath(workspace))) {
    ensure(symbols, symbol, (): ChangedSymbol => ({ symbol, status: "modified", lines: { head: [], base: [] } }));
  }
  return new EditSet(edits.files, symbols);
}

export function editsOf(workspace: Workspace, changes: FileChange[]): EditSet {
  const edited = changes.filter(({ hunks }) => hunks.length > 0);
  const symbols = new Map<CodeSymbol, ChangedSymbol>();
  const files = bestFirst(edited, importanceOf)
    .map((change) => openBothSides(workspace, change))
    .map((file) => withSubstance(workspace, file));
  for (const file of files) {
    if (file.head) recordSymbols(workspace, file.head, file, symbols);
    if (file.base) recordSymbols(workspace, file.base, file, symbols);
  }
  return new EditSet(files, symbols);
}

/** Whether it changes only comments, layout and prose, and takes no file away. Nothing outside it can then matter. */
export function isQuiet(workspace: Workspace): boolean {
  const isQuietFile = (change: FileChange) =>
    change.hunks.length === 0 || !withSubstance(workspace, openBothSides(workspace, change)).substance.some(hasLines);
  return (
    workspace.changes.every(({ status }) => status === "modified" || status === "added") &&
    workspace.meter.spend("changedFiles", () => bestFirst(workspace.changes, importanceOf).every(isQuietFile))
  );
}

function openBothSides(workspace: Workspace, change: FileChange): Omit<EditedFile, "substance"> {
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

function withSubstance(workspace: Workspace, file: Omit<EditedFile, "substance">): EditedFile {
  const { change, head, base, added, removed } = file;
  head?.reveal([...added, ...change.hunks.map(({ headStart }) => headStart)]);
  base?.reveal([...removed, ...change.hunks.map(({ baseStart }) => baseStart)]);
  return { ...file, ...substanceOf(workspace, change, head, base) };
}

/** The changed lines of code on one side. */
export function codeLinesOf({ substance }: EditedFile, side: Side): number[] {
  return substance.flatMap(({ added, removed }) => (side === "head" ? added : removed));
}

function recordSymbols(
  workspace: Workspace,
  source: SourceFile,
  file: EditedFile,
  symbols: Map<CodeSymbol, ChangedSymbol>,
): void {
  const isBase = source.side === "base";
  const [lines, code] = [isBase ? file.removed : file.added, new Set(codeLinesOf(file, source.side))];
  const written = [...lines].filter((line) => code.has(line) || source.line(line).trim() !== "");
  for (const [owner, owned] of groupBy(written, (line) => source.symbolAt(line))) {
    if (!owner) continue;
    const counterpart = workspace.counterpartOf(owner);
    // With the other side unparsed, a missing counterpart proves nothing.
    const otherFile = workspace.counterpart(source);
    const isUnknown = otherFile && !otherFile.language;
    if (isBase && isUnknown) continue;
    const symbol = (isBase && counterpart) || owner;
    const status = counterpart || isUnknown ? "modified" : isBase ? "removed" : "added";
    const entry = ensure(symbols, symbol, (): ChangedSymbol => ({ symbol, status, lines: { head: [], base: [] } }));
    entry.lines[source.side] = entry.lines[source.side].concat(owned.filter((line) => code.has(line)));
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
