// Finds a gone name in text that no compiler reads, and tells from the words round it whose name it is there.

import { posix } from "node:path";
import type { EditSet } from "../../change/edit-set.ts";
import type { GoneName } from "../../change/gone-names.ts";
import { wordsOf } from "../../files/keys.ts";
import { isLibraryMethod } from "../../languages/library-methods.ts";
import { moduleNameOf } from "../../languages/registry.ts";
import { foldSingular } from "../../names/family.ts";
import { columnsOf, namesIn } from "../../text/words.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { replaceWord, type Splice } from "../../workspace/splice.ts";
import { isType, qualifiedName } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hasPackages } from "./language-traits.ts";

/** As in `cart.name`, `cart().name`, `Cart::name`, `$cart->name`, `carts#name`, `Cart@name` and `cart/name`. */
const QUALIFIER = /(\w+)(?:\([^()]*\))?([?&!]?\.|::?|->|[#@/])$/;
/** An address leaves these out of the owner's name. */
const ROLE = /^use(?=[A-Z])|_?(controller|store|slice)$/gi;
const SAYS_GONE = /\b(remov(ed|al)|deprecat\w*|renamed?|no longer|formerly|previously)\b/i;
const LONGEST_LINE = 1000;

/** A gone name as plain data, which outlasts the workspace that parsed it. */
export interface OldName {
  name: string;
  path: string;
  owners: string[];
  /** The language's own library has it too. */
  isCommon?: boolean;
  newName?: string;
}

export interface Mention {
  line: number;
  column: number;
  /** The word that it is written as a member of. */
  qualifier?: string;
  /** It is all of a string, or a symbol such as `:name`. */
  isQuoted: boolean;
  /** The words that may say whose it is: its qualifier or, for a string, the rest of its line. */
  clues: string[];
  /** It is a framework's way to name it, as in `carts#show`, and not the language's. */
  isAddress: boolean;
}

export function oldNameOf({ symbol, renamedTo }: GoneName): OldName {
  const { name, file } = symbol;
  const isCommon = symbol.reach === "member" && isLibraryMethod(file.language, name);
  return { name, path: file.path, owners: ownersOf(symbol), isCommon, newName: renamedTo?.name };
}

/** Its type, or else its module with the objects or the package that hold it. */
export function ownersOf(symbol: CodeSymbol): string[] {
  const { file, parent } = symbol;
  const holders = qualifiedName(symbol)
    .split(".")
    .slice(0, -1)
    .filter((name) => name !== "default");
  if (holders.length > 0 && (!parent || isType(parent))) return holders.slice(-1);
  const isPackageWide = !parent && hasPackages(file.language);
  return [moduleNameOf(file.path), ...(isPackageWide ? [posix.basename(posix.dirname(file.path))] : holders)];
}

/** `list` and `myPackingList` may each stand for a `PackingList`, but `packing` and `todoList` may not. */
export function namesAny({ clues, isAddress }: Pick<Mention, "clues" | "isAddress">, owners: string[]): boolean {
  const endingOf = (name: string) => ` ${wordsOf(name).map(foldSingular).join(" ")}`;
  const spellings = owners.flatMap((owner) => (isAddress ? [owner, owner.replace(ROLE, "")] : owner)).map(endingOf);
  const areAlike = (a: string, b: string) => Math.min(a.length, b.length) > 3 && (a.endsWith(b) || b.endsWith(a));
  return clues.map(endingOf).some((clue) => spellings.some((owner) => areAlike(clue, owner)));
}

/** Namesakes are left out, and so are the lines that the change writes and those that say that the name is gone. */
export function mentionsIn(path: string, old: OldName, edits: EditSet, workspace: Workspace): Mention[] {
  const { name, owners, isCommon } = old;
  return workspace.text.linesWith(path, name).flatMap(({ line, text }) => {
    const isWritten = edits.fileAt(path)?.added.has(line);
    if (isWritten || text.length > LONGEST_LINE || SAYS_GONE.test(text.replaceAll(name, ""))) return [];
    return columnsOf(name, text).flatMap((column): Mention | [] => {
      const [before, after] = [text.slice(0, column), text.slice(column + name.length)];
      const [, qualifier, sign = ""] = QUALIFIER.exec(before) ?? [];
      const isQuoted = /^(""|'')$/.test(before.slice(-1) + after.slice(0, 1)) || /[\s([]:$/.test(before);
      const clues = qualifier ? [qualifier] : isQuoted ? namesIn(`${before} ${after}`) : [];
      const mention = { line, column, qualifier, isQuoted, clues, isAddress: isQuoted || /[/#@]/.test(sign) };
      if (/\w-$/.test(before) || /^-\w/.test(after)) return [];
      if (!qualifier || owners.length === 0) return mention;
      const isInPath = sign === "/" && (/^[./]\w/.test(after) || /[./][\w-]+\/$/.test(before));
      // A variable may hold anything, but a type or an address says exactly whose the name is.
      const mayBeOurs = !isCommon && !mention.isAddress && !/^[A-Z]/.test(qualifier);
      return !isInPath && (mayBeOurs || namesAny(mention, owners)) ? mention : [];
    });
  });
}

export function renameMentions(
  file: SourceFile,
  mentions: Mention[],
  { name, newName }: OldName,
): Splice[] | undefined {
  return newName ? mentions.map(({ line, column }) => replaceWord({ file, line }, column, name, newName)) : undefined;
}
