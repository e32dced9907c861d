// Finds the sets that one file writes out and the change adds to: an enum, a union, a type's fields, a group of constants,
// a table's keys.

import type { EditedFile } from "../../change/edit-set.ts";
import { firstOfEachKey, groupBy } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import { isImport } from "../../languages/line-looks.ts";
import { folderOf } from "../../languages/paths.ts";
import { plainTree } from "../../syntax/text-tree.ts";
import { ancestry, childAt, leavesOf, nodesOf, siblingOf, type Tree } from "../../syntax/tree.ts";
import { lineage, type SourceFile } from "../../workspace/source-file.ts";
import { isConstructor, isLocal } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { bare, type GrownSet, isInPhrase, isSourceLocale, SAMPLE, symbolOf } from "./set.ts";

/** A file that gains more lines of declarations is being written, or filled with data. */
const MOST_NEW_LINES = 200;
/** What is declared with one of these is of another sort than what is declared without. So are callbacks and locks. */
const MARKER =
  /^(static|const|transient|lateinit|lazy|\w*Ignore\w*|Transient|NotMapped|ClassVar|skip|function_type|\w*(Mutex|Lock))$/;
const SUPERTYPES = /heritage|super(class|_interfaces)|delegation_specifiers|base_(list|clause)|inheritance|extends/;
const NO_MEMBER = /^(attribute_item|decorator|directive|\w*annotation|enum_body_declarations)$/;

export function setsInFile(edited: EditedFile, file: SourceFile, workspace: Workspace): GrownSet[] {
  const fresh = freshWords(edited, file);
  const isTranslated = classify(file.path).isTranslation && !isSourceLocale(file.path);
  if (fresh.size === 0 || fresh.size > MOST_NEW_LINES) return [];
  if (!(file.language || isTranslated || isBesideSample(file.path, workspace))) return [];
  const lines = [...fresh.keys()];
  const declared = file.symbols.filter((symbol) => symbol.kind !== "function" && !isLocal(symbol));
  const [tree] = file.language
    ? workspace.treesRound([{ file, lines: [...lines, ...declared.map(({ line }) => line)] }])
    : [plainTree(file.lines)];
  const isFresh = (leaf?: Tree) => leaf && fresh.get(leaf.line)?.has(bare(leaf)) && !isInPhrase(leaf, file);
  const newcomers = nodesOf(tree ?? [], ({ line, lastLine }) => lines.some((at) => line <= at && at <= lastLine))
    .filter((node) => fresh.has(node.line) && isEntry(node) && isFresh(nameOf(node, file)))
    .filter((node) => isDeclaration(node, file));
  return [...groupBy(newcomers, holderOf)].flatMap(([holder, own]) => setsIn(holder, new Set(own), file));
}

/** A block holds several sets: its fields, its constants, those of them with one first word, the heirs of each type. */
function setsIn(holder: Tree, newcomers: Set<Tree>, file: SourceFile): GrownSet[] {
  if (isMereValue(holder, file)) return [];
  const all = entriesOf(holder);
  const ownName = (entry: Tree) => bare(nameOf(entry, file));
  const withFirstWord = (entry: Tree) => sortOf(entry) + /^[A-Z]+_|$/.exec(ownName(entry))?.[0];
  const groups = [sortOf, withFirstWord].flatMap((keyOf) => [...groupBy(all, keyOf).values()]);
  // Go's constants are of the type that the first one states.
  const holderName =
    ancestry(holder.parent)
      .map((node) => ownerName(node, file))
      .find((name) => name && name !== file.language?.constructorName) ??
    (all[0]?.kind === "const_spec" ? childAt(all[0], "type")?.text : undefined);
  const whole = holderName ?? (holder.parent ? `the group at ${file.path}:${holder.line}` : file.path);
  return firstOfEachKey(groups, (group) => `${group[0]?.start} ${group.length}`).flatMap((group): GrownSet[] => {
    const added = group.filter((entry) => newcomers.has(entry));
    if (!added[0]) return [];
    const supertype = supertypeOf(added[0]);
    const members = supertype
      ? `subtypes of ${supertype} in`
      : `${group.length < all.length ? "similar " : ""}members of`;
    const of = !file.language ? "keys" : isField(added[0], file) ? "fields" : "cases";
    // A member goes by its name, and by its string if all have one, as in `SENT = "sent"`.
    return [ownName, stringOf].map((naming) => ({
      of,
      description: `${members} ${whole}`,
      owner: supertype || holderName,
      members: group.filter((entry) => !newcomers.has(entry)).map(naming),
      added: added.map(naming),
      cause: { file, line: nameOf(added[0] as Tree, file)?.line ?? 1 },
    }));
  });
}

/** One of several literals in a list declares nothing, and nor does an annotation. */
function isMereValue(node: Tree, file: SourceFile): boolean {
  if (!node.parent || ownerName(node, file)) return false;
  const isItem = [-1, 1].some(
    (way) => siblingOf(node, way)?.text === "," && siblingOf(node, 2 * way)?.kind === node.kind,
  );
  return isItem || NO_MEMBER.test(node.kind) || isMereValue(node.parent, file);
}

