// Finds the sets that a change adds to: an enum, a union, a type's fields or heirs, a group of constants, a table's keys,
// a folder, a module's exports, the variables that are read from the environment.

import { codeLinesOf, type EditedFile } from "../../change/edit-set.ts";
import { firstOfEachKey, groupBy, unique } from "../../collections.ts";
import { classify, isTestPath } from "../../files/classify.ts";
import { isImport } from "../../languages/line-looks.ts";
import { folderOf, stemOf } from "../../languages/paths.ts";
import { headName } from "../../syntax/facts.ts";
import { plainTree } from "../../syntax/text-tree.ts";
import { ancestry, childAt, leavesOf, nodesOf, siblingOf, type Tree } from "../../syntax/tree.ts";
import { type CodeSymbol, lineage, type Place, type SourceFile } from "../../workspace/source-file.ts";
import { isConstructor, isLocal } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const LEAST_MEMBERS = 2;
const MOST_SETTINGS = 3;
/** A type that more files name has too many users to look among for its heirs. */
const MOST_FILES_WITH_BASE = 20;
export const SAMPLE = /[._-](example|sample|dist|template)\b[^/]*$/;
const NAME = /^[A-Za-z_][\w./-]{0,79}$/;
/** What is declared with one of these is of another sort than what is declared without. */
const MARKER = /^(static|const|transient|lateinit|lazy|\w*Ignore\w*|Transient|NotMapped|ClassVar|skip)$/;
const SUPERTYPES = /heritage|super(class|_interfaces)|delegation_specifiers|base_(list|clause)|inheritance|extends/;
const NO_MEMBER = /^(attribute_item|decorator|directive|\w*annotation|enum_body_declarations)$/;
/** These files hold a folder together, and are none of its members. */
const FOLDER_FILE = /^(index|__init__|mod|base)$/;
/** A name in capitals, what reads it, and the sign of a default: `getenv("PORT", 80)`, `env.PORT`, `${PORT}`. */
const SETTING_READ =
  /(?:([\w.:]{1,40})[[(]\s*["']|(env)\.|(\$\{))([A-Z][A-Z\d_]+)(?=["'}:]|(?<=env\.\w+)\b)(["'][\])]?)?( ?(?:\|\||\?\?|or\b|:)|(?<=["']),)?/g;
/** The system or the tools set these. */
const SUPPLIED = /^(\w+_ENV|CI|HOME|PATH|USER|DEBUG|TERM|TZ|(GITHUB|XDG)_\w+)$/;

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

export function grownSets(edited: EditedFile, workspace: Workspace): GrownSet[] {
  const { head, change } = edited;
  if (!head || isTestPath(change.path) || !workspace.isKeptByHand(change.path)) return [];
  const sets =
    change.status === "added"
      ? [...setsRoundFile(head, workspace), ...heirsElsewhere(head, workspace)]
      : [...setsInFile(edited, head, workspace), ...exportsOf(edited, head)];
  return [...sets, ...settingsRead(edited, head, workspace)].filter(({ members, added }) => {
    const names = [...members, ...added];
    const areNames = names.every((name) => NAME.test(name)) && unique(names).length === names.length;
    return areNames && added.length > 0 && members.length >= LEAST_MEMBERS;
  });
}

/** Its folder's files, and those of them that name what it extends. */
function setsRoundFile(file: SourceFile, workspace: Workspace): GrownSet[] {
  const folder = folderOf(file.path);
  const endingOf = (path: string) => path.slice(path.lastIndexOf(stemOf(path)) + stemOf(path).length);
  const others = [...workspace.after.files.keys()]
    .filter((path) => folderOf(path) === folder && endingOf(path) === endingOf(file.path))
    .filter((path) => !isTestPath(path) && !FOLDER_FILE.test(stemOf(path)));
  const isAdded = (path: string) => workspace.changes.some((one) => one.path === path && one.status === "added");
  const setOf = (paths: string[], detail = ""): GrownSet => ({
    of: "files",
    description: `${endingOf(file.path)} files in ${folder || "."}/${detail}`.trim(),
    members: paths.filter((path) => !isAdded(path)).map(stemOf),
    added: paths.includes(file.path) ? [stemOf(file.path)] : [],
    cause: { file, line: 1 },
  });
  const bases = unique(file.scopesWithBases().flatMap((scope) => scope.bases.flatMap((base) => headName(base) ?? [])));
  const keyOf = (name: string) => name.replaceAll(/[-_]/g, "").toLowerCase();
  const isHeir = (base: string) => (path: string) =>
    workspace.mentions(base).has(path) && keyOf(stemOf(path)) !== keyOf(base);
  return [setOf(others), ...bases.map((base) => setOf(others.filter(isHeir(base)), ` that build on ${base}`))];
}

/** For each type that a new file's class builds on, the classes in any folder that do so too. */
function heirsElsewhere(file: SourceFile, workspace: Workspace): GrownSet[] {
  const isOld = (path: string) => !workspace.changes.some((one) => one.path === path && one.status === "added");
  return file.symbols.flatMap((heir) =>
    (heir.abstract || heir.parent?.kind === "class" ? [] : basesOf(heir)).flatMap((base): GrownSet[] => {
      const paths = workspace.kinMentioning(base, file.language).filter((path) => !isTestPath(path) && isOld(path));
      const others =
        paths.length > MOST_FILES_WITH_BASE ? [] : paths.flatMap((path) => workspace.open(path)?.symbols ?? []);
      const members = others
        .filter((other) => !other.abstract && basesOf(other).includes(base))
        .map(({ name }) => name);
      const isComplete = paths.every((path) => workspace.isOpen(path));
      const set = { description: `subtypes of ${base}`, members, added: [heir.name], cause: heir };
      return isComplete ? [{ of: "files", ...set }] : [];
    }),
  );
}

export function basesOf(type: CodeSymbol | undefined): string[] {
  return type?.kind === "class" && type.body
    ? type.file.scope(type.body).bases.flatMap((base) => headName(base) ?? [])
    : [];
}

/** A module's public names, and each class's methods that an heir may override. */
function exportsOf({ base }: EditedFile, file: SourceFile): GrownSet[] {
  const isMethod = (one: CodeSymbol) =>
    one.parent?.kind === "class" &&
    one.kind === "function" &&
    !one.abstract &&
    !isConstructor(one) &&
    one.name !== one.parent.name &&
    !/\b(private|static|final)\b/.test(one.file.line(one.line));
  const isPublic = (one: CodeSymbol) =>
    !one.name.startsWith("_") && (one.parent ? isMethod(one) : !one.unexported && one.kind !== "alias");
  const byOwner = (version?: SourceFile) =>
    groupBy(version?.symbols.filter(isPublic) ?? [], ({ parent }) => parent?.name);
  const old = byOwner(base);
  return [...byOwner(file)].flatMap(([owner, symbols]): GrownSet[] => {
    const members = unique(old.get(owner)?.map(({ name }) => name) ?? []);
    const newcomers = symbols.filter(({ name }) => !members.includes(name));
    const [cause, added] = [newcomers[0], unique(newcomers.map(({ name }) => name))];
    // Where a name goes too, the new one may be its new spelling.
    if (!cause || members.some((member) => !symbols.some(({ name }) => name === member))) return [];
    const description = `public ${owner ? `methods of ${owner} in` : "names of"} ${file.path}`;
    return [{ of: owner ? "methods" : "exports", description, owner, members, added, cause }];
  });
}

/** The settings that are read in the manner of a new one, by its file and by the whole project. */
function settingsRead(edited: EditedFile, file: SourceFile, workspace: Workspace): GrownSet[] {
  const readsIn = (text: string) =>
    Array.from(text.matchAll(SETTING_READ), ([, call, member, filled, name = "", , fallback]) => ({
      name,
      reader: call ?? member ?? filled ?? "",
      hasDefault: fallback !== undefined,
    })).filter(({ name }) => !SUPPLIED.test(name));
  const isNew = ({ name }: { name: string }) =>
    workspace.changes.every(({ basePath = "" }) => !workspace.bytesOf(basePath, "base").includes(name)) &&
    workspace.text.filesWith(name).every((path) => workspace.changes.some((change) => change.path === path));
  const fresh = codeLinesOf(edited, "head")
    .filter((line) => !file.isTestAt(line))
    .flatMap((line) => readsIn(file.codeOn(line)).map((read) => ({ ...read, line })))
    .filter(isNew);
  return firstOfEachKey(fresh, ({ name }) => name)
    .slice(0, MOST_SETTINGS)
    .flatMap(({ name, reader, hasDefault, line }) => {
      const setOf = (paths: string[], where: string): GrownSet => {
        const members = paths
          .flatMap((path) => readsIn(workspace.text.linesOf(path).join("\n")))
          .filter((read) => read.reader === reader && read.hasDefault === hasDefault && !isNew(read));
        const description = `settings that ${where} reads in that way`;
        return {
          of: "settings",
          description,
          members: unique(members.map((read) => read.name)),
          added: [name],
          cause: { file, line },
        };
      };
      const readers = /env/i.test(reader) ? workspace.kinMentioning(reader, file.language) : [];
      return [
        setOf([file.path], file.path),
        setOf(
          readers.filter((path) => classify(path).kind === "source"),
          "the code",
        ),
      ];
    });
}

/** English is taken for the language that the others are translated from. */
export function isSourceLocale(path: string): boolean {
  return /(^|[/._])en([-_]US)?[/.]/.test(path);
}

function setsInFile(edited: EditedFile, file: SourceFile, workspace: Workspace): GrownSet[] {
  const fresh = freshWords(edited, file);
  const isTranslated = classify(file.path).isTranslation && !isSourceLocale(file.path);
  if (fresh.size === 0 || !(file.language || isTranslated || isBesideSample(file.path, workspace))) return [];
  const lines = [...fresh.keys()];
  const declared = file.symbols.filter((symbol) => symbol.kind !== "function" && !isLocal(symbol));
  const [tree] = file.language
    ? workspace.treesRound([{ file, lines: [...lines, ...declared.map(({ line }) => line)] }])
    : [plainTree(file.lines)];
  const isFresh = (leaf?: Tree) => leaf && fresh.get(leaf.line)?.has(bare(leaf));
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
  return supertypeOf(entry) || [kind, ...headOf(entry).flatMap(({ text }) => MARKER.exec(text)?.[0] ?? [])].join();
}

function supertypeOf(entry: Tree): string {
  const supertypes = headOf(entry).find(({ field, kind }) => SUPERTYPES.test(field ?? kind));
  return bare(leavesOf(supertypes ?? []).find(({ kind }) => kind));
}

/** Its nodes, without those of its body. */
function headOf(entry: Tree): Tree[] {
  return nodesOf(entry, (node) => node === entry || node.role !== "block");
}

export function symbolOf(leaf: Tree | undefined, file: SourceFile) {
  const symbols = [leaf?.text ?? "", bare(leaf)].flatMap((name) => file.symbolsNamed(name));
  return symbols.find((symbol) => symbol.line === leaf?.line && symbol.kind !== "alias" && !isLocal(symbol));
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

/** Without quotes, and the signs before a symbol or a variable. */
export function bare(leaf: Tree | undefined): string {
  return leaf?.text.replace(/^["'`:@$#]+|["'`]+$/g, "") ?? "";
}
