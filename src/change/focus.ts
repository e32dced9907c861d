import { unique } from "../collections.ts";
import { pathMatcher } from "../files/globs.ts";
import type { Entities } from "../search/entities.ts";
import { findSymbols } from "../workspace/find-symbols.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { type CodeSymbol, lineage, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { EditSet } from "./edit-set.ts";

const MAX_NAMESAKES = 3;
const MAX_FILES = 12;
/** What is left of a need's weight, or a changed file's importance, outside the focus. */
const ASIDE = 0.1;

/** The paths and symbols that a user asked about. With none, everything is in focus. */
export class Focus {
  readonly symbols: CodeSymbol[] = [];
  readonly paths = new Set<string>();
  /** Words that named nothing. */
  readonly unmatched: string[] = [];

  constructor(
    asked: string[],
    private readonly workspace: Workspace,
    edits: EditSet,
    hints?: Pick<Entities, "identifiers" | "paths">,
  ) {
    const words = unique([...asked, ...(hints?.paths ?? []), ...(hints?.identifiers ?? [])]);
    const allPaths =
      words.length > 0 ? [...workspace.trees.after.files.keys(), ...workspace.trees.before.files.keys()] : [];
    for (const word of words) {
      const paths = allPaths.filter(pathMatcher([word]));
      const changed = [...edits.symbols.keys()].filter((symbol) => `.${qualifiedName(symbol)}`.endsWith(`.${word}`));
      const symbols =
        paths.length > 0 || changed.length > 0 ? changed : findNamed(workspace, word).slice(0, MAX_NAMESAKES);
      for (const path of paths) this.paths.add(path);
      this.symbols.push(...symbols);
      if (paths.length + symbols.length === 0 && asked.includes(word)) this.unmatched.push(word);
    }
    const inFocus = edits.files.filter(
      ({ change }) => this.paths.has(change.path) || this.symbols.some(({ file }) => file.path === change.path),
    );
    if (inFocus.length === 0) return;
    for (const file of edits.files) file.importance = inFocus.includes(file) ? 1 : file.importance * ASIDE;
    edits.files.sort((a, b) => b.importance - a.importance);
  }

  get isSet(): boolean {
    return this.paths.size + this.symbols.length > 0;
  }

  holds(file: SourceFile, line: number): boolean {
    return (
      !this.isSet ||
      this.paths.has(file.path) ||
      lineage(file.symbolAt(line)).some((symbol) => this.symbols.includes(symbol))
    );
  }

  /** For a need that joins these places. */
  factor(...places: { file: SourceFile; line: number }[]): number {
    return places.some(({ file, line }) => this.holds(file, line)) ? 1 : ASIDE;
  }

  /** The files in focus that look best. */
  open(promise: (path: string) => number): SourceFile[] {
    const best = [...this.paths].sort((a, b) => promise(b) - promise(a)).slice(0, MAX_FILES);
    return best.flatMap((path) => this.workspace.open(path) ?? []);
  }
}

/** `path:name` looks only in that file or folder. */
function findNamed(workspace: Workspace, word: string): CodeSymbol[] {
  const [, path, name] = /^(.*[^:]):([^:].*)$/.exec(word) ?? [];
  return path && name ? findSymbols(workspace, name, pathMatcher([path])) : findSymbols(workspace, word);
}
