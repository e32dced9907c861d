// All that may still take a call which the changed function does not.

import { bestFirst } from "../../../collections.ts";
import { closeness } from "../../../languages/paths.ts";
import { misfit } from "../../../resolve/binding.ts";
import type { Value } from "../../../resolve/values.ts";
import { type Call, headName, type Reference } from "../../../syntax/facts.ts";
import { linesFrom } from "../../../text/lines.ts";
import { isReadWhole } from "../../../workspace/signature.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import {
  isConstructor,
  isLocal,
  isType,
  ownerOf,
  parametersOf,
  qualifiedName,
  scopeKey,
  subjectFor,
} from "../../../workspace/symbols.ts";
import { hasFileModules } from "../../shared/language-traits.ts";
import { misfitOf } from "../inspection/calls.ts";
import { bodyOf, componentsOf, formOf } from "../inspection/constructors.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { doubtsFromAddedText } from "./added-code.ts";
import { doubtsFromDeclaredType } from "./declared-types.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";
import {
  ancestryOf,
  doubtsFromExtensions,
  doubtsOfOurAncestry,
  doubtsOfType,
  headingOf,
  typesSearched,
} from "./holders.ts";
import { doubtsOfBuild } from "./lost-files.ts";
import { doubtAcrossLanguages } from "./misreading.ts";
import { doubtsOfUse } from "./precautions.ts";
import { doubtsOfBareCall } from "./receivers.ts";

const MAX_NAMESAKE_FILES = 20;
const MAX_FILES_OF_NEW_CALL = 200;

interface StaleCall {
  file: SourceFile;
  reference: Reference;
  call: Call;
  /** A class, for a constructor that nobody wrote. */
  callee: CodeSymbol;
  /** A signature of base that took the call, or else the callee. */
  earlier: CodeSymbol;
}

export function doubtsOfCall(inquiry: Inquiry, stale: StaleCall): Doubts {
  const { file, reference, call, callee, earlier } = stale;
  const meant = inquiry.resolver.resolve(file, reference).map(({ symbol }) => symbol);
  const isRebound = meant.some(
    ({ name, kind, file: home, scope }) =>
      kind === "variable" && name === callee.name && home === callee.file && scope === callee.scope,
  );
  return [
    ...doubtsOfUse({ file, line: reference.line }, reference.name),
    ...doubtsFromAddedText(inquiry, callee.name, callee.file),
    doubtAcrossLanguages(file, callee),
    ...doubtsOfBuild(inquiry, file, callee.file.path),
    isRebound && LIKELY,
    (isType(callee) ? callee.file.hasSyntaxErrors : !isReadWhole(callee) || [callee, earlier].some(isMisread)) &&
      possible("we misread its parameters"),
    file.hasErrorIn(reference.line, call.lastLine ?? reference.line) && possible("we misread its arguments"),
    ...doubtsOfBareCall(inquiry, file, reference, callee),
    ...doubtsFromDeclaredType(inquiry, stale),
    ...(isType(callee) ? [] : doubtsFromDecorators(stale)),
    ...doubtsOfArguments(inquiry, stale),
    ...doubtsFromOtherSignatures(inquiry, stale),
    ...(isConstructor(callee) || isType(callee) ? doubtsOfConstruction(inquiry, stale) : []),
  ];
}

/** No earlier version shows that we read this call rightly, so whatever else it could mean counts against us. */
export function doubtsOfNewCall(inquiry: Inquiry, stale: StaleCall, target: CodeSymbol): Doubts {
  const { workspace, resolver } = inquiry;
  const { file, reference, callee } = stale;
  const { name, receiver } = reference;
  const { language } = callee.file;
  const subject = subjectFor(target);
  const takesCall = (other: CodeSymbol) =>
    other !== subject &&
    !isLocal(other) &&
    other.kind !== "alias" &&
    (other.kind !== "function" || !misfitOf(resolver, file, reference, formOf(other)));
  const mayInheritFromLibrary = (type: Value) =>
    type.is === "scope" && scopeKey(type) !== scopeKey(callee) && ancestryOf(inquiry, type).foreign;
  // Only an import of one file says which of several namesakes is meant.
  const isImported = subject.reach !== "member" && hasFileModules(language) && !language?.checks.isApproximate;
  const paths = isImported ? [callee.file.path] : workspace.kinMentioning(name, language);
  return [
    (file.hasSyntaxErrors || callee.file.hasSyntaxErrors) && LIKELY,
    !isImported && name !== subject.name && name !== callee.name && LIKELY,
    resolver.evaluator.valuesOf(receiver, file).length > 1 && LIKELY,
    // A wrapper is read as what it holds, so the method may be the wrapper's.
    receiver && language?.library.passingMethods && language.library.members.has(name) && LIKELY,
    subject.reach === "member" && typesSearched(inquiry, file, reference).some(mayInheritFromLibrary) && LIKELY,
    (paths.length > MAX_FILES_OF_NEW_CALL ||
      paths.some((path) => workspace.open(path)?.symbolsNamed(name).some(takesCall))) &&
      LIKELY,
    ...doubtsOfCall(inquiry, stale),
  ];
}

/** The parser stumbled in its heading, or took its receiver for a parameter. */
function isMisread({ file, reach, start, line, signatureEnd }: CodeSymbol): boolean {
  if (file.hasErrorIn(line, signatureEnd)) return true;
  const heading = file.lines.slice(start - 1, signatureEnd).join("\n");
  return reach === "member" && file.language?.checks.hidesReceiver?.test(heading) === true;
}

