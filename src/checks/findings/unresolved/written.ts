// What each changed file newly names, or has stopped importing. Most files have nothing to look up, and are not judged.

import { ensure, unique } from "../../../collections.ts";
import type { Language } from "../../../languages/language.ts";
import { anyTopDeclaration } from "../../../languages/line-looks.ts";
import { Resolver } from "../../../resolve/resolver.ts";
import type { ModuleValue } from "../../../resolve/values.ts";
import type { Reference, Term } from "../../../syntax/facts.ts";
import { linesFrom, linesWith } from "../../../text/lines.ts";
import { wholeWord } from "../../../text/words.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { hasFileModules } from "../../shared/language-traits.ts";
import type { Part } from "../inspection/inquiry.ts";

const OPEN_ATTRIBUTE = /#!?\[[^\]]*$/;
const MOST_ATTRIBUTE_LINES = 10;

export interface WrittenImport {
  specifier: string;
  line: number;
  /** The file that it led to before its own file moved. */
  meant?: string;
}

export interface DroppedName {
  name: string;
  /** The line of base that imported it. */
  line: number;
}

/** The suspects in one file of head. */
export interface Written {
  path: string;
  /** Those that lead to no file of the project. */
  imports: WrittenImport[];
  /** Names that it takes from a module of the project, whose text does not plainly declare them. */
  taken: Pick<Reference, "name" | "line">[];
  dropped: DroppedName[];
}

/** A name that the module at `path` passed on from another, until the change removed the wildcard. */
export interface WithdrawnName extends DroppedName {
  path: string;
  language: Language;
}

export function writtenIn(part: Part): Written[] {
  const { workspace, edits } = part;
  const { evaluator } = new Resolver(workspace);
  // No file is parsed for this first look.
  const modulesOf = (term: Term | undefined, file: SourceFile) =>
    workspace.meter.withoutOpening(() => evaluator.valuesOf(term, file)).filter((value) => value.is === "module");
  const known = new Map<string, boolean>();
  const isDeclared = (module: ModuleValue, name: string) =>
    ensure(known, `${name} ${module.path}`, () => declares(workspace, module, name));

  return part.changes.flatMap(({ path, status, skipped }): Written[] => {
    const { added = new Set<number>(), removed = new Set<number>() } = edits.fileAt(path) ?? {};
    const isMoved = status === "renamed";
    if (skipped || !(isMoved || added.size + removed.size > 0) || !workspace.isKeptByHand(path)) return [];
    const head = workspace.languageAt(path) && workspace.open(path);
    if (!head?.language) return [];
    const base = workspace.counterpart(head);
    const lines = isMoved ? linesFrom(1, head.lines.length) : [...added];
    const references = lines.flatMap((line) =>
      head.referencesOn(line).filter(({ usage }) => added.has(line) || usage === "import"),
    );
    const taken = references
      .filter((use) => mayTakeFromModule(head, use))
      .filter(({ name, receiver }) => modulesOf(receiver, head).some((module) => !isDeclared(module, name)))
      .map(({ name, line }) => ({ name, line }));
    const imports = [
      ...foreignImports(workspace, head, base, lines),
      ...packagesInPaths(head, references).filter(({ term }) => modulesOf(term, head).length === 0),
    ].map(({ specifier, line, meant }: WrittenImport) => ({ specifier, line, meant }));
    const aliases = base?.symbols.filter(
      ({ kind, reach, line }) => kind === "alias" && reach === "lexical" && removed.has(line),
    );
    const dropped = [...(aliases ?? []), ...(base ? namesOfLostWildcards(part, base, base.wildcards) : [])]
      .filter(({ name }) => head.declared(0, name, "lexical").length === 0 && workspace.mentions(name).has(path))
      .map(({ name, line }) => ({ name, line }));
    return imports.length + taken.length + dropped.length > 0 ? [{ path, imports, taken, dropped }] : [];
  });
}

export function withdrawnIn(part: Part): WithdrawnName[] {
  return part.edits.files.flatMap(({ base, head }) => {
    const language = head?.language;
    if (!base || !language?.wildcardText) return [];
    const names = namesOfLostWildcards(part, base, wildcardsOf(base));
    return names.map((one) => ({ ...one, path: head?.path ?? base.path, language }));
  });
}

/** The modules whose every name a file imports or passes on. */
export function wildcardsOf(file: SourceFile): Term[] {
  return [...file.scope(0).bases, ...file.wildcards];
}

