// Finds a gone name in text that no compiler reads, and tells from the words round it whose name it is there.

import { posix } from "node:path";
import type { EditSet } from "../change/edit-set.ts";
import type { GoneName } from "../change/gone-names.ts";
import { wordsOf } from "../files/keys.ts";
import { isLibraryMethod } from "../languages/library-methods.ts";
import { moduleNameOf } from "../languages/registry.ts";
import { foldSingular } from "../names/family.ts";
import { columnsOf, namesIn } from "../text/words.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import { replaceWord, type Splice } from "../workspace/splice.ts";
import { isType, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** As in `cart.name`, `cart().name`, `Cart::name`, `$cart->name`, `carts#name`, `Cart@name` and `cart/name`. */
const QUALIFIER = /(\w+)(?:\([^()]*\))?([?&!]?\.|::?|->|[#@/])$/;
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

export interface Mention extends Place {
  column: number;
  /** The word that it is written as a member of. */
  qualifier?: string;
  /** It is all of a string, or a symbol such as `:name`. */
  isQuoted: boolean;
  /** The words that may say whose it is: its qualifier or, for a string, the rest of its line. */
  clues: string[];
  /** Those words name its owner. */
  isOwned: boolean;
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
  return [moduleNameOf(file.path), ...(parent ? holders : [posix.basename(posix.dirname(file.path))])];
}

/** `list` and `myPackingList` may each stand for a `PackingList`, and `localStorage` for no `CartStorage`. */
export function standsFor(word: string, owner: string): boolean {
  const [a = "", b = ""] = [word, owner].map((name) => ` ${wordsOf(name).map(foldSingular).join(" ")} `);
  return a.trim().length > 2 && b.trim().length > 2 && (a.includes(b) || b.includes(a));
}

/** Namesakes are left out, and so are the lines that the change writes and those that say that the name is gone. */
export function mentionsIn(file: SourceFile, old: OldName, edits: EditSet, workspace: Workspace): Mention[] {
  const { name, owners, isCommon } = old;
  return workspace.text.linesWith(file.path, name).flatMap(({ line, text }) => {
    if (text.length > LONGEST_LINE || SAYS_GONE.test(text.replaceAll(name, "")) || edits.touches(file, line)) return [];
    return columnsOf(name, text).flatMap((column) => {
      const [before, after] = [text.slice(0, column), text.slice(column + name.length)];
      const [, qualifier, sign] = QUALIFIER.exec(before) ?? [];
      const isQuoted = /^(""|'')$/.test(before.slice(-1) + after.slice(0, 1)) || /[\s([]:$/.test(before);
      const clues = qualifier ? [qualifier] : isQuoted ? namesIn(`${before} ${after}`) : [];
      const isOwned = clues.some((word) => owners.some((owner) => standsFor(word, owner)));
      // A variable may hold anything, but a type or a path says exactly whose the name is.
      const isAnothers =
        qualifier &&
        owners.length > 0 &&
        !isOwned &&
        (isCommon || /^[A-Z]/.test(qualifier) || /[/#@]/.test(sign ?? ""));
      const isPartOfAnother = /\w-$/.test(before) || /^-\w/.test(after);
      return isAnothers || isPartOfAnother ? [] : { file, line, column, qualifier, isQuoted, clues, isOwned };
    });
  });
}

export function renameMentions(mentions: Mention[], { name, newName }: OldName): Splice[] | undefined {
  return newName ? mentions.map((mention) => replaceWord(mention, mention.column, name, newName)) : undefined;
}
