// What the parser saw on each line that the change adds. It is plain data, so a check can ask about any of them
// without parsing its file again.

import type { EditSet } from "../../../change/edit-set.ts";
import { ensure, groupBy } from "../../../collections.ts";
import type { Language } from "../../../languages/language.ts";
import { isImport } from "../../../languages/line-looks.ts";
import { headName } from "../../../syntax/facts.ts";
import { wholeWord } from "../../../text/words.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { isLocal, isType, qualifiedName } from "../../../workspace/symbols.ts";
import type { Trees } from "../../../workspace/trees.ts";

export const ANNOTATION = /^\s*(@\w|#\[|\[[A-Z])/;
const RUNS_SOMETHING = /\w!?\s*\(|\w!\s*[[{]|\] = /;

interface AddedLine {
  path: string;
  line: number;
  /** Unset in a file that was not parsed. */
  language?: Language;
  /** Without its comments. */
  code: string;
  /** Those that it uses or declares. */
  names: string[];
  definitions: AddedDefinition[];
}

export interface AddedDefinition extends Pick<CodeSymbol, "name" | "reach"> {
  path: string;
  qualifiedName: string;
  parent?: Pick<CodeSymbol, "name" | "line">;
  isFree: boolean;
  isInScript: boolean;
}

/** A line outside functions that does something as the program loads or compiles: a macro, a call or a field's annotation. */
export interface UnreadLine extends AddedLine {
  /** The types that the blocks round it extend. */
  extended: string[];
}

export class AddedLines {
  readonly unread: UnreadLine[] = [];
  /** For each type, the traits and protocols that the change gives it from outside. */
  readonly traits = new Map<string, string[]>();
  /** Of the definitions that the change edits, adds or removes. */
  readonly changedNames = new Set<string>();
  private readonly parsed = new Map<string, Map<number, AddedLine>>();
  private readonly byWord = new Map<string, { notRead: AddedLine[]; defined: AddedDefinition[] }>();

  /** `edits` has the text of the whole change, parsed or not. */
  constructor(
    private readonly trees: Trees,
    private readonly edits: EditSet,
  ) {}

  /** Takes in one part of the change. */
  read({ files, symbols }: EditSet): void {
    for (const { name } of symbols.keys()) this.changedNames.add(name);
    for (const { head, added } of files) if (head?.language) this.readFile(head, added);
  }

  /** The lines that have the word, where the parser saw neither a use nor a declaration of it. */
  withUnreadName(name: string): AddedLine[] {
    return this.with(name).notRead;
  }

  definitionsOf(name: string): AddedDefinition[] {
    return this.with(name).defined;
  }

  private with(name: string) {
    return ensure(this.byWord, name, () => {
      const word = new RegExp(wholeWord(name));
      const all = [...this.trees.mentions(name).keys()].flatMap((path) => {
        const { head, added = [] } = this.edits.fileAt(path) ?? {};
        return [...added]
          .filter((line) => word.test(head?.line(line) ?? ""))
          .map((line) => this.parsed.get(path)?.get(line) ?? { path, line, code: "", names: [], definitions: [] });
      });
      return {
        notRead: all.filter(({ names }: AddedLine) => !names.includes(name)),
        defined: all.flatMap(({ definitions }: AddedLine) => definitions.filter((one) => one.name === name)),
      };
    });
  }

  private readFile(file: SourceFile, added: Set<number>): void {
    const { path, language } = file;
    const declared = groupBy(file.symbols, ({ line }) => line);
    const extensions = file.scopesWithOwner();
    const isInScript = isScript(file);
    const lines = ensure(this.parsed, path, () => new Map());
    for (const line of added) {
      const symbols = declared.get(line) ?? [];
      const entry: AddedLine = {
        path,
        line,
        language,
        code: file.codeOn(line),
        names: [...file.referencesOn(line), ...symbols].map(({ name }) => name),
        definitions: symbols
          .filter((symbol) => symbol.kind !== "alias" && !isLocal(symbol))
          .map((symbol) => ({ ...describe(symbol), isInScript })),
      };
      lines.set(line, entry);
      if (!isUnread(file, entry, symbols)) continue;
      const round = extensions.filter(({ start, end }) => start <= line && line <= end);
      this.unread.push({ ...entry, extended: round.map(({ owner }) => headName(owner)) });
    }
    for (const { kind, owner, start, bases } of extensions)
      if (kind === "extension" && added.has(start))
        ensure(this.traits, headName(owner), () => []).push(...bases.map(headName));
  }
}

function describe(symbol: CodeSymbol): Omit<AddedDefinition, "isInScript"> {
  const { name, reach, file, parent } = symbol;
  return {
    name,
    reach,
    path: file.path,
    qualifiedName: qualifiedName(symbol),
    parent: parent && { name: parent.name, line: parent.line },
    isFree: isFree(symbol),
  };
}

/** No class holds it. */
export function isFree({ parent, file, scope }: CodeSymbol): boolean {
  return !parent || file.scope(scope).kind !== "class";
}

/** JavaScript that neither imports nor exports shares its names with the page's other scripts. */
export function isScript({ path, lines }: SourceFile): boolean {
  return /\.js$/.test(path) && !lines.some((line) => isImport(line) || /\bexports?\b/.test(line));
}

function isUnread(file: SourceFile, { line, code }: AddedLine, declared: CodeSymbol[]): boolean {
  const owner = statementOwner(file, line);
  if (owner?.kind === "field") return ANNOTATION.test(code);
  if (owner && !(isType(owner) && line > owner.signatureEnd)) return false;
  if (isImport(code) && declared.some(({ scope }) => scope === 0)) return false;
  return (
    RUNS_SOMETHING.test(code) || file.referencesOn(line).some(({ usage }) => usage === "call" || usage === "write")
  );
}

/** A method of an object that is handed to a call, as in `mix(A, { b() {} })`, does not own the line of that call. */
function statementOwner(file: SourceFile, line: number): CodeSymbol | undefined {
  const owner = file.symbolAt(line);
  const scope = owner && file.scope(owner.scope);
  return scope?.kind === "object" && scope.start === line && !owner?.parent ? undefined : owner;
}
