import type { EditSet } from "../change/edit-set.ts";
import { ensure, unique } from "../collections.ts";
import { isComment, isConfigPath, isDocPath, isSamplePath, isTestPath } from "../files/classify.ts";
import { hasLine } from "../search/lines.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Bytes that one kind of link may search, however large the diff. */
const SEARCH_BYTES = 30_000_000;
const MAX_FILES = 40;
const MAX_LINES_PER_FILE = 200;
const MAX_LINE = 400;
/** Pages about the past name everything once, and document nothing. */
const PAST =
  /(^|\/)\.?(change[-_]?(log|s|sets?)|news|history|releases?([-_]?notes)?|whatsnew|blog|versioned_docs)([./_-]|$)/i;
const ENV_EXAMPLE = /(^|[/.])env\.(example|sample|template|dist)$|\.dockerfile$|(^|\/)Containerfile$/i;
const DATA = /(^|\/)(locales?|i18n|translations?|__snapshots__|__fixtures__|cassettes)\/|[.-]lock\b/i;

export type TextKind = "code" | "config" | "doc";

export interface Place {
  file: SourceFile;
  line: number;
}

export interface ChangedLine extends Place {
  text: string;
}

/** A changed line and another place that share a name. */
export interface TextLink {
  from: Place;
  to: Place;
  name: string;
  confidence: number;
}

export interface Reading {
  workspace: Workspace;
  edits: EditSet;
  /** With credentials masked, since reasons quote what is found in them. */
  safeLines(file: SourceFile): readonly string[];
  isReadable(path: string): boolean;
}

/** Finds the lines that hold a name through the scan, within an allowance. */
export class TextSearch {
  readonly workspace: Workspace;
  readonly edits: EditSet;
  private left = SEARCH_BYTES;
  private readonly readable = new Map<string, boolean>();
  private readonly kinds = new Map<string, TextKind | undefined>();

  constructor(private readonly reading: Reading) {
    this.workspace = reading.workspace;
    this.edits = reading.edits;
  }

  /** Undefined for tests, fixtures, sample code, data and changelogs. */
  kindOf(path: string): TextKind | undefined {
    return ensure(this.kinds, path, () => {
      if (isTestPath(path)) return undefined;
      if (isDocPath(path)) return PAST.test(path) || /\.txt$/i.test(path) ? undefined : "doc";
      if (isConfigPath(path) || ENV_EXAMPLE.test(path)) return DATA.test(path) ? undefined : "config";
      const language = this.workspace.languageAt(path) ?? this.workspace.languageAt(path, "base");
      return language && !isSamplePath(path) ? "code" : undefined;
    });
  }

  /** Added lines before removed ones, the most important file first. */
  changedLines(kind: TextKind): ChangedLine[] {
    const files = this.edits.files.filter(({ change }) => !change.generated && this.kindOf(change.path) === kind);
    const linesOf = (file: SourceFile | undefined, lines: Set<number>) =>
      file
        ? [...lines]
            .slice(0, MAX_LINES_PER_FILE)
            .map((line) => ({ file, line, text: this.reading.safeLines(file)[line - 1] ?? "" }))
        : [];
    return files
      .slice(0, MAX_FILES)
      .flatMap(({ head, base, added, removed }) => [...linesOf(head, added), ...linesOf(base, removed)])
      .filter(({ file, line, text }) => text.length < MAX_LINE && !file.isTestAt(line))
      .filter(({ text }) => kind !== "code" || !isComment(text));
  }

  /** Files of a kind with a passing line that holds one of the spellings. None when over `most` have: it is too common. */
  paths(spellings: string[], kind: TextKind, most: number, test: (line: string) => boolean): string[] {
    const found = new Set<string>();
    for (const spelling of spellings) {
      const [rarest, ...others] = unique(namesIn(spelling))
        .map((name) => this.workspace.mentions(name))
        .sort((a, b) => a.size - b.size);
      for (const path of rarest?.keys() ?? []) {
        if (found.has(path) || !others.every((files) => files.has(path)) || this.kindOf(path) !== kind) continue;
        const bytes = this.workspace.bytesOf(path);
        this.left -= bytes.length;
        if (this.left < 0) return [];
        if (!hasLine(bytes, spelling, test) || !ensure(this.readable, path, () => this.reading.isReadable(path)))
          continue;
        if (found.add(path).size > most) return [];
      }
    }
    return [...found];
  }

  /** The lines of a file that hold one of the spellings. */
  places(path: string, spellings: string[]): ChangedLine[] {
    // Plain text costs no parsing.
    const file = this.workspace.languageAt(path) ? this.workspace.open(path) : this.workspace.openRegardless(path);
    if (!file) return [];
    return linesFrom(1, file.lines.length)
      .filter((line) => file.line(line).length < MAX_LINE && spellings.some((word) => file.line(line).includes(word)))
      .map((line) => ({ file, line, text: file.line(line) }));
  }

  isChanged({ file, line }: Place): boolean {
    return this.edits.touches(file, line);
  }
}

/** The first line to give each name, for at most `most` names. */
export function firstOfEach(lines: ChangedLine[], most: number, namesOn: (line: ChangedLine) => string[]) {
  const first = new Map<string, ChangedLine>();
  for (const line of lines) for (const name of namesOn(line)) ensure(first, name, () => line);
  return [...first].slice(0, most);
}