function isBesideSample(path: string, { after }: Workspace): boolean {
  const isSample = (other: string) => SAMPLE.test(other) && folderOf(other) === folderOf(path);
  return classify(path).format === "config" && [...after.files.keys()].some(isSample);
}

/** By line, the words that hunks add outside functions. A hunk that also drops a word may rename, so it gives none. */
function freshWords({ substance, base }: EditedFile, head: SourceFile): Map<number, Set<string>> {
  const wordsOn = (file: SourceFile | undefined, lines: number[]) =>
    lines.flatMap((line) => file?.codeOn(line).match(/[A-Za-z_](?:[\w./-]*\w)?/g) ?? []);
  const dropped = new Set(substance.flatMap(({ removed }) => wordsOn(base, removed)));
  const fresh = new Map<number, Set<string>>();
  for (const { added, removed } of substance) {
    const kept = new Set(wordsOn(head, added));
    for (const line of wordsOn(base, removed).every((word) => kept.has(word)) ? added : []) {
      const symbol = head.symbolAt(line);
      if (
        lineage(symbol).some((one) => one.kind === "function" && !isConstructor(one)) ||
        head.isTestAt(line) ||
        isImport(head.line(line))
      )
        continue;
      const words = wordsOn(head, [line]).flatMap((word) => [word, ...word.split(".")]);
      fresh.set(line, new Set(words.filter((word) => !dropped.has(word))));
    }
  }
  return fresh;
}

/** A union of three is a union in a union. */
function isLink({ kind, parent }: Tree): boolean {
  return kind === parent?.kind && /union|binary/.test(kind);
}

function holderOf(entry: Tree): Tree {
  return ancestry(entry.parent).find((node) => !isLink(node)) ?? entry;
}

function entriesOf(holder: Tree): Tree[] {
  return holder.children.flatMap((child) => (isLink(child) ? entriesOf(child) : isEntry(child) ? child : []));
}

function isEntry(node: Tree): boolean {
  const { kind, role, field, parent } = node;
  const isPart = (field === "value" && parent?.children[0] !== node) || NO_MEMBER.test(kind) || isLink(node);
  return kind !== "" && !isPart && role !== "function" && parent?.role !== "string";
}

/** Locals, plain arguments, imports and a file's variables are no set. A constructor's fields are. */
function isDeclaration(entry: Tree, file: SourceFile): boolean {
  const [name, roles] = [nameOf(entry, file), ancestry(entry).map(({ role }) => role)];
  const declaresField = symbolOf(name, file)?.kind === "field";
  if (roles.includes("function"))
    return declaresField && entry.parent?.kind !== "object" && lineage(file.symbolAt(entry.line)).some(isConstructor);
  if (/argument|parameter/.test(entry.parent?.kind ?? "")) return declaresField || name?.role !== "name";
  return !roles.includes("import") && (entry.parent?.kind !== "file" || /^[A-Z]/.test(bare(name)));
}

function isField(entry: Tree, file: SourceFile): boolean {
  const name = nameOf(entry, file);
  const isConstant = /enum|static|const/.test(entry.parent?.kind + sortOf(entry)) || !/[a-z]/.test(bare(name));
  return !isConstant && symbolOf(name, file)?.kind === "field";
}

/** Equal for entries of one set. */
function sortOf(entry: Tree): string {
  const kind = entry.parent?.role === "block" && !/enum/.test(entry.parent.kind) && entry.kind;
  const markers = headOf(entry).flatMap((node) => MARKER.exec(node.text || node.kind)?.[0] ?? []);
  return supertypeOf(entry) || [kind, ...markers].join();
}

function supertypeOf(entry: Tree): string {
  const supertypes = headOf(entry).find(({ field, kind }) => SUPERTYPES.test(field ?? kind));
  return bare(leavesOf(supertypes ?? []).find(({ kind }) => kind));
}

/** Its nodes, without those of its body. */
function headOf(entry: Tree): Tree[] {
  return nodesOf(entry, (node) => node === entry || node.role !== "block");
}

/** What it defines, or else its first word. */
function nameOf(entry: Tree, file: SourceFile): Tree | undefined {
  const words = nodesOf(entry, ({ kind }) => !NO_MEMBER.test(kind)).filter(({ kind, text }) => kind && /\w/.test(text));
  return words.find((word) => symbolOf(word, file)) ?? words[0];
}

function ownerName(node: Tree, file: SourceFile): string | undefined {
  if (!file.language) return node.kind === "line" ? bare(nameOf(node, file)) : undefined;
  return node.role === "block" ? undefined : node.children.find((child) => symbolOf(child, file))?.text;
}

function stringOf(entry: Tree): string {
  const string = nodesOf(entry).find(({ role }) => role === "string");
  const content = string && leavesOf(string).find(({ kind, text }) => kind && !/^\w?["'`]+$/.test(text));
  // Go's tags hold the name in quotes, as in `yaml:"name,omitempty"`.
  return /^`?\w+:"([\w.-]+)/.exec(content?.text ?? "")?.[1] ?? bare(content);
}
