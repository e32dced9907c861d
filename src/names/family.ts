// A route, a template, a column and a translation key are all declared in one place and named in another, and no
// compiler joins the two. A family says how each end is written, and when two ends are the same name.

import type { Side } from "../workspace/trees.ts";
import type { Found } from "./found.ts";
import type { Text } from "./text.ts";

/** A removal says in so many words that a name is gone, as `DROP COLUMN` does. */
export type End = "declaration" | "use" | "removal";

export interface Site extends Found {
  family: Family;
  end: End;
  path: string;
  side: Side;
  /** Of a declaration that is gone: the one that is written in its place, and differs only in name. */
  successor?: Site;
}

export interface Reader {
  end: End;
  files: RegExp;
  /** A file is read only if it has one of these words, which the scan knows without reading it. */
  needs?: string[];
  read?(text: Text): Found[];
  /** In place of `read`, where the path says it all. */
  byPath?(path: string): Found[];
}

/** What a family may ask about the rest of the repository. */
export interface Names {
  text(path: string, side?: Side): Text;
  /** The files that have the word, with how often each does. */
  mentions(word: string): ReadonlyMap<string, number>;
  filesWith(word: string): string[];
  /** The files in which a reader may find something. */
  filesOf(reader: Pick<Reader, "files" | "needs">): string[];
  sitesIn(path: string, family: Family, end: End, side?: Side): Site[];
  declarations(family: Family, side?: Side): Site[];
  declarationsOf(use: Site): Match[];
  usesOf(declaration: Site): Match[];
  candidatesFor(declaration: Site): Site[];
  mayDeclare(path: string): boolean;
  isAdded(path: string): boolean;
}

/** A use that still finds its declaration, and no longer agrees with it. */
export interface Misfit {
  site: Site;
  message: string;
  /** It lags behind, and may still work. */
  isLeftover?: boolean;
  /** The fix on its line, where that is certain. */
  swap?: { old: string; text: string };
}

export interface Match {
  site: Site;
  confidence: number;
}

export interface Family {
  /** As in "the route /a". */
  noun: string;
  /** What a use does to it, as in "requests the route /a". */
  verb: string;
  /** That a reader needs the other end: the declaration of a new use, and the first use of a changed declaration. 0: no link is sought. */
  chance: { declaration: number; use: number };
  readers: Reader[];
  /** Two ends can be the same name only if they have the same key. Unset: the name. */
  keyOf?(site: Site): string;
  /** A file that uses the name has one of these. Unset: the name itself. */
  searchWords?(declaration: Site, names: Names): string[];
  /** From 0 to 1. A use means only the declarations that fit it best. Unset: all that share its key. */
  fit?(declaration: Site, use: Site, names: Names): number;
  /** Finishes declarations with what other files say of them, as a route gets the prefix at which it is mounted. */
  complete?(declarations: Site[], names: Names, side: Side): Site[];
  /** Set where a name reaches only a few files: those that may hold the other end. */
  reach?: { exists(names: Names): boolean; filesFor(site: Site, names: Names): string[] };
  /** Whether an edit to a declaration matters to its uses. Unset: any does. */
  matters?(now: Site, earlier: Site | undefined): boolean;
  /** Whether a reader of a new use can do without its declaration. Unset: never. */
  isObvious?(use: Site, declaration: Site, names: Names): boolean;
  /** Whether a use with no declaration is worth a lead. Unset: never, since a library may declare it. */
  isMissing?(use: Site, names: Names): boolean;
  /** Whether a use may outlive its declaration. Unset: never. */
  mayOutlive?(use: Site, names: Names, gone: Site): boolean;
  /** Set where many owners have one name, so that a use means only the one that fits it best. */
  hasRivals?: boolean;
  /** How a use is written once its declaration is renamed. Unset: there is no patch. */
  respell?(use: Site, gone: Site, now: Site): string | undefined;
  /** The uses that an edit to a declaration, or a new one, leaves wrong. */
  misfits?(now: Site, earlier: Site | undefined, names: Names): Misfit[];
  /** Its name for a reader. Unset: as written. */
  labelOf?(site: Site): string;
}

export function keyOf(site: Site): string {
  return site.family.keyOf?.(site) ?? site.name;
}

export function labelOf(site: Site): string {
  return site.family.labelOf?.(site) ?? site.name;
}

/** As in "route GET /cart". */
export function titleOf(site: Site): string {
  return `${site.family.noun} ${labelOf(site)}`;
}

/** `page_size`, `pageSize` and `PAGE-SIZE` fold to the same. */
export function fold(name: string): string {
  return name.replace(/[\W_]/g, "").toLowerCase();
}

/** Folds the plural away too, so that the table `categories` meets the model `Category`. */
export function foldSingular(name: string): string {
  return fold(name)
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|us)es$|(?<![su])s$/, "");
}

export const CODE = /\.([cm]?[jt]sx?|vue|svelte|astro|py|go|java|kts?|scala|rb|rake|php|cs|rs|swift)$/;
export const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
export const TEMPLATE =
  /\.(html?|jinja2?|j2|njk|twig|erb|haml|slim|tmpl|tpl|gohtml|hbs|ejs|pug|cshtml|ftlh?|jsp)$|\.blade\.php$|(^|\/)templates\/.*\.(txt|json|xml)$/;
export const CODE_OR_TEMPLATE = new RegExp(`${CODE.source}|${TEMPLATE.source}`);
