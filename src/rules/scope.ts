// Asks whether the names in a rule's new code mean, at a match, what they meant where the change wrote them.

import { isLocalName, namesMember } from "../change/meaning.ts";
import { isImport } from "../languages/line-looks.ts";
import { NO_GUESSES } from "../resolve/links.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Reference } from "../syntax/facts.ts";
import { ancestry, functionsRound, leavesOf, siblingOf, type Tree } from "../syntax/tree.ts";
import { lineage, type SourceFile } from "../workspace/source-file.ts";
import { isType, qualifiedName } from "../workspace/symbols.ts";
import { differenceOf, fixedLeaves, newCodeOf, type Rule } from "./rule.ts";

export function isInScope(rule: Rule, place: Tree, file: SourceFile, resolver: Resolver): boolean {
  const { head } = rule;
  const scope = file.referencesOn(place.line)[0]?.scope ?? 0;
  const isKnownThere = (leaf: Tree) => {
    if (isOwnMember(leaf)) return typeMentions(leaf, place, file);
    const reference = referenceAt(leaf, head);
    if (!reference || isLocalName(leaf, head)) return true;
    if (reference.receiver)
      return reference.receiver.is !== "scope" || file.lines.some((text) => text.includes(leaf.text));
    const meant = meaningOf(reference, head, resolver);
    if (meant) return meaningOf({ ...reference, scope, at: undefined }, file, resolver) === meant;
    const isImported = head.symbolsNamed(leaf.text).length > 0;
    return !isImported || file.symbolsNamed(leaf.text).length > 0;
  };
  return (
    lackingLocals(rule, place).length === 0 &&
    namesNeeded(rule).every(isKnownThere) &&
    !lacksImport(rule, file) &&
    !strandsImport(rule, file)
  );
}

/** Those that the new code uses and does not declare, and that `place` does not have. */
export function lackingLocals(rule: Rule, place: Tree): Tree[] {
  const isInNewCode = ({ line }: { line: number }) =>
    newCodeOf(rule).some((node) => node.line <= line && line <= node.lastLine);
  return namesNeeded(rule).filter(
    (leaf) =>
      isLocalName(leaf, rule.head) &&
      !rule.head.symbolsNamed(leaf.text).some(isInNewCode) &&
      !hasLocal(leaf.text, place),
  );
}

/** The new code uses a member that the change gives to its own type, and that the type round `place` does not have. */
export function lacksNewMember(rule: Rule, place: Tree, file: SourceFile): boolean {
  const isNew = ({ text }: Tree) =>
    rule.head.symbolsNamed(text).length > 0 && rule.base.symbolsNamed(text).length === 0;
  return namesNeeded(rule).some((leaf) => isOwnMember(leaf) && isNew(leaf) && !typeMentions(leaf, place, file));
}

function isOwnMember(leaf: Tree): boolean {
  return /^(\$?this|self)$/.test(siblingOf(leaf, -2)?.text ?? "") && namesMember(leaf);
}

/** Whether the outermost function round `place` has named it by then. */
export function hasLocal(name: string, place: Tree): boolean {
  const holder = functionsRound(place).at(-1) ?? (ancestry(place).at(-1) as Tree);
  return leavesOf(holder).some((leaf) => leaf.text === name && leaf.line <= place.lastLine && !namesMember(leaf));
}

/** Equal for leaves that name the same definition. Undefined where the resolver knows none. */
export function meaningAt(leaf: Tree, file: SourceFile, resolver: Resolver): string | undefined {
  const reference = referenceAt(leaf, file);
  return reference && meaningOf(reference, file, resolver);
}

function meaningOf(reference: Reference, file: SourceFile, resolver: Resolver): string | undefined {
  const [target] = resolver.resolve(file, reference, NO_GUESSES);
  return target && `${qualifiedName(target.symbol)} ${target.symbol.file.path}`;
}

function referenceAt({ line, text }: Tree, file: SourceFile): Reference | undefined {
  return file.referencesOn(line).find(({ name }) => name === text);
}

function namesNeeded(rule: Rule): Tree[] {
  return fixedLeaves(rule, newCodeOf(rule)).filter(({ kind }) => kind);
}

function typeMentions({ text }: Tree, place: Tree, file: SourceFile): boolean {
  const type = lineage(file.symbolAt(place.line)).find(isType);
  return type !== undefined && file.lines.slice(type.line - 1, type.end).some((line) => line.includes(text));
}

/** An `#include` or a `using` does not say which names it brings, so any that came with the edit may be needed. */
function lacksImport({ base, head }: Rule, file: SourceFile): boolean {
  const has = ({ lines }: SourceFile, text: string) => lines.some((line) => line.trim() === text.trim());
  const bindsName = (line: number) => head.symbols.some((symbol) => symbol.line === line);
  const isNew = (text: string) => /^\S/.test(text) && isImport(text) && !has(base, text);
  return head.lines.some((text, at) => isNew(text) && !bindsName(at + 1) && !has(file, text));
}

/** The rule takes away every use of an import, in a language that then refuses the file. */
function strandsImport(rule: Rule, file: SourceFile): boolean {
  const isRewritten = ({ line }: Reference) => fixedLeaves(rule).every(({ text }) => file.line(line).includes(text));
  const isStranded = ({ text }: Tree) =>
    file.symbolsNamed(text).some(({ kind }) => kind === "alias") &&
    file
      .referencesTo(text)
      .every((use) => isRewritten(use) || file.symbolsNamed(text).some(({ line }) => line === use.line));
  return file.language?.checks.refusesUnusedImports === true && differenceOf(rule).lost.some(isStranded);
}
