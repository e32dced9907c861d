import { bestFirst, unique } from "../collections.ts";
import type { ScopeValue } from "../graph/resolve/values.ts";
import type { SourceFile } from "../graph/source-file.ts";
import { type CodeSymbol, isConstructor, qualifiedName } from "../graph/symbols.ts";
import { areKin } from "../languages/language.ts";
import { closeness, stemOf } from "../languages/paths.ts";
import { moduleNameOf } from "../languages/registry.ts";
import type { Reference } from "../syntax/facts.ts";
import { hasHiddenMembers, isAddedUnparsed, mayBeImported, mayOverride, typesSearched } from "./doubts.ts";
import { examine, type Finding, type Inquiry } from "./finding.ts";

/** Uses in head of names that only base can resolve. */
export function danglingReferences(inquiry: Inquiry): Finding[] {
  const { project } = inquiry;
  const suspects = new Map(
    lostNames(inquiry).map((symbol) => [`${symbol.name} ${symbol.file.language?.name}`, symbol]),
  );
  // Rare names first: they cost least, and must not go unchecked behind a common one.
  return bestFirst(suspects.values(), ({ name }) => -project.mentions(name).size).flatMap((lost) => {
    const { name, file: home } = lost;
    if (isAddedUnparsed(inquiry, name)) return [];
    const word = name === "default" ? moduleNameOf(home.path) : name;
    const paths = [...project.mentions(word).keys()].filter((path) => areKin(project.languageAt(path), home.language));
    const holder = lost.parent?.name ?? moduleNameOf(home.path);
    const likely = bestFirst(paths, (path) => Number(project.mentions(holder).has(path)) + closeness(path, home.path));
    return [...examine(inquiry, name, likely)].flatMap((file) =>
      file.referencesTo(name).flatMap((reference) => findingFor(inquiry, file, reference) ?? []),
    );
  });
}

/** Base's definitions and re-exports that may no longer be where their users look. */
function lostNames({ project, edits }: Inquiry): CodeSymbol[] {
  const moved = project.trees.changes.flatMap(
    ({ status, basePath }) => (status === "renamed" && basePath && project.open(basePath, "base")) || [],
  );
  const onRemovedLines = edits.files.flatMap(
    ({ base, removed }) => base?.symbols.filter(({ line }) => removed.has(line)) ?? [],
  );
  const isOffered = ({ standalone, kind, reach, scope, file }: CodeSymbol) =>
    kind === "alias"
      ? scope === 0 && (reach === "export" || file.language?.indexStems.includes(stemOf(file.path)))
      : standalone && kind !== "test";
  const isLost = (symbol: CodeSymbol) => {
    const twin = project.twin(symbol);
    return !twin || (twin.unexported === true && !symbol.unexported);
  };
  return unique([
    ...onRemovedLines.filter((symbol) => isOffered(symbol) && !isConstructor(symbol) && isLost(symbol)),
    ...moved.flatMap((file) => file.symbolsIn(0).filter((symbol) => symbol.reach !== "member" && isOffered(symbol))),
  ]);
}

function findingFor(inquiry: Inquiry, file: SourceFile, reference: Reference): Finding | undefined {
  const { project, resolver } = inquiry;
  const { name, line, receiver, usage } = reference;
  const { lookup } = resolver.evaluator;
  const found = receiver
    ? lookup.named({ is: "member", of: receiver, name }, file)
    : lookup.lexical(file, reference, usage === "call");
  const [symbol] = found;
  if (!symbol || !project.canOpenMore) return undefined;
  const finding = (what: string): Finding => ({
    kind: "dangling-reference",
    file,
    line,
    message: `${qualifiedName(symbol)} is used here, but ${what}`,
  });

  if (found.every(({ unexported, file: home }) => unexported && home !== file && home.side === "head")) {
    const earlier = project.twin(symbol);
    return earlier && !earlier.unexported ? finding(`${symbol.file.path} no longer exports it`) : undefined;
  }
  if (found.some(({ file: home }) => home.side === "head")) return undefined;
  if (!receiver && mayBeImported(inquiry, file, name)) return undefined;
  if (mayBeInherited(inquiry, file, reference, symbol)) return undefined;
  const now = project.counterpart(symbol.file);
  if (now && !now.language) return undefined;
  const hasMoved = now && now.path !== symbol.file.path && project.twin(symbol);
  return finding(hasMoved ? `${symbol.file.path} has moved to ${now.path}` : `it was removed from ${symbol.file.path}`);
}

function mayBeInherited(inquiry: Inquiry, file: SourceFile, reference: Reference, lost: CodeSymbol): boolean {
  const { project } = inquiry;
  const { name, reach, file: home } = lost;
  const types = typesSearched(inquiry, file, reference);
  if (
    types.some((type) =>
      type.is === "scope" ? mayOverride(lost) && hasHiddenMembers(inquiry, type) : type.is !== "module",
    )
  )
    return true;
  if (reach !== "member" || !home.language) return false;
  // Assigning creates an attribute in some languages. A subtype or a library's trait may still answer to the name.
  if (reference.usage === "write" && home.language.bareMembers === "class body") return true;
  if (home.language.library.members.has(name) || isTraitMethod(lost)) return true;
  const holder = qualifiedName(lost).split(".").at(-2) ?? name;
  return project
    .filesDeclaring(name, home.language, "memberDeclaration")
    .filter((path) => project.mentions(holder).has(path))
    .flatMap((path) => project.open(path)?.membersNamed(name) ?? [])
    .some(
      (member) =>
        member.scope !== 0 && isSubtype(inquiry, { is: "scope", file: member.file, scope: member.scope }, holder),
    );
}

function isSubtype(inquiry: Inquiry, type: ScopeValue, of: string, depth = 0): boolean {
  const bases = inquiry.resolver.evaluator.basesOf(type).filter((base) => base.is === "scope");
  return (
    depth < 8 &&
    bases.some((base) => base.file.opener(base.scope)?.name === of || isSubtype(inquiry, base, of, depth + 1))
  );
}

/** A derive or a blanket implementation may have taken its place. */
function isTraitMethod({ file, scope }: CodeSymbol): boolean {
  const { kind, bases } = file.scope(scope);
  return kind === "extension" && bases.length > 0;
}
