// The trees, parsed on demand: a file is parsed when a step first asks for it, while that step's allowance lasts.

import { ensure } from "../collections.ts";
import type { Language } from "../languages/language.ts";
import { languageOf } from "../languages/registry.ts";
import type { Comparison } from "../repo/comparison.ts";
import { decodeText, splitLines } from "../repo/decode.ts";
import type { TextFile } from "../repo/snapshot.ts";
import type { NameIndex } from "../search/name-index.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { Outline } from "../syntax/outline.ts";
import type { ParsedTree } from "../syntax/parser.ts";
import type { Tree } from "../syntax/tree.ts";
import { WorkMeter } from "./allowances.ts";
import { type DeclarationKind, Declarations } from "./declarations.ts";
import { Modules } from "./modules.ts";
import { Namesakes } from "./namesakes.ts";
import type { CodeSymbol } from "./source-file.ts";
import { SourceFile } from "./source-file.ts";
import { parameterTypes } from "./symbols.ts";
import type { TextCache } from "./text-cache.ts";
import { TextSearch } from "./text-search.ts";
import type { Side } from "./trees.ts";
import { Trees } from "./trees.ts";

/** What reading a byte costs, against parsing it. */
const READING_COST = 0.04;
const MAX_PARSED_FILE_BYTES = 1_000_000;
export const SPENT = "past the limit on parsing";

export interface Parses {
  /** `file` names the path and side that the text is from. The facts of a passing parse are not kept in memory. */
  facts(text: string, grammar: Grammar, file: string, isPassing?: boolean): Facts;
  tree(text: string, grammar: Grammar, file: string): ParsedTree | undefined;
}

export class Workspace extends Trees {
  readonly meter = new WorkMeter();
  readonly text: TextSearch = new TextSearch(this, this.meter);
  readonly modules: Modules = new Modules(this);
  readonly declarations: Declarations;
  /** Source that was opened, but not parsed in full, with the reason. */
  readonly unparsed = new Map<string, string>();
  /** The paths that were opened since this was last cleared, for the first time or not. */
  readonly asked = new Set<string>();
  private readonly opened = { head: new Map<string, SourceFile>(), base: new Map<string, SourceFile>() };
  private readonly namesakes = new Namesakes();
  private readonly otherPaths = { head: new Map<string, string>(), base: new Map<string, string>() };

  constructor(
    comparison: Pick<Comparison, "after" | "before" | "changes" | "paths">,
    index: NameIndex,
    private readonly parses: Parses,
    private readonly textCache?: TextCache,
  ) {
    super(comparison, index);
    this.declarations = new Declarations(this, this.text, this.modules, textCache);
    for (const { path, basePath, status } of this.changes) {
      if (basePath === undefined || status === "deleted") continue;
      this.otherPaths.head.set(path, basePath);
      this.otherPaths.base.set(basePath, path);
    }
  }

  /** The same trees with nothing yet opened or spent, for a second analysis. */
  afresh(): Workspace {
    return new Workspace(this, this.index, this.parses, this.textCache);
  }

  /** A fresh workspace whose parses are not cached, so that it leaves nothing in memory once it is dropped. */
  uncached(): Workspace {
    const facts: Parses["facts"] = (text, grammar, file) => this.parses.facts(text, grammar, file, true);
    return new Workspace(this, this.index, { ...this.parses, facts });
  }

  /** Undefined for a file that does not exist, or that is new when the allowance is spent. */
  open(path: string, side: Side = "head"): SourceFile | undefined {
    return this.meter.canOpenMore ? this.openRegardless(path, side) : this.opened[side].get(path);
  }

  /** With the allowance spent, a new file is opened as plain text. */
  openRegardless(path: string, side: Side = "head"): SourceFile | undefined {
    const stored = this.snapshot(side).files.get(path);
    this.asked.add(path);
    return stored && ensure(this.opened[side], path, () => this.read(stored, side));
  }

  /** Head's file, or else the one that the change deleted or renamed. */
  openEither(path: string): SourceFile | undefined {
    return this.open(path) ?? this.open(path, "base");
  }

  filesOpened(side: Side): SourceFile[] {
    return [...this.opened[side].values()];
  }

  isOpen(path: string): boolean {
    return this.opened.head.has(path);
  }

  /** Files of the language's family with a line that looks like such a declaration of `name`. Base has only changed files. */
  filesDeclaring(name: string, language: Language, what: DeclarationKind, side: Side = "head"): string[] {
    return this.declarations.files({ name, language, what, side });
  }

