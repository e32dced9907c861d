// The ways in which a type or a module may offer a name that its source does not declare.

import { ensure, unique } from "../../../collections.ts";
import { isFunction } from "../../../resolve/evaluator.ts";
import type { ScopeValue, Value } from "../../../resolve/values.ts";
import { headName, type Reference } from "../../../syntax/facts.ts";
import { lexemesOf } from "../../../text/lexemes.ts";
import { linesFrom } from "../../../text/lines.ts";
import { wholeWord } from "../../../text/words.ts";
import { isVisibility } from "../../../workspace/signature.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { entityKey, ownerOf, scopeKey } from "../../../workspace/symbols.ts";
import type { AddedDefinition, UnreadLine } from "../inspection/added-lines.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { wildcardsOf } from "../unresolved/written.ts";
import { isNamedAgain } from "./added-code.ts";
import { type Doubt, type Doubts, LIKELY, possible, UNCHECKED } from "./doubt.ts";

const MAX_SUPERTYPES = 40;
const MAX_EXTENDING_FILES = 20;

/** The types in which a reference's name is sought: its receiver's or, for a bare name, those round it. */
export function typesSearched({ resolver }: Inquiry, file: SourceFile, { receiver, scope }: Reference): Value[] {
  if (receiver) return resolver.evaluator.valuesOf(receiver, file);
  const types: Value[] = [];
  for (let id = scope; id > 0 && file.language?.bareMembers === "methods"; id = file.scope(id).parent) {
    const { kind, owner } = file.scope(id);
    if (kind === "class" || kind === "extension")
      types.push(...resolver.evaluator.valuesOf({ is: "scope", scope: id }, file));
    // A method that is written outside its type sees the members all the same.
    else types.push(...resolver.evaluator.valuesOf(owner, file).filter(({ is }) => is === "scope"));
  }
  return types;
}

/** `lost` is the member that the type had under this name, if any. */
export function doubtsOfType(inquiry: Inquiry, type: ScopeValue, name: string, lost?: CodeSymbol): Doubts {
  const question = `type ${name} ${scopeKey(type)} ${lost && entityKey(lost)}`;
  return ensure(inquiry.knownDoubts, question, () => [
    doubtOfLibraryBase(inquiry, type, lost),
    ...doubtsOfOurAncestry(inquiry, type, name),
  ]);
}

function doubtOfLibraryBase(inquiry: Inquiry, type: ScopeValue, lost?: CodeSymbol): Doubt | undefined {
  const { foreign } = ancestryOf(inquiry, type);
  if (!foreign) return undefined;
  if (lost && overridesOpenly(lost)) return LIKELY;
  // Where an override must say so, a member that did not had nothing above it.
  const mark = type.file.language?.checks.overriding;
  const isRuledOut = lost && mark?.isRequired && gainedWords(inquiry, type).length === 0 && !callsNamesake(lost);
  return isRuledOut ? undefined : possible(`it is inherited from ${foreign}`);
}

/** What the type, and its supertypes in the project, may offer. */
export function doubtsOfOurAncestry(inquiry: Inquiry, type: ScopeValue, name: string): Doubts {
  const { types } = ancestryOf(inquiry, type);
  const opener = type.file.opener(type.scope);
  const isInSecondDeclaration = ({ parent, path }: AddedDefinition) =>
    parent &&
    parent.name === opener?.name &&
    (type.file.side === "base" || path !== type.file.path || parent.line !== opener.line);
  return [
    ...types.flatMap((one) => doubtsOfOwnText(inquiry, one, name)),
    // A second declaration of the type merges with the first.
    inquiry.added.definitionsOf(name).some(isInSecondDeclaration) && LIKELY,
    // A hook of a mixin may hand on what lies beside it.
    types.some(
      ({ file }) => file.language?.checks.mixesIn && file !== type.file && file.symbolsNamed(name).length > 0,
    ) && LIKELY,
  ];
}

