// Finds the constructs that name every one of some names in one manner, and writes the entries that would extend one.

import { namesMember } from "../../change/meaning.ts";
import { ensure, firstOfEachKey, groupBy, unique } from "../../collections.ts";
import { wordsOf } from "../../files/keys.ts";
import { ancestry, isStatement, leavesOf, nodesOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { wholeWord } from "../../text/words.ts";
import type { SourceFile } from "../../workspace/source-file.ts";
import type { Splice } from "../../workspace/splice.ts";

const ARM = /_case$|^case_statement$|^switch_(section|block_statement_group)$/;

export interface List {
  /** The smallest node that names them all. */
  node: Tree;
  /** For each name, in the order of the text: where it stands, and the largest node round it that has no other. */
  entries: { name: string; mention: Tree; node: Tree }[];
}

export function listsOf(names: string[], tree: Tree, nameOf: (leaf: Tree) => string): List[] {
  const wanted = new Set(names);
  const mentions = leavesOf(tree).filter(
    (leaf) => wanted.has(nameOf(leaf)) && !ancestry(leaf).some(({ role }) => role === "import"),
  );
  const lists = [...groupBy(mentions, mannerOf).values()].flatMap((alike) => {
    const held = new Map<Tree, Map<string, Tree>>();
    const namesIn = (node: Tree) => ensure(held, node, () => new Map());
    for (const [name, leaf] of alike.map((one) => [nameOf(one), one] as const))
      for (const node of reachOf(leaf)) ensure(namesIn(node), name, () => leaf);
    const count = (node: Tree) => held.get(node)?.size ?? 0;
    return [...held]
      .filter(([node]) => count(node) === wanted.size && node.children.every((child) => count(child) < wanted.size))
      .map(([node, named]) => ({
        node,
        entries: [...named].map(([name, mention]) => ({
          name,
          mention,
          node: reachOf(mention).findLast((one) => count(one) === 1) ?? mention,
        })),
      }));
  });
  return firstOfEachKey(lists, ({ node }) => node);
}

/** A list is a part of one statement, or the statements of one block. A switch's arm counts as a statement. */
function reachOf(leaf: Tree): Tree[] {
  const round = ancestry(leaf);
  return round.slice(0, round.indexOf(statementOf(leaf)) + 2);
}

function statementOf(leaf: Tree): Tree {
  const statement = ancestry(leaf).find(isStatement) ?? leaf;
  return statement.parent && ARM.test(statement.parent.kind) ? statement.parent : statement;
}

function mannerOf(leaf: Tree): string {
  const receiver = namesMember(leaf) ? siblingOf(leaf, -2)?.hash : undefined;
  return [statementOf(leaf).kind, receiver, leaf.parent?.role === "string"].join();
}

/** Whether most of its statements do one thing, as `writeInt(a); writeText(b);` do and `a.save(); b.close();` do not. */
export function hasOneVerb({ entries }: List): boolean {
  const statements = unique(entries.map(({ mention }) => statementOf(mention)));
  return [...groupBy(statements, verbOf).values()].some((alike) => alike.length > statements.length / 2);
}

/** The first word of what a statement calls, if it starts with a call. */
function verbOf(statement: Tree): string | undefined {
  const call = nodesOf(statement).find(({ role, start }) => role === "call" && start === statement.start);
  const callee = call?.children.filter(({ kind }) => !/argument|call_suffix|block/.test(kind));
  return wordsOf(leavesOf(callee ?? []).at(-1)?.text ?? "")[0];
}

/** How many of the list's own entries name none of the set. */
export function countStrangers({ node, entries }: List): number {
  const own = new Set(entries.flatMap(({ mention }) => ancestry(mention)));
  const kinds = new Set(node.children.filter((child) => own.has(child)).map(({ kind }) => kind));
  // A line of plain text has other words before and after its list.
  const [first = 0, last = 0] = [entries[0]?.node.start, entries.at(-1)?.node.end];
  const listed = node.children.filter(({ kind, start }) => kind !== "word" || (first < start && start < last));
  return listed.filter((child) => kinds.has(child.kind) && !own.has(child)).length;
}

/**
 * Where the entries differ in nothing but the name, the same again for each of `added`, after the last.
 * `spellingsOf` gives a name's spellings, in an order that is the same for all.
 */
export function extension(
  { node, entries }: List,
  file: SourceFile,
  added: string[],
  spellingsOf: (name: string) => string[],
): Splice | undefined {
  const [before, last] = entries.slice(-2);
  if (!before || !last) return undefined;
  const own = spellingsOf(last.name);
  const pattern = new RegExp(own.map(wholeWord).join("|"), "g");
  const entryFor = (name: string) =>
    sourceOf(last.node).replace(pattern, (word) => spellingsOf(name)[own.indexOf(word)] ?? word);
  const separator = /^[ ,;|&\\]*\n?\n?[ \t|&]*$/.exec(node.source.slice(before.node.end, last.node.start))?.[0];
  const to = { line: last.node.lastLine, column: last.node.end - node.source.lastIndexOf("\n", last.node.end - 1) - 1 };
  const hasComment = file.codeOn(to.line) !== file.line(to.line);
  if (!separator || hasComment || entries.some((entry) => sourceOf(entry.node) !== entryFor(entry.name)))
    return undefined;
  return { file, from: to, to, text: added.map((name) => separator + entryFor(name)).join("") };
}