  override kinMentioning(name: string, language: Language | undefined): string[] {
    const spellings = (language && this.modules.on("head", language).spellings?.(name)) ?? [];
    return [...new Set([name, ...spellings].flatMap((word) => super.kinMentioning(word, language)))];
  }

  /** The names under which other files use a default export without importing it. */
  autoImportNames({ name, file: { language, path, side } }: CodeSymbol): string[] {
    return (name === "default" && language && this.modules.on(side, language).namesOfDefault?.(path)) || [];
  }

  /** The other version of a changed file. */
  counterpart({ path, side }: SourceFile): SourceFile | undefined {
    const other = this.otherPaths[side].get(path);
    return other === undefined ? undefined : this.open(other, side === "head" ? "base" : "head");
  }

  /** The same definition in the other version of its file. */
  counterpartOf(symbol: CodeSymbol): CodeSymbol | undefined {
    const alike = (file?: SourceFile) => (file ? this.namesakes.of(symbol, file) : []);
    const other = this.counterpart(symbol.file);
    // It may lie in a body that is not yet parsed.
    const holder = symbol.parent?.kind === "class" ? symbol.parent.parent : symbol.parent;
    const otherHolder = holder && this.counterpartOf(holder);
    if (otherHolder) other?.reveal([otherHolder.end - 1, otherHolder.end]);
    const others = alike(other);
    const own = alike(symbol.file);
    if (!symbol.file.language?.overloads) return others[own.indexOf(symbol)] ?? others[0];
    // An overload that kept its parameters is itself. The others pair off in order.
    const same = others.find((one) => parameterTypes(one) === parameterTypes(symbol));
    const unpaired = (these: CodeSymbol[], those: CodeSymbol[]) =>
      these.filter((one) => !those.map(parameterTypes).includes(parameterTypes(one)));
    return same ?? unpaired(others, own)[unpaired(own, others).indexOf(symbol)];
  }

  /** The facts of the whole text at once, at no cost to any allowance. */
  parseWhole(file: SourceFile): Facts | undefined {
    const grammar = this.grammarOf(file);
    return grammar && this.parses.facts(`${file.lines.join("\n")}\n`, grammar, `${file.side} ${file.path}`);
  }

  /** Each file's tree, less the definitions that hold none of its `lines`. Those are most of it, and of the cost. */
  treesRound(wanted: { file: SourceFile; lines: number[] }[]): (Tree | undefined)[] {
    const parse = (file: SourceFile, lines: readonly string[]) => {
      const grammar = this.grammarOf(file);
      return grammar && this.parses.tree(`${lines.join("\n")}\n`, grammar, `${file.side} ${file.path}`);
    };
    const parts = wanted.map(({ file, lines }) => parse(file, file.linesRound(lines)));
    const isCutBadly = wanted.some(({ file }, at) => parts[at]?.hasError && !file.hasSyntaxErrors);
    return (isCutBadly ? wanted.map(({ file }) => parse(file, file.lines)) : parts).map((parsed) => parsed?.root);
  }

  private grammarOf({ path, side, language }: SourceFile): Grammar | undefined {
    return language && languageOf(path, this.snapshot(side).files.get(path)?.bytes)?.grammar;
  }

  private read(file: TextFile, side: Side): SourceFile {
    const { path, bytes } = file;
    const lines = this.textCache?.linesOf(file) ?? splitLines(decodeText(bytes));
    const known = languageOf(path, bytes);
    const mayParse = known && bytes.length <= MAX_PARSED_FILE_BYTES && this.meter.canOpenMore;
    const outline = mayParse
      ? Outline.read(lines, known.grammar, (text) => this.parse(text, known.grammar, path, side))
      : undefined;
    if (known && !mayParse)
      this.unparsed.set(path, bytes.length > MAX_PARSED_FILE_BYTES ? "too large to parse" : SPENT);
    if (!outline) return new SourceFile(path, side, lines);
    this.meter.files++;
    this.meter.bytes += Math.round(READING_COST * bytes.length);
    return new SourceFile(path, side, lines, known?.language, outline);
  }

  private parse(text: string, grammar: Grammar, path: string, side: Side): Facts | undefined {
    const facts = this.meter.canParse ? this.parses.facts(text, grammar, `${side} ${path}`) : undefined;
    if (facts) this.meter.bytes += text.length;
    if (facts && !facts.isAbandoned) return facts;
    this.unparsed.set(path, facts ? "too complex to parse" : SPENT);
    return undefined;
  }
}