/** The line among `lines` that spells the specifier, by choice one on which no other name is used. */
function lineOfImport(file: SourceFile, specifier: string, lines: number[]): number | undefined {
  const holders = lines.filter((line) => file.line(line).includes(specifier));
  const written = new RegExp(`(?<![\\w./-])${wholeWord(specifier)}(?![/-])`);
  const spelled = holders.filter((line) => written.test(file.codeOn(line)));
  return spelled.find((line) => file.referencesOn(line).every(({ usage }) => usage === "import")) ?? spelled[0];
}

/** In an import or, where a module is a file or a folder, through a name that was imported. */
function mayTakeFromModule(file: SourceFile, { usage, receiver }: Reference): boolean {
  const exports = file.language?.checks.exports;
  const isImported = (term?: Term): boolean =>
    term?.is === "module" ||
    (term?.is === "member" && isImported(term.of)) ||
    (term?.is === "name" && file.symbolsNamed(term.name).some(({ kind }) => kind === "alias"));
  if (!exports) return false;
  return usage === "import" || ((hasFileModules(file.language) || exports.isFolder === true) && isImported(receiver));
}

function foreignImports({ modules }: Workspace, head: SourceFile, base: SourceFile | undefined, lines: number[]) {
  const { language, path } = head;
  if (!language?.checks.ecosystem && !(language && modules.on("head", language).expected)) return [];
  return [...head.imports].flatMap((specifier): WrittenImport[] => {
    const isOld = base?.imports.has(specifier);
    // An import of a file that the change removes has a check of its own.
    if ((isOld && base?.path === path) || modules.find(language, (own) => own.resolve(specifier, path)) !== undefined)
      return [];
    if (language.checks.ecosystem?.builtIn?.has(specifier)) return [];
    const meant = base && isOld ? modules.on("base", language).resolve(specifier, base.path) : undefined;
    const line = isOld && meant === undefined ? undefined : lineOfImport(head, specifier, lines);
    return line ? [{ specifier, line, meant }] : [];
  });
}

/** Where a library is named with no import, as in `regex::Regex`. */
function packagesInPaths(file: SourceFile, references: Reference[]) {
  if (!file.language?.checks.ecosystem?.namesPackagesInPaths) return [];
  return references.flatMap(({ receiver: term, line }) =>
    term?.is === "name" && startsPath(term.name, file, line) && file.symbolsNamed(term.name).length === 0
      ? { specifier: term.name, line, term }
      : [],
  );
}

/** In an attribute, as in `#[case::empty]`, a path means whatever a macro makes of it. */
function startsPath(name: string, file: SourceFile, line: number): boolean {
  const at = file.codeOn(line).indexOf(`${name}::`);
  if (at < 0) return false;
  const above = linesFrom(Math.max(1, line - MOST_ATTRIBUTE_LINES), line - 1).map((one) => file.codeOn(one));
  return !OPEN_ATTRIBUTE.test(above.join("") + file.codeOn(line).slice(0, at));
}

function declares(workspace: Workspace, { path, language }: ModuleValue, name: string): boolean {
  // Every library adds to the root of a namespace.
  if (!language.checks.exports || path === "" || language.checks.exports.builtIn?.test(name)) return true;
  if (workspace.modules.on("head", language).submodule?.(path, name)) return true;
  if (!workspace.after.files.has(path))
    return (
      workspace.declarations.files({ name, language, what: "topDeclaration", side: "head", module: path }).length > 0
    );
  const declaration = (language.checks.exports?.declaration ?? anyTopDeclaration)(wholeWord(name));
  return linesWith(workspace.after.text(path), name).some((line) => !/^\s/.test(line) && declaration.test(line));
}

function namesOfLostWildcards({ workspace, resolver, edits }: Part, base: SourceFile, terms: Term[]): DroppedName[] {
  const { wildcardText = "" } = base.language ?? {};
  const removed = [...(edits.fileOf(base)?.removed ?? [])];
  const line = wildcardText && removed.find((at) => base.line(at).includes(wildcardText));
  if (!line) return [];
  const filesBehind = (file: SourceFile, sources: Term[]) =>
    sources
      .flatMap((term) => resolver.evaluator.valuesOf(term, file))
      .flatMap((value) => (value.is === "module" && workspace.openEither(value.path)) || []);
  const head = workspace.counterpart(base);
  const kept = head ? filesBehind(head, wildcardsOf(head)) : [];
  const files = new Set(filesBehind(base, terms).filter((file) => !kept.includes(file)));
  for (const file of files) for (const next of filesBehind(file, wildcardsOf(file))) files.add(next);
  const offered = [...files].flatMap((file) => file.symbolsIn(0).filter(({ unexported }) => !unexported));
  return unique(offered.map(({ name }) => name))
    .filter((name) => name !== "default")
    .map((name) => ({ name, line }));
}