/** A member that is written for another type, or for any, may serve this one too. `suits` leaves out those that cannot. */
export function doubtsFromExtensions(
  inquiry: Inquiry,
  type: ScopeValue,
  name: string,
  suits: (member: CodeSymbol) => boolean,
): Doubts {
  const { workspace, resolver } = inquiry;
  const { language } = type.file;
  if (!language?.lendsMembers) return [];
  const { types } = ancestryOf(inquiry, type);
  const isOurs = (value: Value) => value.is !== "scope" || types.some((one) => isSame(one, value));
  const mayServe = (member: CodeSymbol) => {
    const owner = ownerOf(member);
    if (owner) return resolver.evaluator.valuesOf(owner, member.file).every(isOurs);
    const { parent, file } = member;
    return parent !== undefined && language.lendsMembers?.holder?.test(file.line(parent.line));
  };
  return workspace
    .kinMentioning(name, language)
    .slice(0, MAX_EXTENDING_FILES)
    .flatMap((path) => workspace.open(path)?.symbolsNamed(name) ?? [])
    .filter((member) => member.reach === "member" && suits(member) && mayServe(member))
    .map(({ file, line }) =>
      inquiry.edits.touches(file, line) ? LIKELY : possible(`the one in ${file.path} applies`),
    );
}

/** For a module that is one file. */
export function doubtsOfModule(inquiry: Inquiry, file: SourceFile, name: string): Doubts {
  const { evaluator } = inquiry.resolver;
  const isForeign = (values: Value[]) =>
    values.length === 0 || values.some(({ is }) => is !== "module" && is !== "scope");
  const passedOn = wildcardsOf(file).map((term) => evaluator.valuesOf(term, file));
  // CommonJS offers the members of one value.
  const wholes = file.declared(0, "default", "export").filter(({ line }) => !/\bdefault\b/.test(file.line(line)));
  const offered = wholes.map((whole) => evaluator.valuesOfSymbols([whole]));
  return [
    [...passedOn, ...offered].some(isForeign) && possible(`${file.path} passes it on from a library`),
    ...offered.flat().flatMap((value) => (value.is === "scope" ? doubtsOfOwnText(inquiry, value, name) : [])),
    ...doubtsOfOwnText(inquiry, { is: "scope", file, scope: 0 }, name),
  ];
}

/** The heading of a type, with its annotations, as lexemes. */
export function headingOf({ file, start, signatureEnd, line, name }: CodeSymbol): string[] {
  const all = lexemesOf(linesFrom(start, Math.max(line, signatureEnd)).map((at) => file.codeOn(at)));
  const body = all.indexOf(
    "{",
    all.lastIndexOf(name, all.indexOf("{") < 0 ? undefined : all.indexOf("{", all.indexOf(name))),
  );
  return body < 0 ? all : all.slice(0, body);
}

/** Generators, members that answer to any name, and what the change adds to the holder that we cannot read. */
export function doubtsOfOwnText(inquiry: Inquiry, holder: ScopeValue, name: string): Doubts {
  return ensure(inquiry.knownDoubts, `text ${name} ${scopeKey(holder)}`, () => readOwnText(inquiry, holder, name));
}

