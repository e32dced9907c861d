// The check for uses of definitions that the change removed, moved or made private.

import { bestFirst, unique } from "../collections.ts";
import { closeness, stemOf } from "../languages/paths.ts";
import { moduleNameOf } from "../languages/registry.ts";
import type { ScopeValue } from "../resolve/values.ts";
import type { Reference } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, qualifiedName } from "../workspace/symbols.ts";
import { type Check, examine, type Finding } from "./check.ts";
import {
  hasHiddenMembers,
  hasNewSupertypes,
  isAddedUnparsed,
  mayBeImported,
  mayOverride,
  typesSearched,
} from "./doubts.ts";

/** Uses in head of names that only base can resolve. */
export function danglingReferences(check: Check): Finding[] {
  const { workspace } = check;
  const suspects = new Map(lostNames(check).map((symbol) => [`${symbol.name} ${symbol.file.language?.name}`, symbol]));
  // Rare names first: they cost least, and must not go unchecked behind a common one.
  return bestFirst(suspects.values(), ({ name }) => -workspace.mentions(name).size).flatMap((lost) => {
    const { name, file: home } = lost;
    if (isAddedUnparsed(check, name)) return [];
    const word = name === "default" ? moduleNameOf(home.path) : name;
    const paths = workspace.kinMentioning(word, home.language);
    const holder = lost.parent?.name ?? moduleNameOf(home.path);
    const likely = bestFirst(
      paths,
      (path) => Number(workspace.mentions(holder).has(path)) + closeness(path, home.path),
    );
    return [...examine(check, name, likely)].flatMap((file) =>
      file.referencesTo(name).flatMap((reference) => findingFor(check, file, reference) ?? []),
    );
  });
}

/** Base's definitions and re-exports that may no longer be where their users look. */
function lostNames({ workspace, edits }: Check): CodeSymbol[] {
  const moved = workspace.changes.flatMap(
    ({ status, basePath }) => (status === "renamed" && basePath && workspace.open(basePath, "base")) || [],
  );
  const onRemovedLines = edits.files.flatMap(
    ({ base, removed }) => base?.symbols.filter(({ line }) => removed.has(line)) ?? [],
  );
  const isOffered = ({ standalone, kind, reach, scope, file }: CodeSymbol) =>
    kind === "alias"
      ? scope === 0 && (reach === "export" || file.language?.indexStems.includes(stemOf(file.path)))
      : standalone && kind !== "test";
  const isLost = (symbol: CodeSymbol) => {
    const twin = workspace.counterpartOf(symbol);
    return !twin || (twin.unexported === true && !symbol.unexported);
  };
  return unique([
    ...onRemovedLines.filter((symbol) => isOffered(symbol) && !isConstructor(symbol) && isLost(symbol)),
    ...moved.flatMap((file) => file.symbolsIn(0).filter((symbol) => symbol.reach !== "member" && isOffered(symbol))),
  ]);
}

function findingFor(check: Check, file: SourceFile, reference: Reference): Finding | undefined {
  const { workspace, resolver } = check;
  const { name, line, receiver, usage } = reference;
  const { lookup } = resolver.evaluator;
  const found = receiver
    ? lookup.named({ is: "member", of: receiver, name }, file)
    : lookup.lexical(file, reference, usage === "call");
  const [symbol] = found;
  if (!symbol || !workspace.meter.canOpenMore) return undefined;
  const finding = (what: string): Finding => ({
    kind: "dangling-reference",
    file,
    line,
    subject: qualifiedName(symbol),
    lostFrom: symbol.file.path,
    message: `${qualifiedName(symbol)} is used here, but ${what}`,
  });

  if (found.every(({ unexported, file: home }) => unexported && home !== file && home.side === "head")) {
    const earlier = workspace.counterpartOf(symbol);
    return earlier && !earlier.unexported ? finding(`${symbol.file.path} no longer exports it`) : undefined;
  }
  if (found.some(({ file: home }) => home.side === "head")) return undefined;
  if (!receiver && mayBeImported(check, file, name)) return undefined;
  if (mayBeInherited(check, file, reference, symbol)) return undefined;
  const now = workspace.counterpart(symbol.file);
  if (now && !now.language) return undefined;
  const hasMoved = now && now.path !== symbol.file.path && workspace.counterpartOf(symbol);
  return finding(hasMoved ? `${symbol.file.path} has moved to ${now.path}` : `it was removed from ${symbol.file.path}`);
}

function mayBeInherited(check: Check, file: SourceFile, reference: Reference, lost: CodeSymbol): boolean {
  const { workspace } = check;
  const { name, reach, file: home } = lost;
  const types = typesSearched(check, file, reference);
  const maySupply = (type: ScopeValue) =>
    (mayOverride(lost) || hasNewSupertypes(check, type)) && hasHiddenMembers(check, type);
  if (types.some((type) => (type.is === "scope" ? maySupply(type) : type.is !== "module"))) return true;
  if (reach !== "member" || !home.language) return false;
  // Assigning creates an attribute in some languages. A subtype or a library's trait may still answer to the name.
  if (reference.usage === "write" && home.language.bareMembers === "class body") return true;
  if (home.language.library.members.has(name) || isTraitMethod(lost)) return true;
  const holder = qualifiedName(lost).split(".").at(-2) ?? name;
  return workspace
    .filesDeclaring(name, home.language, "memberDeclaration")
    .filter((path) => workspace.mentions(holder).has(path))
    .flatMap((path) => workspace.open(path)?.membersNamed(name) ?? [])
    .some(
      (member) =>
        member.scope !== 0 && isSubtype(check, { is: "scope", file: member.file, scope: member.scope }, holder),
    );
}

function isSubtype(check: Check, type: ScopeValue, of: string, depth = 0): boolean {
  const bases = check.resolver.evaluator.basesOf(type).filter((base) => base.is === "scope");
  return (
    depth < 8 &&
    bases.some((base) => base.file.opener(base.scope)?.name === of || isSubtype(check, base, of, depth + 1))
  );
}

/** A derive or a blanket implementation may have taken its place. */
function isTraitMethod({ file, scope }: CodeSymbol): boolean {
  const { kind, bases } = file.scope(scope);
  return kind === "extension" && bases.length > 0;
}
