// The check for uses of definitions that the change removed, moved or made private.

import { bestFirst, unique } from "../../collections.ts";
import type { Language } from "../../languages/language.ts";
import { closeness, stemOf } from "../../languages/paths.ts";
import { moduleNameOf } from "../../languages/registry.ts";
import { otherNamesOf } from "../../resolve/generated.ts";
import type { Reference } from "../../syntax/facts.ts";
import { type Address, addressOf, definitionAt } from "../../workspace/addresses.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { isConstructor, qualifiedName } from "../../workspace/symbols.ts";
import type { Side } from "../../workspace/trees.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { lossOfName } from "../shared/causes.ts";
import { renameUses } from "./dangling-references/renamed-uses.ts";
import { possible, strongest } from "./doubts/doubt.ts";
import { doubtsOfName } from "./doubts/names.ts";
import type { FindingCheck, Inquiry, Part, Search, Suspicion } from "./inspection/inquiry.ts";

/** A name that base offered at `path`, and head may not. */
interface LostName {
  name: string;
  path: string;
  language?: Language;
  /** Its type or its module, which most users mention too. */
  holder: string;
  /** The only language that knew it by this name. */
  seenFrom?: string;
  line: number;
  renamedTo?: Address;
}

export const danglingReferences: FindingCheck<LostName> = {
  kind: "dangling-reference",
  read: lostNamesIn,
  seek: usesOfLost,
};

function lostNamesIn(part: Part): LostName[] {
  const own = lostSymbols(part).flatMap((lost) =>
    [lost.name, ...part.workspace.autoImportNames(lost)].map((name) => ({ name, lost, seenFrom: undefined })),
  );
  const renames = new Map(part.gone.map(({ symbol, renamedTo }) => [symbol, renamedTo && addressOf(renamedTo)]));
  return [...lostOtherNames(part), ...own].map(({ name, seenFrom, lost }) => {
    const { path, language } = lost.file;
    const holder = lost.parent?.name ?? moduleNameOf(path);
    return { name, seenFrom, path, line: lost.line, language, holder, renamedTo: renames.get(lost) };
  });
}

/** Uses in head of names that only base can resolve. */
function usesOfLost(names: LostName[], search: Search, workspace: Workspace, brokenImports: Lead[]): Lead[] {
  const withBrokenImport = new Set(brokenImports.map(({ file }) => file.path));
  // Each default export is sought by the name of its own module.
  const wordOf = ({ name, path }: LostName) => (name === "default" ? moduleNameOf(path) : name);
  const suspects = new Map(names.map((one) => [`${one.name} ${wordOf(one)} ${one.language?.name}`, one]));
  // Rare names first: they cost least, and must not go unchecked behind a common one.
  const sought = bestFirst(suspects.values(), ({ name }) => -workspace.mentions(name).size).map((lost) => {
    const { name, language, holder, seenFrom } = lost;
    const paths = workspace
      .kinMentioning(wordOf(lost), language)
      .filter((path) => !seenFrom || workspace.languageAt(path)?.name === seenFrom);
    const odds = (path: string) => Number(workspace.mentions(holder).has(path)) + closeness(path, lost.path);
    return { name, language, paths: bestFirst(paths, odds) };
  });
  const renames = new Map(names.map(({ path, line, name, renamedTo }) => [`${line} ${name} ${path}`, renamedTo]));
  return search(sought, (inquiry, file, { name }) =>
    file.referencesTo(name).flatMap((use) => judgeUse(inquiry, file, use, withBrokenImport, renames) ?? []),
  );
}

/** The generated names that went with their definition, or with its annotation. */
function lostOtherNames({ edits }: Part) {
  const namesIn = (file: SourceFile | undefined) =>
    file?.symbols.flatMap((lost) => otherNamesOf(lost).map((other) => ({ ...other, lost }))) ?? [];
  const key = ({ name, lost }: { name: string; lost: CodeSymbol }) => `${lost.parent?.name} ${name}`;
  return edits.files.flatMap(({ base, head }) => {
    const kept = new Set(namesIn(head).map(key));
    return namesIn(base).filter((one) => !kept.has(key(one)));
  });
}

