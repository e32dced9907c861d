// The reverse of resolving: from a definition to the lines that use it.

import { bestFirst, interleave, unique } from "../collections.ts";
import { classify, isTestPath, subjectOf } from "../files/classify.ts";
import type { OtherName } from "../languages/language.ts";
import { closeness } from "../languages/paths.ts";
import { moduleNameOf } from "../languages/registry.ts";
import type { Term } from "../syntax/facts.ts";
import { OPEN_FILES_ALLOWANCE } from "../workspace/allowances.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { entityKey, isConstructor, ownerName, subjectFor } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { otherNamesOf } from "./generated.ts";
import type { Link } from "./links.ts";
import { isVisibleOutside, renamingsIn, wordFor } from "./renamings.ts";
import type { Resolver } from "./resolver.ts";

/** A call to what a method overrides may or may not reach it. */
const THROUGH_SUPERTYPE = 0.8;
const USUAL_FILE_BYTES = 30_000;
/** Above any other odds. */
const PASSES_PARAMETER = 10;
const ENOUGH_USES = 24;

/** The search for one symbol's users. It goes a file at a time, so that many searches can share an allowance. */
export class UserSearch {
  readonly links: Link[] = [];
  /** The symbol and what it overrides, each with the chance that a use of it reaches the symbol. */
  private readonly family: Map<string, number>;
  private readonly familyPaths: Set<string>;
  /** The types through which it can be reached. */
  private readonly holderNames: string[];
  private readonly names = new Set<string>();
  private readonly otherNames: OtherName[];
  private readonly seen = new Set<string>();
  /** The files yet to be examined, likeliest first. */
  pending: string[] = [];

  /** Files that name one of `parameters` beside the symbol are examined first. */
  constructor(
    private readonly workspace: Workspace,
    private readonly resolver: Resolver,
    readonly symbol: CodeSymbol,
    private readonly parameters: string[] = [],
  ) {
    const above = isConstructor(symbol) ? [] : resolver.hierarchy.overridden(symbol);
    this.family = new Map([...above.map((s) => [entityKey(s), THROUGH_SUPERTYPE] as const), [entityKey(symbol), 1]]);
    this.familyPaths = new Set([symbol, ...above].map(({ file }) => file.path));
    this.holderNames = [symbol, ...above].flatMap((member) => ownerName(member) ?? []);
    const subject = subjectFor(symbol);
    this.names.add(symbol.name).add(subject.name);
    const home = symbol.file.side === "head" ? symbol.file : workspace.counterpart(symbol.file);
    if (home) this.enqueue([home.path]);
    if (isVisibleOutside(subject)) this.widen(subject.name, symbol.file);
    this.otherNames = otherNamesOf(symbol);
    for (const { name, seenFrom } of this.otherNames) this.enqueueMentions(name, seenFrom);
    for (const name of workspace.autoImportNames(subject)) this.widen(name, symbol.file);
  }

  /** Files that mention the symbol and are yet to be examined. */
  get unsearched(): number {
    return this.pending.length;
  }

  /** Examines the next file that is open or, if `mayParse`, the next of any. False when there is none. */
  step(mayParse: boolean): boolean {
    const at = mayParse ? 0 : this.pending.findIndex((path) => this.workspace.isOpen(path));
    const [path] = at < 0 ? [] : this.pending.splice(at, 1);
    const file = path === undefined ? undefined : this.workspace.open(path);
    if (file) this.examine(file);
    return file !== undefined;
  }

  private examine(file: SourceFile): void {
    const { symbol } = this;
    const { own, offered } = renamingsIn(this.workspace, this.resolver, file, {
      names: [...this.names],
      constructorName: isConstructor(symbol) ? symbol.name : undefined,
      isSought: (other) => entityKey(other) === entityKey(symbol) || other === subjectFor(symbol),
    });
    const names = [...this.names, ...own];
    for (const name of offered) this.widen(name, file);
    const generated = this.otherNames.filter(({ seenFrom }) => !seenFrom || seenFrom === file.language?.name);
    for (const name of unique([...names, ...generated.map(({ name }) => name)])) {
      for (const reference of file.referencesTo(name)) {
        const targets = this.resolver.resolve(file, reference, this.familyPaths);
        const confidence = Math.max(
          0,
          ...targets.map((t) => t.confidence * (this.family.get(entityKey(t.symbol)) ?? 0)),
          Number(reference.quoted === "fixture" && targets.some((t) => this.isWrappedBy(t.symbol))),
        );
        // `super.f()` in a sibling class reaches the supertype's f, and no other.
        if (confidence === 0 || (confidence < 1 && isSuperCall(reference.receiver))) continue;
        this.links.push({ file, line: reference.line, usage: reference.usage, target: symbol, confidence, reference });
      }
    }
    if (symbol.reach !== "member" || isConstructor(symbol)) return;
    for (const member of file.symbolsNamed(symbol.name)) {
      if (!member.standalone || !this.resolver.hierarchy.overridden(member).includes(symbol)) continue;
      this.links.push({ file, line: member.line, usage: "override", target: symbol, confidence: 1 });
    }
  }