function readOwnText(inquiry: Inquiry, holder: ScopeValue, name: string): Doubts {
  const { file, scope } = holder;
  const opener = scope === 0 ? undefined : file.opener(scope);
  const extent = scope === 0 ? { start: 1, end: file.lines.length } : (opener ?? file.scope(scope));
  const text = file.lines.slice(Math.max(0, extent.start - 1), extent.end).join("\n");
  const title = opener?.name ?? file.path;
  const isReplaced = () => isNamedAgain(inquiry, name, file);
  const open = (unless: string, ifReplaced: Doubt) => (isReplaced() ? ifReplaced : possible(unless));

  const answers = (member: string) =>
    scope === 0 ? file.declared(0, member, "lexical") : inquiry.resolver.evaluator.lookup.members(holder, member);
  const catchAll = file.language?.checks.catchAlls?.find((member) =>
    answers(member).some((one) => one.file.side === "head"),
  );
  const generators = (file.language?.checks.generators ?? []).filter(
    ({ mark, names, isFileWide }) =>
      mark.test(isFileWide ? file.lines.join("\n") : text) && (names?.test(name) ?? true),
  );
  const isAbout = (place: UnreadLine) => {
    const isHere = file.side === "head" && place.path === file.path;
    const owner = isHere ? file.symbolAt(place.line) : undefined;
    if (!opener) return isHere && !owner;
    return owner === opener || owner?.parent === opener || isOutsideMention(place, opener.name);
  };
  const unread = inquiry.added.unread.find(isAbout);
  const gained = [...gainedWords(inquiry, holder), ...((opener && inquiry.added.traits.get(opener.name)) ?? [])];
  return [
    catchAll && open(`${title} answers to it through ${catchAll}`, UNCHECKED),
    ...generators.map(({ names }) => (names ? UNCHECKED : open(`${title} has it generated`, UNCHECKED))),
    file.scope(scope).kind === "object" && /[{,]\s*\.\.\./.test(text) && open("a spread supplies it", LIKELY),
    unread && open(`${unread.path}:${unread.line} supplies it`, LIKELY),
    gained.length > 0 && open(`${title} gets it with ${gained[0]}`, LIKELY),
  ];
}

/** The line names the type, or lies in a block that extends it. */
function isOutsideMention({ code, extended }: UnreadLine, type: string): boolean {
  return extended.includes(type) || (code.includes(type) && new RegExp(wholeWord(type)).test(code));
}

/** The words that the change adds to a type's heading: supertypes, annotations and modifiers. */
function gainedWords({ workspace }: Inquiry, { file, scope }: ScopeValue): string[] {
  const now = scope === 0 ? undefined : file.opener(scope);
  const earlier = now && now.kind !== "variable" ? workspace.counterpartOf(now) : undefined;
  if (!now || !earlier) return [];
  const known = new Set([...headingOf(earlier), ...(file.language?.checks.plainDecorators ?? [])]);
  return headingOf(now).filter((word) => /^\w/.test(word) && !known.has(word) && !isVisibility(word));
}

/** The type with its supertypes in the project, and the name of one that lies outside. */
export function ancestryOf(
  { resolver: { evaluator } }: Pick<Inquiry, "resolver">,
  type: ScopeValue,
): { types: ScopeValue[]; foreign?: string } {
  const types = [type];
  let foreign: string | undefined;
  for (const { file, scope } of types) {
    if (types.length > MAX_SUPERTYPES) return { types, foreign: "a distant supertype" };
    for (const base of file.scope(scope).bases.filter((term) => !file.language?.library.markers?.has(headName(term)))) {
      const values = evaluator.valuesOf(base, file);
      if (values.length === 0 || values.some(({ is }) => is !== "scope") || values.some(isFunction))
        foreign ??= headName(base) || "a library";
      const above = values.filter((value) => value.is === "scope").filter((value) => !isFunction(value));
      types.push(...unique(above).filter((value) => !types.some((one) => isSame(one, value))));
    }
  }
  return { types, foreign };
}

/** It was marked as an override, or called the member that it replaced. */
function overridesOpenly({ file, name, start, line, end }: CodeSymbol): boolean {
  const callsAbove = new RegExp(`\\b(super|parent|base)\\b[^;]*${wholeWord(name)}|^\\s*super\\b(?![.(])`);
  const mark = file.language?.checks.overriding?.mark;
  return linesFrom(start, end).some(
    (at) => (at <= line && mark?.test(file.line(at))) || (at >= line && callsAbove.test(file.line(at))),
  );
}

/** An overload needs no mark, and often hands over to the inherited one of its name. */
function callsNamesake({ file, name, line, end }: CodeSymbol): boolean {
  return file.referencesTo(name).some((use) => use.usage === "call" && line <= use.line && use.line <= end);
}

function isSame(a: ScopeValue, b: ScopeValue): boolean {
  return a.file === b.file && a.scope === b.scope;
}