/** Base's definitions and re-exports that may no longer be where their users look. */
function lostSymbols({ workspace, edits, changes, gone }: Part): CodeSymbol[] {
  const moved = changes.flatMap(
    ({ status, basePath }) => (status === "renamed" && basePath && workspace.open(basePath, "base")) || [],
  );
  const onRemovedLines = edits.files.flatMap(
    ({ base, removed }) => base?.symbols.filter(({ line }) => removed.has(line)) ?? [],
  );
  const isOffered = ({ name, standalone, kind, reach, scope, file, value }: CodeSymbol) =>
    kind === "alias"
      ? (scope === 0 && (reach === "export" || file.language?.indexStems.includes(stemOf(file.path)))) ||
        // A store hands out a local under its own name.
        (reach === "member" && value?.is === "name" && value.name === name)
      : standalone && kind !== "test" && name !== "_";
  const isLost = (symbol: CodeSymbol) => {
    const twin = workspace.counterpartOf(symbol);
    return twin ? twin.unexported === true && !symbol.unexported : symbol.kind === "alias";
  };
  return unique([
    ...gone.map(({ symbol }) => symbol).filter((symbol) => !isConstructor(symbol)),
    ...onRemovedLines.filter((symbol) => isOffered(symbol) && isLost(symbol)),
    ...moved.flatMap((file) => file.symbolsIn(0).filter((symbol) => symbol.reach !== "member" && isOffered(symbol))),
  ]);
}

function judgeUse(
  inquiry: Inquiry,
  file: SourceFile,
  reference: Reference,
  withBrokenImport: Set<string>,
  renames: Map<string, Address | undefined>,
): Suspicion | undefined {
  const { workspace, resolver } = inquiry;
  const { name, line, receiver, usage } = reference;
  const { lookup } = resolver.evaluator;
  const stated = receiver
    ? lookup.named({ is: "member", of: receiver, name }, file)
    : lookup.lexical(file, reference, usage === "call");
  const extensions = (side: Side, near?: string) =>
    resolver.extensions.find(file, reference, side, undefined, near).symbols;
  const isExtension = stated.length === 0 && extensions("head").length === 0;
  const found = isExtension ? extensions("base") : stated;
  const [symbol] = found;
  // The names of a file that is gone are broken with its import, and need no findings of their own.
  if (!symbol || (withBrokenImport.has(file.path) && !workspace.after.files.has(symbol.file.path))) return undefined;
  const isGenerated = otherNamesOf(symbol).some(
    (other) => other.name === name && (!other.seenFrom || other.seenFrom === file.language?.name),
  );
  const finding = (what: string): Suspicion => ({
    file,
    line,
    subject: qualifiedName(symbol),
    cause: lossOfName(symbol.name, symbol.file.path, inquiry),
    message: `${symbol.name === "default" ? name : qualifiedName(symbol).replace(/^default\./, "")} is used here, but ${what}`,
    doubt: strongest(
      isExtension || isGenerated
        ? [possible(isExtension ? "a library has one of that name" : `something else supplies ${name}`)]
        : doubtsOfName(inquiry, file, reference, symbol),
    ),
  });

  if (found.every(({ unexported, file: home }) => unexported && home !== file && home.side === "head")) {
    const earlier = workspace.counterpartOf(symbol);
    return earlier && !earlier.unexported ? finding(`${symbol.file.path} no longer exports it`) : undefined;
  }
  const isForTests = ({ path }: SourceFile) => file.language?.checks.testFiles?.test(path);
  if (!isForTests(file) && found.every(({ file: home }) => home.side === "head" && isForTests(home))) {
    const earlier = workspace.counterpartOf(symbol);
    return earlier && !isForTests(earlier.file) ? finding(`only tests see it in ${symbol.file.path}`) : undefined;
  }
  if (found.some(({ file: home }) => home.side === "head")) return undefined;
  const now = workspace.counterpart(symbol.file);
  if (now && !now.language) return undefined;
  // An extension is sought in the nearest files only, and one that has moved away from its user still serves it.
  if (isExtension && now && extensions("head", now.path).length > 0) return undefined;
  if (isGenerated && workspace.counterpartOf(symbol)) return finding(`it no longer goes by the name ${name}`);
  const address = renames.get(`${symbol.line} ${name} ${symbol.file.path}`);
  const successor = address && definitionAt(workspace, address);
  if (successor) {
    const lead = finding(`it was renamed to ${successor.name} in ${successor.file.path}`);
    return lead.doubt ? lead : { ...lead, patch: renameUses(lead, symbol, successor, resolver, workspace) };
  }
  const hasMoved = now && now.path !== symbol.file.path && workspace.counterpartOf(symbol);
  return finding(hasMoved ? `${symbol.file.path} has moved to ${now.path}` : `it was removed from ${symbol.file.path}`);
}
