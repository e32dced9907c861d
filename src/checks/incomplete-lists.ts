// The check for a list that named every member of a set, and lacks one that the change adds.

import type { EditSet } from "../change/edit-set.ts";
import { namesMember } from "../change/meaning.ts";
import { firstOfEachKey, groupBy } from "../collections.ts";
import { classify, nearestPaths } from "../files/classify.ts";
import { isCompound, wordsOf } from "../files/keys.ts";
import { folderOf, stemOf } from "../languages/paths.ts";
import { plainTree } from "../syntax/text-tree.ts";
import { ancestry, leavesOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import { capitalised, wholeWord } from "../text/words.ts";
import { lineage, type SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Lead } from "./lead.ts";
import { bare, type GrownSet, grownSets, LEAST_MEMBERS, SAMPLE, symbolOf } from "./lists/grown-sets.ts";
import { countStrangers, extension, type List, listsOf } from "./lists/lists.ts";

/** Of the files that hold all of a set's names, the nearest are read. */
const MOST_FILES = 12;
/** When more lists than this do without a newcomer, it is optional, or the names are a common shape. */
const MOST_LISTS = { cases: 8, fields: 4, keys: 3, files: 4 };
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

export const incompleteLists: Check = ({ edits }, workspace) =>
  workspace.meter.spend("lists", () => {
    const leads = edits.files
      .flatMap((edited) => grownSets(edited, workspace))
      .flatMap((set) => {
        // Names of one word are the same in several styles.
        const alike = groupBy(STYLES, (style) => set.members.map(style).join());
        const own = [...alike.values()].flatMap((styles) => leadsOf(set, styles, edits, workspace));
        return own.length > MOST_LISTS[set.of] ? [] : own;
      });
    return firstOfEachKey(leads, ({ file, line }) => `${line} ${file.path}`);
  });

function leadsOf(set: GrownSet, styles: Style[], edits: EditSet, workspace: Workspace): Lead[] {
  const { of, members, added, cause, description } = set;
  const names = members.map(styles[0] as Style);
  const subject = added.join(", ");
  const message = `names the other ${members.length} of ${members.length} ${description}, but not ${subject}, which ${cause.file.path}:${cause.line} adds`;
  const paths = workspace.text.filesWith(names[0] ?? "").filter((path) => mayList(path, names, set, workspace));
  return nearestPaths(paths, cause.file.path, MOST_FILES)
    .flatMap((path) => workspace.open(path) ?? [])
    .flatMap((file) =>
      listsLacking(set, names, file, workspace)
        .filter(({ node }) => !linesFrom(node.line, node.lastLine).some((line) => edits.rewrites(file.path, line)))
        .filter((list) => isOfSet(list, file, set, workspace))
        .map((list): Lead => {
          const [line = 1, patch] = [list.entries.at(-1)?.mention.line, patchOf(list, file, set, styles)];
          return { kind: "missing-sibling", rule: `list-of-${of}`, file, line, cause, subject, message, patch };
        }),
    );
}

function mayList(path: string, names: string[], { of, cause }: GrownSet, workspace: Workspace): boolean {
  const { kind, isData } = classify(path);
  // Two configs that merely share a format have the same keys too.
  const isKin = of !== "keys" || SAMPLE.test(path) || SAMPLE.test(cause.file.path);
  const hasAll = () => names.every((name) => workspace.mentions(name).has(path));
  return isKin && kind !== "test" && !isData && hasAll() && workspace.isKeptByHand(path);
}

/** A function or a plain file that names a newcomer anywhere deals with it, and so does a list that spreads another. */
function listsLacking(set: GrownSet, names: string[], file: SourceFile, workspace: Workspace): List[] {
  const newcomer = new RegExp(set.added.flatMap((name) => STYLES.map((style) => wholeWord(style(name)))).join("|"));
  const isPlain = !workspace.languageAt(file.path);
  if (isPlain && file.lines.some((line) => newcomer.test(line))) return [];
  const mayLack = (line: number) => {
    const round = lineage(file.symbolAt(line)).findLast(({ kind }) => kind === "function");
    const text = round && file.lines.slice(round.start - 1, round.end).join("\n");
    if (text) return !newcomer.test(text) && names.every((name) => text.includes(name));
    return !file.symbolsNamed(names[0] ?? "").some((symbol) => symbol.line === line && symbol.kind === "alias");
  };
  const lines = workspace.text
    .linesWith(file.path, names[0] ?? "")
    .map(({ line }) => line)
    .filter((line) => !file.isTestAt(line) && mayLack(line));
  if (lines.length === 0) return [];
  const [tree] = isPlain ? [plainTree(file.lines)] : workspace.treesRound([{ file, lines }]);
  return (tree ? listsOf(names, tree, (leaf) => memberNamed(leaf, file, set)) : [])
    .filter(({ entries }) => entries.some(({ mention }) => lines.includes(mention.line)))
    .filter(({ node }) => !newcomer.test(sourceOf(node)) && !node.children.some(({ kind }) => SPREAD.test(kind)));
}

/** The name that a leaf stands for, unless it is plainly a namesake's. */
function memberNamed(leaf: Tree, file: SourceFile, { of, owner, cause }: GrownSet): string {
  if (of === "files") return stemOf(bare(leaf));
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
function isOfSet(list: List, file: SourceFile, { owner, members, cause }: GrownSet, workspace: Workspace): boolean {
  const strangers = countStrangers(list);
  const knowsOwner = file === cause.file || (owner !== undefined && workspace.mentions(owner).has(file.path));
  if (knowsOwner || members.every(isCompound)) return strangers <= members.length;
  const isQuoted = list.entries.every(({ mention }) => mention.parent?.role === "string" || /^["']/.test(mention.text));
  return (
    strangers === 0 && (members.length > LEAST_MEMBERS || isQuoted || folderOf(file.path) === folderOf(cause.file.path))
  );
}

function patchOf(
  list: List,
  file: SourceFile,
  { of, owner, members, added, cause }: GrownSet,
  styles: Style[],
): Lead["patch"] {
  const style = styles[0] as Style;
  const isSpellingKnown = added.every((name) => styles.every((other) => other(name) === style(name)));
  const needsImport = file.symbolsNamed(style(members[0] ?? "")).some(({ kind }) => kind === "alias");
  // A call may take no more, and an entry may name the member of another type too, which lacks the new one.
  const isOthers = (leaf: Tree) =>
    members.map(style).includes(leaf.text) && ![undefined, owner, "Self", "self"].includes(receiverOf(leaf));
  const namesOthers = of === "fields" ? file !== cause.file : leavesOf(list.entries[0]?.node ?? []).some(isOthers);
  const mayNotFit = namesOthers || /argument|parameter/.test(list.node.kind);
  if (!isSpellingKnown || needsImport || mayNotFit) return undefined;
  const declared = new Map([...members, ...added].map((name) => [style(name), name]));
  const splice = extension(list, file, added.map(style), (name) => [name, declared.get(name) ?? name]);
  return splice && [splice];
}
