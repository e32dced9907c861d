// Tells the entries of a table, and the fields of a class, apart. Many read alike, though each describes another thing.

import { ancestry, functionsRound, sourceOf, type Tree } from "../syntax/tree.ts";
import { lineage, type SourceFile } from "../workspace/source-file.ts";
import { isType } from "../workspace/symbols.ts";

/** The key of the innermost entry that a node lies in, as in `key: value` and `'key' => value`. */
function keyRound(node: Tree | undefined): string | undefined {
  const round = ancestry(node).find((one) => one.role === "block" || one.role === "function" || isEntry(one));
  const key = round && isEntry(round) ? round.children[0] : undefined;
  return key && sourceOf(key).replace(/["']/g, "");
}

export function areOfOtherEntries(a: Tree | undefined, b: Tree | undefined): boolean {
  const [one, other] = [keyRound(a), keyRound(b)];
  return one !== undefined && other !== undefined && one !== other;
}

/** Whether it lies in an entry, or in a class outside its methods. */
export function isDeclarative(node: Tree, file: SourceFile): boolean {
  const isInClassBody = functionsRound(node).length === 0 && lineage(file.symbolAt(node.line)).some(isType);
  return isInClassBody || keyRound(node) !== undefined;
}

function isEntry({ role, children }: Tree): boolean {
  return role === undefined && children.length === 3 && /^(:|=>)$/.test(children[1]?.text ?? "");
}