/** Where a decorator wraps a function, it can supply or take away arguments. */
function doubtsFromDecorators({ callee, earlier }: StaleCall): Doubts {
  const plain = callee.file.language?.checks.plainDecorators;
  const wrappersOf = ({ file, start, line }: CodeSymbol) =>
    linesFrom(start, line)
      .flatMap((at) => /^\s*(?:@|#\[)([\w.:]+)/.exec(file.line(at))?.[1] ?? [])
      .filter((name) => plain && !plain.has(name.replace(/.*[.:]/, "")));
  const known = wrappersOf(earlier);
  return wrappersOf(callee).map((name) =>
    known.includes(name) ? possible(`${name} makes up the difference`) : LIKELY,
  );
}

function doubtsOfArguments({ added }: Inquiry, { call, callee, file }: StaleCall): Doubts {
  const surplus = callee.file.language?.checks.surplus;
  const hasSurplus = call.positional.length > (isType(callee) ? componentsOf : parametersOf)(callee).length;
  const body = () => callee.file.lines.slice(callee.line - 1, callee.end).join("\n");
  // A macro may stand for several arguments.
  const isMacro = (name: string, isCalled: boolean) =>
    /^[A-Z][A-Z_\d]+$/.test(name) && (isCalled || added.changedNames.has(name));
  const macro =
    file.language?.prototypes && call.positional.find((term) => isMacro(headName(term), term.is === "call"));
  return [
    hasSurplus && surplus && (surplus.isReadBy?.test(body()) ? LIKELY : possible(surplus.unless)),
    macro && possible(`${headName(macro)} stands for several arguments`),
  ];
}

/** Defaults that are declared elsewhere, and overloads that the resolver did not reach. */
function doubtsFromOtherSignatures(inquiry: Inquiry, { file, reference, callee, earlier }: StaleCall): Doubts {
  const { workspace, resolver } = inquiry;
  const {
    name,
    file: { language },
  } = callee;
  if (!language?.overloads && !language?.prototypes) return [];
  const takesCall = (other: CodeSymbol) =>
    other.kind === "function" && !misfitOf(resolver, file, reference, formOf(other));
  const paths = workspace.kinMentioning(isConstructor(callee) ? (callee.parent?.name ?? name) : name, language);
  const namesakes = bestFirst(
    paths,
    (path) => Number(workspace.before.files.has(path)) + closeness(path, callee.file.path),
  )
    .slice(0, MAX_NAMESAKE_FILES)
    .flatMap((path) => workspace.open(path)?.symbolsNamed(name) ?? []);
  const borrows = ({ file: home, line }: CodeSymbol) => language.checks.borrowsDefaults?.test(home.line(line));
  const twins = [
    ...resolver.hierarchy.overridden(callee),
    ...namesakes.filter((other) => qualifiedName(other) === qualifiedName(callee)),
  ];
  const types =
    isConstructor(callee) || isType(callee)
      ? []
      : typesSearched(inquiry, file, reference).filter((type) => type.is === "scope");
  return [
    twins.some(takesCall) && LIKELY,
    borrows(callee) && twins.every(borrows) && possible("its first declaration has a default"),
    language.checks.isApproximate &&
      callee.file.hasSyntaxErrors &&
      language.overloads &&
      possible("it means an overload that we could not read"),
    ...types.flatMap((type) => [
      ...doubtsOfType(inquiry, type, name, earlier),
      ...doubtsFromExtensions(inquiry, type, name, takesCall),
    ]),
    language.overloads && callee.reach !== "member" && language.library.globals?.has(name) && LIKELY,
    language.overloads &&
      language.library.members.has(name) &&
      language.lendsMembers &&
      possible("a library's extension takes it"),
    language.overloads && extendsLibrary(inquiry, callee) && possible("the library's own overload takes it"),
  ];
}

/** It is added to a type whose other members we cannot see. */
function extendsLibrary({ resolver }: Inquiry, member: CodeSymbol): boolean {
  const isLent = member.file.language?.lendsMembers !== undefined && ownerOf(member) !== undefined;
  return isLent && resolver.hierarchy.typesOf(member).length === 0;
}

/** A type has constructors that nobody writes: the one in its heading, and those that the language or a generator adds. */
function doubtsOfConstruction(inquiry: Inquiry, { call, callee }: StaleCall): Doubts {
  const { file, name } = callee;
  const types = isType(callee) ? [bodyOf(callee)] : inquiry.resolver.hierarchy.typesOf(callee);
  const openers = types.flatMap((type) =>
    type.file.symbolsNamed(type.file.opener(type.scope)?.name ?? "").filter(isType),
  );
  const isTakenByHeading = (type: CodeSymbol) => type.isRecord && !misfit(call, type, componentsOf(type));
  const isImplicit = (type: CodeSymbol) =>
    file.language?.checks.constructsImplicitly?.({
      heading: headingOf(type),
      call,
      isWrittenInside: callee.parent === type,
    });
  const { overloads } = file.language ?? {};
  return [
    overloads && openers.some(isTakenByHeading) && LIKELY,
    openers.some(isImplicit) && possible("the language's own constructor takes it"),
    // The constructor of a library's supertype is no rival.
    ...(isType(callee) ? [] : types).flatMap((type) => doubtsOfOurAncestry(inquiry, type, name)),
  ];
}
