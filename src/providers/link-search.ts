// For providers of links that no compiler sees: the changed lines, and the text search, by kind of file.

import type { Change } from "../change/change.ts";
import { codeLinesOf, type EditedFile, type EditSet } from "../change/edit-set.ts";
import { bestFirst, ensure } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import type { TextLine } from "../workspace/text-search.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Provider, Relation } from "./relation.ts";
import { DISCOUNTS, KINDS } from "./weights.ts";

const MAX_FILES = 40;
const MAX_LINES_PER_FILE = 200;
const MAX_LINE = 400;
const MAX_RELATIONS = 8;
const LEAST_CONFIDENCE = 0.2;

export type TextKind = "code" | "config" | "doc";

export interface PlaceWithText extends Place {
  text: string;
}

/** Makes a provider of a search by text. It keeps the surest few relations, each worth less than the one before. */
export function textProvider(find: (search: LinkSearch) => Relation[]): Provider {
  return (change, workspace) => {
    const found = workspace.meter.spend("eachTextProvider", () => find(new LinkSearch(change, workspace)));
    return bestFirst(found, ({ confidence }) => confidence)
      .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
      .slice(0, MAX_RELATIONS)
      .map((relation, rank) => {
        const isFromRemoved = relation.from?.file.side === "base" && KINDS[relation.kind].role !== "doc";
        const side = isFromRemoved ? DISCOUNTS.namedByRemovedLine : 1;
        return { ...relation, relevance: (side / (1 + rank / 8)) * change.focus.factor(relation.to) };
      });
  };
}

export class LinkSearch {
  readonly edits: EditSet;

  constructor(
    readonly change: Change,
    readonly workspace: Workspace,
  ) {
    this.edits = change.edits;
  }

  /** Undefined for tests, fixtures, sample code, data and changelogs. */
  kindOf(path: string): TextKind | undefined {
    const { kind, format, isRecord, isData, isSample } = classify(path);
    if (kind === "test") return undefined;
    if (format === "doc") return isRecord || /\.txt$/i.test(path) ? undefined : "doc";
    if (format === "config") return isData ? undefined : "config";
    const language = this.workspace.languageAt(path) ?? this.workspace.languageAt(path, "base");
    return language && !isSample ? "code" : undefined;
  }

  /** Added lines before removed ones, the most important file first. */
  changedLines(kind: TextKind): PlaceWithText[] {
    const files = this.edits.files.filter(({ change }) => !change.generated && this.kindOf(change.path) === kind);
    const linesOf = (edited: EditedFile, file: SourceFile | undefined) =>
      file
        ? codeLinesOf(edited, file.side)
            .slice(0, MAX_LINES_PER_FILE)
            .map((line) => ({ file, line, text: this.change.masker.line(file, line) }))
        : [];
    return files
      .slice(0, MAX_FILES)
      .flatMap((edited) => [...linesOf(edited, edited.head), ...linesOf(edited, edited.base)])
      .filter(({ file, line, text }) => text.length < MAX_LINE && !file.isTestAt(line));
  }

  /** Files of a kind with a passing line that holds one of the spellings. None when over `most` have: it is too common. */
  paths(spellings: string[], kind: TextKind, most: number, test: (line: string) => boolean): string[] {
    const { text } = this.workspace;
    const found = new Set<string>();
    const passes = (line: TextLine) => line.text.length < MAX_LINE && test(line.text.trimEnd());
    for (const spelling of spellings) {
      for (const path of text.filesWith(...namesIn(spelling))) {
        if (!found.has(path) && this.kindOf(path) === kind && text.linesWith(path, spelling).some(passes))
          found.add(path);
        if (found.size > most || text.ranOut) return [];
      }
    }
    return [...found];
  }

  /** The lines of a file that hold one of the spellings. */
  places(path: string, spellings: string[]): PlaceWithText[] {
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
export function firstOfEach(lines: PlaceWithText[], most: number, namesOn: (line: PlaceWithText) => string[]) {
  const first = new Map<string, PlaceWithText>();
  for (const line of lines) for (const name of namesOn(line)) ensure(first, name, () => line);
  return [...first].slice(0, most);
}