  /** A fixture that overrides ours and asks for it passes it on to the tests below. */
  private isWrappedBy(fixture: CodeSymbol): boolean {
    const { file, name, line, end } = fixture;
    const asks = file.referencesTo(name).some((use) => use.quoted === "fixture" && line <= use.line && use.line <= end);
    const wrapped = asks ? this.resolver.evaluator.lookup.fixtures.find(file, name, fixture) : [];
    return wrapped.some((one) => this.family.has(entityKey(one)));
  }

  private widen(name: string, exporter: SourceFile): void {
    this.names.add(name);
    this.enqueueMentions(wordFor(name, exporter));
  }

  private enqueueMentions(word: string, seenFrom?: string): void {
    const { workspace } = this;
    const paths = workspace
      .kinMentioning(word, this.symbol.file.language)
      .filter((path) => !seenFrom || workspace.languageAt(path)?.name === seenFrom);
    const ranked = bestFirst(paths, (path) => this.odds(path, word));
    const sources = ranked.filter((path) => !isTestPath(path));
    this.enqueue(interleave([sources, ranked.filter(isTestPath)]));
  }

  private enqueue(paths: string[]): void {
    this.pending = interleave([this.pending, paths.filter((path) => !this.seen.has(path))]);
    for (const path of paths) this.seen.add(path);
  }

  /** How likely a file is to hold a real use, for what it costs to parse. */
  private odds(path: string, word: string): number {
    const { workspace, symbol } = this;
    const bytes = workspace.bytesOf(path);
    const clues = [
      this.holderNames.some((name) => workspace.mentions(name).has(path)),
      workspace.mentions(moduleNameOf(symbol.file.path)).has(path),
      subjectOf(path) === subjectOf(symbol.file.path),
    ];
    const isUsed =
      symbol.reach !== "member" || isConstructor(symbol) || bytes.includes(`.${word}`) || bytes.includes(`:${word}`);
    const odds = (0.5 + clues.filter(Boolean).length + closeness(path, symbol.file.path)) * (isUsed ? 1 : 0.2);
    const passes = (name: string) =>
      workspace.mentions(name).has(path) && workspace.text.hasLine(path, word, (line) => line.includes(name));
    if (this.parameters.some(passes)) return PASSES_PARAMETER + odds;
    return (odds * (classify(path).isSample ? 0.3 : 1)) / Math.sqrt(1 + bytes.length / USUAL_FILE_BYTES);
  }
}

function isSuperCall(receiver: Term | undefined): boolean {
  return receiver?.is === "super" || (receiver?.is === "call" && receiver.of.is === "super");
}

/** Runs the searches in turn while the allowance lasts. A search that has plenty goes on only in open files. */
export function runSearches(workspace: Workspace, searches: UserSearch[]): void {
  const hasPlenty = ({ links }: UserSearch) => {
    const sure = links.filter(({ confidence, usage }) => confidence >= THROUGH_SUPERTYPE && usage !== "import");
    const tests = sure.filter(({ file, line }) => file.isTestAt(line)).length;
    return tests > 0 && sure.length - tests >= ENOUGH_USES;
  };
  for (let active = searches; active.length > 0; ) {
    active = active.filter((search) => workspace.meter.canOpenMore && !hasPlenty(search) && search.step(true));
  }
  const ceiling = workspace.meter.bytes + OPEN_FILES_ALLOWANCE;
  for (let active = searches; active.length > 0; ) {
    active = active.filter((search) => workspace.meter.bytes < ceiling && search.step(false));
  }
}
