// The check for a gone definition's name where no compiler would miss it: in a string, a template, config or docs, or on
// a receiver whose type is unknown.

import type { Change } from "../change/change.ts";
import type { GoneName } from "../change/gone-names.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { classify, nearestPaths } from "../files/classify.ts";
import { isCompound } from "../files/keys.ts";
import { areKin } from "../languages/language.ts";
import { mayTitleTest } from "../languages/line-looks.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, isLocal, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { lossOfName } from "./causes.ts";
import type { Check, Lead } from "./lead.ts";
import { type Mention, mentionsIn, oldNameOf, ownersOf, renameMentions, standsFor } from "./mentions.ts";
import { isStaleAnywhere } from "./stale-mentions.ts";

/** A name that more files have is a common word. */
const MOST_FILES = 40;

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

function leftoversOf(gone: GoneName, { edits, resolver }: Change, workspace: Workspace): Lead[] {
  const { symbol, renamedTo } = gone;
  const { name, file: home } = symbol;
  const paths = workspace.text.filesWith(name).filter((path) => workspace.isKeptByHand(path));
  if (paths.length === 0 || paths.length > MOST_FILES) return [];
  const files = nearestPaths(paths, home.path, MOST_FILES).flatMap((path) => workspace.open(path) ?? []);
  // A file that was not parsed may define the name.
  if (files.length < paths.length) return [];
  const namesakes = files.flatMap((file) => definitionsIn(file, name));
  if (namesakes.some((other) => answersFor(symbol, other, resolver, workspace))) return [];

  const old = oldNameOf(gone);
  const otherOwners = namesakes.filter(({ standalone }) => standalone).flatMap(ownersOf);
  const isAnothers = (word: string) => otherOwners.some((owner) => standsFor(word, owner));
  const isTelling = isCompound(name) && !old.isCommon && namesakes.length === 0 && symbol.kind === "function";
  const ruleFor = (mention: Mention): string | undefined => {
    const { file, line, qualifier, clues, isQuoted, isOwned } = mention;
    const reading = readingOf(mention, name, resolver);
    if (reading === "known" || (file.isTestAt(line) && mayTitleTest(file.line(line)))) return undefined;
    if (reading === "untyped" && !(symbol.reach === "member" && areKin(file.language, home.language))) return undefined;
    if (isOwned && !clues.some(isAnothers)) return `leftover-${reading}-with-owner`;
    const isWrittenAsName = qualifier ? symbol.reach === "member" : isQuoted;
    return isTelling && isWrittenAsName && !file.isTestAt(line) ? `leftover-${reading}-by-name` : undefined;
  };

  const cause = lossOfName(name, home.path, { edits, workspace });
  const isFinding = (file: SourceFile) =>
    /doc|config/.test(classify(file.path).format) && isStaleAnywhere(name, workspace);
  return files.flatMap((file) => {
    const mentions = isFinding(file) || classify(file.path).isData ? [] : mentionsIn(file, old, edits, workspace);
    // One visit mends a whole page of docs.
    const byLead = groupBy(mentions.filter(ruleFor), ({ line }) => classify(file.path).format === "doc" || line);
    return [...byLead.values()].flatMap((own): Lead | [] => {
      const [first] = own;
      const rule = first && ruleFor(first);
      if (!rule || !cause) return [];
      const isCertain = own.every((mention) => mention.qualifier && ruleFor(mention) === "leftover-text-with-owner");
      const title = qualifiedName(symbol).replace(/^default\./, "");
      const fate = renamedTo ? `renames ${title} to ${renamedTo.name} in` : `removes ${title} from`;
      const message = `still names ${name}, and this change ${fate} ${home.path}`;
      const patch = isCertain ? renameMentions(own, old) : undefined;
      return { kind: "leftover", rule, file, line: first.line, cause, subject: name, message, patch };
    });
  });
}

function definitionsIn(file: SourceFile, name: string): CodeSymbol[] {
  // What a function declares is known only once its body is parsed.
  file.referencesTo(name);
  return file.symbolsNamed(name).filter((symbol) => !isLocal(symbol));
}

/** Whether those who ask the old owner for the name now get this definition. */
function answersFor(gone: CodeSymbol, other: CodeSymbol, { evaluator }: Resolver, workspace: Workspace): boolean {
  const { file, body } = (gone.parent && workspace.counterpartOf(gone.parent)) ?? {};
  const inherited = file && body ? evaluator.lookup.inherited({ is: "scope", file, scope: body }, gone.name) : [];
  return String(ownersOf(other)) === String(ownersOf(gone)) || inherited.includes(other);
}

function readingOf({ file, line, column }: Mention, name: string, { evaluator }: Resolver): Reading {
  const isComment = file.language && !file.codeOn(line).startsWith(name, column);
  if (isComment || file.symbolsNamed(name).some((symbol) => symbol.line === line)) return "known";
  const uses = file.referencesOn(line).filter((use) => use.name === name && !use.quoted);
  if (uses.length === 0) return "text";
  const isUntyped = uses.every(
    ({ receiver, usage }) =>
      receiver && usage !== "keyword" && evaluator.valuesOf(receiver, file).every(({ is }) => is === "opaque"),
  );
  return isUntyped ? "untyped" : "known";
}
