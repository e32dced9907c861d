// The check for a gone definition's name where no compiler would miss it: in a string, a template, config or docs, or on
// a receiver whose type is unknown.

import type { Change } from "../change/change.ts";
import { isNamesake } from "../change/changed-names.ts";
import type { GoneName } from "../change/gone-names.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { classify, nearestPaths } from "../files/classify.ts";
import { isCompound } from "../files/keys.ts";
import { areKin } from "../languages/language.ts";
import { mayTitleTest } from "../languages/line-looks.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { headName } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, isLocal, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isStaleAnywhere } from "./findings/stale-mentions.ts";
import type { Check, Lead } from "./lead.ts";
import { lossOfName } from "./shared/causes.ts";
import { type Mention, mentionsIn, namesAny, oldNameOf, ownersOf, renameMentions } from "./shared/mentions.ts";

/** A name that more files have is a common word. */
const MOST_FILES = 40;
/** Types are generated from these, and their members are defined in no file that we can read. */
const SCHEMA = /\.(proto|thrift|avsc|fbs|capnp|graphqls?|prisma)$/;

/** Who reads a mention: nobody, a compiler that can tell what it means, or one that knows more than we do. */
type Reading = "text" | "known" | "untyped";

export const leftovers: Check = (change, workspace) => {
  const sought = change.gone.filter(({ symbol, movedTo }) => !movedTo && isNamedByOthers(symbol));
  const rarestFirst = bestFirst(sought, ({ symbol }) => -workspace.mentions(symbol.name).size);
  return workspace.meter.spend("leftovers", () => rarestFirst.flatMap((gone) => leftoversOf(gone, change, workspace)));
};

function isNamedByOthers(symbol: CodeSymbol): boolean {
  const { name, file, line, parent } = symbol;
  const isInner = parent?.kind === "function" && symbol.reach !== "member";
  return name !== "default" && !isInner && !isConstructor(symbol) && !file.isTestAt(line);
}

function leftoversOf(gone: GoneName, { edits, resolver, names }: Change, workspace: Workspace): Lead[] {
  const { symbol, renamedTo } = gone;
  const { name, file: home, kind, reach } = symbol;
  const old = oldNameOf(gone);
  const paths = workspace.text.filesWith(name);
  if (paths.length > MOST_FILES) return [];
  // A field's name in a string is mostly a key of some data, and a plain word may mean anything.
  const isTelling = kind === "function" && isCompound(name) && !old.isCommon;
  const isOwnedBy = (owners: string[], mention: Mention) =>
    (kind === "function" || !mention.isQuoted) && namesAny(mention, owners);
  const isNamed = ({ qualifier, isQuoted }: Mention) => isTelling && (qualifier ? reach === "member" : isQuoted);
  const isSearched = (path: string) => {
    const { format, isData } = classify(path);
    return !isData && !((format === "doc" || format === "config") && isStaleAnywhere(name, workspace));
  };
  const mentionsAt = (path: string) =>
    (isSearched(path) ? mentionsIn(path, old, edits, workspace) : []).filter(
      (mention) => (isOwnedBy(old.owners, mention) || isNamed(mention)) && !isNamesake(names, name, path, mention.line),
    );
  if (!paths.some((path) => mentionsAt(path).length > 0)) return [];

  const files = nearestPaths(paths, home.path, MOST_FILES).flatMap((path) => workspace.open(path) ?? []);
  // A file that was not parsed may define the name too.
  if (files.length < paths.length || files.some(({ path }) => workspace.unparsed.has(path))) return [];
  const namesakes = files.flatMap((file) => definitionsIn(file, name));
  if (namesakes.some((other) => answersFor(symbol, other, resolver, workspace))) return [];
  const assigning = files.flatMap((file) => ownersAssigning(file, name));
  if (namesAny({ clues: assigning, isAddress: false }, old.owners)) return [];
  const others = namesakes.filter(({ standalone }) => standalone).flatMap(ownersOf);
  const ours = old.owners.filter((owner) => !others.includes(owner));
  const theirs = others.filter((owner) => !old.owners.includes(owner));
  const isSole = namesakes.length === 0 && assigning.length === 0;
  const mayBeGenerated = paths.some((path) => SCHEMA.test(path));

  const ruleFor = (file: SourceFile, mention: Mention): string | undefined => {
    const reading = readingOf(file, mention, name, resolver);
    const isInTest = file.isTestAt(mention.line);
    if (reading === "known" || (isInTest && mayTitleTest(file.line(mention.line)))) return undefined;
    if (reading === "untyped" && !(reach === "member" && areKin(file.language, home.language))) return undefined;
    if (reading === "untyped" && (mayBeGenerated || wrapsNamesake(symbol))) return undefined;
    if (isOwnedBy(ours, mention) && !namesAny(mention, theirs)) return `leftover-${reading}-with-owner`;
    // Where types are checked, a call that we cannot type has compiled, and so is most likely a library's.
    const isUnchecked = reading === "text" || isDynamic(file);
    // In a string of code, `mail.sendAll` is an address that says whose the name is, and `mail` is no variable.
    const isCalled = file.line(mention.line).startsWith("(", mention.column + name.length);
    if (reading === "text" && file.language && mention.qualifier && !isCalled) return undefined;
    return isNamed(mention) && isUnchecked && !isInTest && isSole ? `leftover-${reading}-by-name` : undefined;
  };

  const cause = lossOfName(name, home.path, { edits, workspace });
  const title = qualifiedName(symbol).replace(/^default\./, "");
  const fate = renamedTo ? `renames ${title} to ${renamedTo.name} in` : `removes ${title} from`;
  const message = `still names ${name}, and this change ${fate} ${home.path}`;
  return files.flatMap((file) => {
    const judged = mentionsAt(file.path).map((mention) => ({ ...mention, rule: ruleFor(file, mention) }));
    // One visit mends a whole page of docs.
    const byLead = groupBy(
      judged.filter(({ rule }) => rule),
      ({ line }) => classify(file.path).format === "doc" || line,
    );
    return [...byLead.values()].flatMap((own): Lead | [] => {
      const { rule, line = 1 } = own[0] ?? {};
      const isCertain = own.every((one) => one.qualifier && one.rule === "leftover-text-with-owner");
      const patch = isCertain ? renameMentions(file, own, old) : undefined;
      return rule && cause ? { kind: "leftover", rule, file, line, cause, subject: name, message, patch } : [];
    });
  });
}

