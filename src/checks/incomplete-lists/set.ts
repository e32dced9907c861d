// What the finders of incomplete lists share: a set that has grown, a list of it, and how a member's name is read.

import { classify, ENGLISH } from "../../files/classify.ts";
import { headName } from "../../syntax/facts.ts";
import type { Tree } from "../../syntax/tree.ts";
import type { CodeSymbol, Place, SourceFile } from "../../workspace/source-file.ts";
import { isLocal } from "../../workspace/symbols.ts";
import type { Lead } from "../lead.ts";

/** A change with more new files brings in a whole project. */
export const MOST_NEW_FILES = 50;
export const SAMPLE = /[._-](example|sample|dist|template)\b[^/]*$/;

export interface GrownSet {
  of: "cases" | "fields" | "keys" | "files" | "exports" | "methods" | "settings";
  /** In the plural, as in "members of Stage". */
  description: string;
  /** The name by which code knows the set. */
  owner?: string;
  members: string[];
  added: string[];
  /** Where the first of them is added. */
  cause: Place;
}

/** A list that lacks what the change adds. Each sort of list has its own way to find them. */
export interface IncompleteList extends Omit<Lead, "kind" | "rule"> {
  /** What the list holds. Each sort has a confidence of its own. */
  of: string;
}

const SOURCE_LOCALE = new RegExp(`(^|[/._])${ENGLISH}[/.]`);

export function isSourceLocale(path: string): boolean {
  return SOURCE_LOCALE.test(path);
}

export function basesOf(type: CodeSymbol | undefined): string[] {
  return type?.kind === "class" && type.body
    ? type.file.scope(type.body).bases.flatMap((base) => headName(base) || [])
    : [];
}

export function symbolOf(leaf: Tree | undefined, file: SourceFile) {
  const symbols = [leaf?.text ?? "", bare(leaf)].flatMap((name) => file.symbolsNamed(name));
  return symbols.find((symbol) => symbol.line === leaf?.line && symbol.kind !== "alias" && !isLocal(symbol));
}

/** Without quotes, and the signs before a symbol or a variable. */
export function bare(leaf: Tree | undefined): string {
  return leaf?.text.replace(/^["'`:@$#]+|["'`]+$/g, "") ?? "";
}

/** A translation's key may be a whole sentence, as its text is. The words of either are no names. */
export function isInPhrase({ source, start, end, text }: Tree, file: SourceFile): boolean {
  if (file.language || !classify(file.path).isTranslation || /^["']/.test(text)) return false;
  return /[^\s:=-] $/.test(source.slice(Math.max(0, start - 2), start)) || /^ [^\s:=]/.test(source.slice(end, end + 2));
}
