// Tells the edits that plainly keep behaviour: a renamed local, `a < b` turned round, parentheses, a new type hint.

import { ensure } from "../collections.ts";
import { functionsRound, isStatement, leavesOf, siblingOf, type Tree } from "../syntax/tree.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { isLocal } from "../workspace/symbols.ts";
import { type Pair, pairsRound, type TreeEdit } from "./tree-diff.ts";

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", "==": "==", "!=": "!=", "===": "===", "!==": "!==" };
const MEMBER_SIGN = /^(\.|\?\.|&\.|->|\?->|::)$/;
/** A larger node is too slow to compare for each of its edits. */
const MOST_LEAVES = 400;

/** The edits that may change what the program does. */
export function meaningfulEdits(edits: TreeEdit[], base: SourceFile, head: SourceFile): TreeEdit[] {
  const renames = renamedLocals(edits, base, head);
  // A long union or sum is a deep chain of nodes, and every edit in it asks about each one round it.
  const known = new Map<Tree, string>();
  const meaningOf = (tree: Tree): string =>
    ensure(known, tree, () => meaningFrom(tree, tree.children.map(meaningOf), renames));
  const keepsMeaning = ({ before, after }: Pair) => before.size < MOST_LEAVES && meaningOf(before) === meaningOf(after);
  return edits.filter((edit) => {
    const round = pairsRound(edit.within);
    const inStatement = round.slice(0, 1 + round.findIndex(({ before }) => isStatement(before)));
    const [was, is] = [edit.before, edit.after].map((run) => run.map(meaningOf).join());
    return was !== is && !onlyAddsHint(edit) && !inStatement.some(keepsMeaning);
  });
}

/** Whether this leaf is a parameter or a local of a function round it. Its line must have been revealed. */
export function isLocalName(leaf: Tree, file: SourceFile): boolean {
  if (leaf.role !== "name" || namesMember(leaf)) return false;
  return file.symbolsNamed(leaf.text).some((symbol) => {
    const { start, end } = file.scope(symbol.scope);
    return isLocal(symbol) && (symbol.scope === 0 || (start <= leaf.line && leaf.line <= end));
  });
}

/** It follows a dot, or is the label of an argument. */
export function namesMember(leaf: Tree): boolean {
  const isLabel =
    /argument|element_value_pair/.test(leaf.parent?.kind ?? "") && /^[=:]$/.test(siblingOf(leaf, 1)?.text ?? "");
  return isLabel || MEMBER_SIGN.test(siblingOf(leaf, -1)?.text ?? "");
}

/** The new name of each of base's leaves that is a renamed local. */
function renamedLocals(edits: TreeEdit[], base: SourceFile, head: SourceFile): Map<Tree, string> {
  const renames = new Map<Tree, string>();
  for (const edit of edits) {
    const [were, are] = [leavesOf(edit.before), leavesOf(edit.after)];
    for (const [at, was] of were.length === are.length ? were.entries() : []) {
      const is = are[at] as Tree;
      if (was.text === is.text || renames.has(was) || !isLocalName(was, base) || !isLocalName(is, head)) continue;
      const uses = usesOf(was.text, was);
      // A local that stays in use, or takes a name that was in use, is not renamed: the edit picks another one.
      const isTaken = usesOf(is.text, was).length > 0 || uses.some((use) => renames.has(use));
      if (!isTaken && usesOf(was.text, is).length === 0) for (const use of uses) renames.set(use, is.text);
    }
  }
  return renames;
}

/** In the outermost function round `near`. */
function usesOf(name: string, near: Tree): Tree[] {
  const holder = functionsRound(near).at(-1) ?? [];
  return leavesOf(holder).filter((leaf) => leaf.text === name && !namesMember(leaf));
}

/** Equal for code that plainly does the same. `parts` are the meanings of its children. */
function meaningFrom(tree: Tree, parts: string[], renames: Map<Tree, string>): string {
  const { kind, role, text, children } = tree;
  if (children.length === 0) return JSON.stringify(renames.get(tree) ?? text);
  const [left = "", sign = "", right = ""] = parts;
  if (role === "parentheses" && parts.length === 3) return sign;
  if (role === "string") return `${kind}(${parts.filter((part) => !/^"('|\\")"$/.test(part))})`;
  // A call may have an effect, so its turn matters.
  const operator =
    parts.length === 3 && /binary|comparison|equality/.test(kind) && !/call|invocation/.test(left + right)
      ? children[1]?.text
      : undefined;
  const mirrored = MIRRORED[operator ?? ""];
  if (mirrored && (mirrored !== operator || right < left)) return `${kind}(${[right, JSON.stringify(mirrored), left]})`;
  return `${kind}(${parts})`;
}

/** A type is written where none was, in a language that lets it be left out. */
function onlyAddsHint({ within, before, after }: TreeEdit): boolean {
  const isHint = ({ field, kind, text }: Tree) =>
    kind ? field === "type" || field === "return_type" : text === ":" || text === "->";
  // A field's type may be what makes it a field, and Python gives a hinted parameter another kind of node.
  const isInFunction = functionsRound(within.after).length > 0;
  const withoutHints = (run: Tree[]) =>
    leavesOf(run.flatMap((node) => (/^typed_/.test(node.kind) ? node.children : node)).filter((node) => !isHint(node)));
  const hasHint = (run: Tree[]) => run.some((node) => (node.kind && isHint(node)) || /^typed_/.test(node.kind));
  const [was, is] = [leavesOf(before), withoutHints(after)].map((leaves) => leaves.map(({ text }) => text).join(" "));
  return isInFunction && hasHint(after) && was === is;
}