function isDynamic({ language, path }: SourceFile): boolean {
  return Boolean(language?.checks.mixesIn || language?.checks.assignsMembers?.test(path));
}

function definitionsIn(file: SourceFile, name: string): CodeSymbol[] {
  // What a function declares is known only once its body is parsed.
  file.referencesTo(name);
  return file.symbolsNamed(name).filter((symbol) => !isLocal(symbol));
}

/** `x.name = …` makes a namesake, even where no definition is recorded for it. In a test, it makes a stub. */
function ownersAssigning(file: SourceFile, name: string): string[] {
  return file
    .referencesTo(name)
    .flatMap(({ usage, receiver, line }) =>
      usage === "write" && receiver && !file.isTestAt(line) ? headName(receiver) : [],
    );
}

/** Whether those who ask the old owner for the name now get this definition. */
function answersFor(gone: CodeSymbol, other: CodeSymbol, { evaluator }: Resolver, workspace: Workspace): boolean {
  const { file, body } = (gone.parent && workspace.counterpartOf(gone.parent)) ?? {};
  const inherited = file && body ? evaluator.lookup.inherited({ is: "scope", file, scope: body }, gone.name) : [];
  return String(ownersOf(other)) === String(ownersOf(gone)) || inherited.includes(other);
}

function readingOf(
  file: SourceFile,
  { line, column, isQuoted }: Mention,
  name: string,
  { evaluator }: Resolver,
): Reading {
  const isComment = file.language && !file.codeOn(line).startsWith(name, column);
  if (isComment || file.symbolsNamed(name).some((symbol) => symbol.line === line)) return "known";
  const uses = file.referencesOn(line).filter((use) => use.name === name && !use.quoted);
  const mayBeInString = isQuoted || /["'`]/.test(file.line(line).slice(0, column));
  if (uses.length === 0) return !file.language || mayBeInString ? "text" : "known";
  const isUntyped = uses.every(
    ({ receiver, usage }) =>
      receiver && usage !== "keyword" && evaluator.valuesOf(receiver, file).every(({ is }) => is === "opaque"),
  );
  return isUntyped ? "untyped" : "known";
}

/** It only handed on to another object's member of its name, which is what its callers may now call themselves. */
function wrapsNamesake({ file, name, line, end }: CodeSymbol): boolean {
  return file.referencesTo(name).some((use) => use.receiver && line < use.line && use.line <= end);
}
