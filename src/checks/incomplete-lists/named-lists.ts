// Finds the lists, in any file, that name every other member of a grown set: a switch, a copy, a constraint, a sample.

import { posix } from "node:path";
import type { EditSet } from "../../change/edit-set.ts";
import { namesMember } from "../../change/meaning.ts";
import { firstOfEachKey, groupBy, unique } from "../../collections.ts";
import { classify, nearestPaths } from "../../files/classify.ts";
import { isCompound, wordsOf } from "../../files/keys.ts";
import { folderOf, foldersAbove, stemOf } from "../../languages/paths.ts";
import { isMigration, SCHEMA_DUMP } from "../../repo/file-kinds.ts";
import { plainTree } from "../../syntax/text-tree.ts";
import { ancestry, leavesOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { linesFrom } from "../../text/lines.ts";
import { capitalised, wholeWord } from "../../text/words.ts";
import { lineage, placeKey, type SourceFile } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { countStrangers, extension, hasOneVerb, type List, listsOf } from "./lists.ts";
import {
  bare,
  basesOf,
  type GrownSet,
  type IncompleteList,
  isInPhrase,
  isSourceLocale,
  SAMPLE,
  symbolOf,
} from "./set.ts";

/** Of the files that hold all of a set's names, the nearest are read. */
const MOST_FILES = 12;
/** When more lists than this do without a newcomer, it is optional, or the names are a common shape. */
const MOST_LISTS = { cases: 8, fields: 4, keys: 3, files: 4, exports: 2, methods: 3, settings: 4 };
/** Fewer names than this need more to show that they are a list. */
const MANY_MEMBERS = 3;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/g;
/** A string of plain words, in which nothing is filled in. */
const SENTENCE = /^.[\w,.:!?-]+( [\w,.:!?-]+)+ ?.$/;
const SQL_LIST = /(\bcheck[\s\S]*\bin|\bas enum|\w enum) ?\(\s*'/i;
const CONSTRAINT = /\bcheck[\s\S]*(\bin\b|\bany\b|__in\b|In\()|(\b|_)enum?\b/i;
const CONSTRAINT_NAME = /(?<=\bconstraint "?)\w+(?="?\s+check\b)/gi;
const WHOLE_METHOD =
  /^_*(eq|equals?|hash(_?code)?|gethashcode|(deep_?)?copy|clone|dup|(to|as)_?(h|dict|json|map|array)|serialize)_*$/i;
const FAILS = /\b(throw|raise|panic|unreachable)/;
const SPREAD = /spread|splat|rest_pattern|base_field/;

type Style = (name: string) => string;

const pascal: Style = (name) => wordsOf(name).map(capitalised).join("");
/** One list spells all its names in one way. */
const STYLES: Style[] = [
  (name) => name,
  (name) => wordsOf(name).join("_"),
  (name) => wordsOf(name).join("-"),
  (name) => wordsOf(name).join("_").toUpperCase(),
  (name) => pascal(name).replace(/^./, (first) => first.toLowerCase()),
  pascal,
];

export function incompleteNamedLists(set: GrownSet, edits: EditSet, workspace: Workspace): IncompleteList[] {
  // Names of one word are the same in several styles.
  const alike = groupBy(STYLES, (style) => set.members.map(style).join());
  const incomplete = [...alike.values()].flatMap((styles) => incompleteInStyle(set, styles, edits, workspace));
  return firstOfEachKey(incomplete, placeKey).length > MOST_LISTS[set.of] ? [] : incomplete;
}

function incompleteInStyle(set: GrownSet, styles: Style[], edits: EditSet, workspace: Workspace): IncompleteList[] {
  const { of, members, added, cause, description } = set;
  const names = members.map(styles[0] as Style);
  const subject = added.join(", ");
  const evidence = `names the other ${members.length} of ${members.length} ${description}, but not ${subject}`;
  const paths = workspace.text.filesWith(...names).filter((path) => mayList(path, set, workspace));
  return nearestPaths(paths, cause.file.path, MOST_FILES)
    .flatMap((path) => workspace.open(path) ?? [])
    .flatMap((file) =>
      listsLacking(set, names, file, workspace)
        .filter(({ node }) => !linesFrom(node.line, node.lastLine).some((line) => edits.rewrites(file.path, line)))
        .filter((list) => isOfSet(list, file, set, workspace))
        .filter((list) => !(isArgument(list) && assignsNewcomer(set, edits)))
        .map((list): IncompleteList => {
          const line = list.entries.at(-1)?.mention.line ?? 1;
          const message = `${evidence}, which ${cause.file.path}:${cause.line} adds`;
          if (workspace.isKeptByHand(file.path))
            return { of, file, line, cause, subject, message, patch: patchOf(list, file, set, styles) };
          const unmigrated = `adds ${subject}, with no migration that names it. The constraint at ${file.path}:${line} ${evidence}`;
          return { of, ...cause, cause, subject, message: unmigrated };
        }),
    );
}

function isArgument({ node }: List): boolean {
  return /argument/.test(node.parent?.kind ?? "");
}

/** The change then gives it a value in a place of its own, so a call that fills in the others may do without it. */
function assignsNewcomer({ added, cause }: GrownSet, { files }: EditSet): boolean {
  const assignment = new RegExp(`(\\.|->)(${added.map(wholeWord).join("|")}) = `);
  return files.some(
    ({ head, added: lines }) =>
      head &&
      head.path !== cause.file.path &&
      [...lines].some((line) => assignment.test(head.line(line)) && !head.isTestAt(line)),
  );
}

function mayList(path: string, { of, owner = "", added, cause }: GrownSet, workspace: Workspace): boolean {
  const { kind, format, isData, isTranslation } = classify(path);
  if (kind === "test") return false;
  // What was applied cannot be edited, but it tells what the database takes.
  if (!workspace.isKeptByHand(path)) {
    const isLater = (other: string) => isMigration(other) && (workspace.isKeptByHand(other) || other > path);
    const isMigrated = (word: string) => workspace.text.filesWith(word).some(isLater);
    const constraints = Array.from(workspace.after.text(path)?.match(CONSTRAINT_NAME) ?? []);
    const isOfDatabase = of === "cases" && (isMigration(path) || SCHEMA_DUMP.test(path));
    return isOfDatabase && ![...spellingsOf(added), ...constraints].some(isMigrated);
  }
  // Translations lag, so only the language that they are made from must be whole.
  if (isData) return isTranslation && isSourceLocale(path) && mayBeTranslated(of, cause.file.path);
  if (of === "exports") return isFront(path, cause.file.path);
  if (of === "methods") return path !== cause.file.path && workspace.mentions(owner).has(path);
  if (of === "settings") return SAMPLE.test(path) || (format !== "code" && format !== "doc");
  // Two configs that merely share a format have the same keys too.
  return of !== "keys" || SAMPLE.test(path) || SAMPLE.test(cause.file.path);
}

function mayBeTranslated(of: GrownSet["of"], path: string): boolean {
  return of === "cases" || (of === "keys" && classify(path).isTranslation);
}

/** Whether a file shows a module to its users: its declarations, or the index of a folder that it lies in. */
function isFront(path: string, module: string): boolean {
  const isDeclaration = /\.(d\.[cm]?ts|pyi)$/.test(path) && stemOf(path) === stemOf(module);
  const isIndex = /^(index|__init__)$/.test(stemOf(path)) && foldersAbove(module).includes(folderOf(path));
  return path !== module && (isDeclaration || isIndex);
}

function spellingsOf(names: string[]): string[] {
  return unique(names.flatMap((name) => STYLES.map((style) => style(name))));
}

/** A function or a plain file that names a newcomer anywhere deals with it, and so does a list that spreads another. */
function listsLacking(set: GrownSet, names: string[], file: SourceFile, workspace: Workspace): List[] {
  const newcomer = new RegExp(spellingsOf(set.added).map(wholeWord).join("|"));
  const hasNewcomer = (text: string) =>
    newcomer.test(text.replace(QUOTED, (string) => (SENTENCE.test(string) ? "" : string)));
  const first = names[0] ?? "";
  const mentions = file.lines.flatMap((text, at) => (text.includes(first) && !file.isTestAt(at + 1) ? at + 1 : []));
  // SQL in a string has no tree of its own.
  const isSql = mentions.some((line) => SQL_LIST.test(linesUpTo(line, file)));
  const isPlain = isSql || !workspace.languageAt(file.path);
  // In a schema, another table may have the same word. Only a later statement can widen a constraint.
  const from = isSql ? file.lines.findIndex((text) => /\balter\b/i.test(text)) : 0;
  if (isPlain && from >= 0 && file.lines.slice(from).some(hasNewcomer)) return [];
  const isOfDefinitions = set.of === "exports" || set.of === "methods";
  if (isOfDefinitions && file.lines.some(hasNewcomer)) return [];
  const mayLack = (line: number) => {
    if (isOfDefinitions) return true;
    const round = lineage(file.symbolAt(line)).findLast(({ kind }) => kind === "function");
    const text = round && file.lines.slice(round.start - 1, round.end).join("\n");
    if (text) return !hasNewcomer(text) && names.every((name) => text.includes(name));
    return !file.symbolsNamed(first).some((symbol) => symbol.line === line && symbol.kind === "alias");
  };
  const lines = mentions.filter(mayLack);
  if (lines.length === 0) return [];
  const defined = isOfDefinitions ? names.flatMap((name) => file.symbolsNamed(name)).map(({ line }) => line) : [];
  const [tree] = isPlain ? [plainTree(file.lines)] : workspace.treesRound([{ file, lines: [...defined, ...lines] }]);
  return (tree ? listsOf(names, tree, (leaf) => memberNamed(leaf, names, file, set)) : [])
    .filter(({ entries }) => entries.some(({ mention }) => lines.includes(mention.line)))
    .filter(({ node }) => !hasNewcomer(sourceOf(node)) && !node.children.some(({ kind }) => SPREAD.test(kind)));
}

/** The line, and the two before it, where a list may be opened. */
function linesUpTo(line: number, file: SourceFile): string {
  return file.lines.slice(Math.max(0, line - 3), line).join("\n");
}

/** The name that a leaf stands for, unless it is plainly a namesake's. */
function memberNamed(leaf: Tree, names: string[], file: SourceFile, { of, owner, cause }: GrownSet): string {
  if (isInPhrase(leaf, file)) return "";
  // A file goes by its path, and a class or a label by a dotted name.
  const last = bare(leaf).split(".").at(-1) ?? "";
  if (of === "files") return names.includes(last) && !file.language ? last : stemOf(bare(leaf));
  if (classify(file.path).isTranslation && names.includes(last)) return last;
  if (of === "methods") return basesOf(symbolOf(leaf, file)?.parent).includes(owner ?? "") ? bare(leaf) : "";
  const receiver = receiverOf(leaf);
  if (owner && /^(?!Self$)[A-Z][a-z]/.test(receiver ?? "") && receiver !== owner) return "";
  if (of !== "fields" || file.language !== cause.file.language) return bare(leaf);
  // A copy or a comparison reads the fields. To fill some in is only to use the type, and to declare them is to have another.
  const next = ancestry(leaf)
    .map((node) => siblingOf(node, 1))
    .find(Boolean);
  return (next?.line === leaf.line && /^[:=]$/.test(next.text)) || symbolOf(leaf, file) ? "" : bare(leaf);
}

function receiverOf(leaf: Tree): string | undefined {
  return namesMember(leaf) ? leavesOf(siblingOf(leaf, -2) ?? []).at(-1)?.text : undefined;
}

/** The less that ties its file to the set, the more closely the list must match it. */
function isOfSet(list: List, file: SourceFile, { of, owner, members, cause }: GrownSet, workspace: Workspace): boolean {
  const strangers = countStrangers(list);
  const mentions = list.entries.map(({ mention }) => mention);
  const isConstraint = of === "cases" && CONSTRAINT.test(linesUpTo(mentions[0]?.line ?? 1, file));
  if (!workspace.isKeptByHand(file.path) || (isConstraint && !file.language)) return isConstraint && strangers === 0;
  // A function that does something else with each field only happens to need them all.
  if (of === "fields" && !hasOneVerb(list) && !isMeantWhole(list, file, of)) return false;
  // A plain word such as `body` is in many files, and stands for something else in each.
  const knowsOwner =
    file === cause.file || (owner !== undefined && /[A-Z_]/.test(owner) && workspace.mentions(owner).has(file.path));
  if (of === "settings" && SAMPLE.test(file.path)) return true;
  if (members.length < MANY_MEMBERS) return knowsOwner && isMeantWhole(list, file, of);
  if (of === "exports" || of === "methods" || of === "settings") return true;
  if (knowsOwner || members.every(isCompound)) return strangers <= members.length;
  const folder = folderOf(cause.file.path);
  const isQuoted = mentions.every(({ parent, text }) => parent?.role === "string" || /^["']/.test(text));
  const knowsFolder = of === "files" && workspace.mentions(`${posix.basename(folder)}/`).has(file.path);
  return (
    strangers === 0 && (members.length > MANY_MEMBERS || isQuoted || knowsFolder || folderOf(file.path) === folder)
  );
}

/** Two names stand together by chance, unless in the arms of a switch, or in a method that is about every field. */
function isMeantWhole({ node }: List, file: SourceFile, of: GrownSet["of"]): boolean {
  if (of === "fields") return WHOLE_METHOD.test(file.symbolAt(node.line)?.name ?? "");
  const arms = node.children.filter(({ kind }) => /case|arm|when|switch_/.test(kind));
  const hasDefault = node.children.some(
    (arm) => /^(default|else|case _|_)\b/.test(sourceOf(arm)) && !FAILS.test(sourceOf(arm)),
  );
  return of === "cases" && arms.length === 2 && !hasDefault;
}

function patchOf(
  list: List,
  file: SourceFile,
  { of, owner, members, added, cause }: GrownSet,
  styles: Style[],
): IncompleteList["patch"] {
  const style = styles[0] as Style;
  const isSpellingKnown = added.every((name) => styles.every((other) => other(name) === style(name)));
  const needsImport = file.symbolsNamed(style(members[0] ?? "")).some(({ kind }) => kind === "alias");
  // A call may take no more, and an entry may name the member of another type too, which lacks the new one.
  const declared = new Map([...members, ...added].map((name) => [style(name), name]));
  const isOthers = (leaf: Tree) =>
    declared.has(leaf.text) && ![undefined, owner, "Self", "self"].includes(receiverOf(leaf));
  const namesOthers = of === "fields" ? file !== cause.file : leavesOf(list.entries[0]?.node ?? []).some(isOthers);
  const mayNotFit = namesOthers || of === "exports" || of === "methods" || /argument|parameter/.test(list.node.kind);
  if (!isSpellingKnown || needsImport || mayNotFit) return undefined;
  const splice = extension(list, file, added.map(style), (name) => [name, declared.get(name) ?? name]);
  return splice && [splice];
}
