import { bestFirst, ensure } from "../collections.ts";
import { isComment, isDocPath, isSamplePath, isTestPath } from "../languages/conventions.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/comparison.ts";
import { isGenerated } from "../repo/file-kinds.ts";
import { linesFrom } from "../text/lines.ts";
import type { Project } from "./project.ts";
import type { SourceFile } from "./source-file.ts";
import type { CodeSymbol } from "./symbols.ts";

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
  private readonly bySource = new Map<SourceFile | undefined, EditedFile>();

  constructor(private readonly project: Project) {
    const edited = project.trees.changes.filter(({ hunks }) => hunks.length > 0);
    const rated = edited.map((change) => ({ change, importance: importanceOf(change, project) }));
    this.files = bestFirst(rated, ({ importance }) => importance).map((file) => ({
      ...file,
      ...this.open(file.change),
    }));
    for (const file of this.files) {
      this.bySource.set(file.head, file).set(file.base, file);
      file.head?.reveal([...file.added, ...file.change.hunks.map(({ headStart }) => headStart)]);
      this.recordSymbols(file.head, file.added);
      this.recordSymbols(file.base, file.removed);
    }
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

function importanceOf({ path, status }: FileChange, project: Project): number {
  if (isGenerated(project.bytesOf(path)) || /\.snap$/.test(path)) return 0.05;
  const isCode = languageOf(path) !== undefined;
  const byKind = isTestPath(path)
    ? isCode
      ? 0.6
      : 0.15
    : isDocPath(path)
      ? 0.3
      : isSamplePath(path) || !isCode
        ? 0.5
        : 1;
  return status === "deleted" ? byKind / 2 : byKind;
}
