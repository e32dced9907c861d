// Finds the other edits that belong with a rule's own, and where they apply round one of its matches.

import { isLocalName } from "../change/meaning.ts";
import { ancestry, functionsRound, isStatement, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";
import { type Match, matchesIn } from "./match.ts";
import type { Rewrite } from "./rewrites.ts";
import { newCodeOf, type Rule } from "./rule.ts";

export interface Application {
  rule: Rule;
  match: Match;
}

/** The other edits of the changed statement, wherever they apply in the matched one. */
export function alsoInStatement({ rule, match }: Application, rules: Rule[]): Application[] {
  const [model, statement] = [statementRound(rule.before), statementRound(match.nodes)];
  if (!model || !statement) return [];
  return rules
    .filter((other) => other !== rule && other.uses.some(({ before }) => statementRound(before) === model))
    .flatMap((other) => matchesIn(statement, other).map((one) => ({ rule: other, match: one })))
    .filter((one) => statementRound(one.match.nodes) === statement);
}

/** The rule only declares locals, and no edit that uses them applies in the function round the match. */
export function declaresInVain({ rule, match }: Application, rules: Rule[]): boolean {
  const [{ within, after }] = rule.edits;
  const [model, holder] = [within.after, match.nodes[0]].map(
    (node) => functionsRound(node)[0] ?? ancestry(node).at(-1),
  );
  if (rule.isText || rule.shape !== "inserts" || !model || !holder) return false;
  const old = new Set(leavesOf(functionsRound(within.before)[0] ?? within.before).map(({ text }) => text));
  const isNewLocal = (leaf: Tree) => isLocalName(leaf, rule.head) && !old.has(leaf.text);
  const declaredBy = (statement: Tree) =>
    nodesOf(statement).some(({ role }) => role === "block") ? [] : leavesOf(statement).filter(isNewLocal);
  const declared = after.filter(({ kind }) => kind).map(declaredBy);
  // A statement that brings no name of its own puts the others to use.
  const firstMentions = (leaves: Tree[], at: number) =>
    leaves.some(
      ({ text }) =>
        !declared
          .slice(0, at)
          .flat()
          .some((earlier) => earlier.text === text),
    );
  if (!declared.every(firstMentions)) return false;
  const [names, own] = [new Set(declared.flat().map(({ text }) => text)), new Set(leavesOf(after))];
  const uses = new Set(leavesOf(model).filter((leaf) => names.has(leaf.text) && !own.has(leaf)));
  const isUser = (rewrite: Rewrite) => leavesOf(newCodeOf(rewrite)).some((leaf) => uses.has(leaf));
  // One with no use, such as a lock, works by being declared.
  return uses.size > 0 && !rules.some((other) => other.uses.some(isUser) && matchesIn(holder, other).length > 0);
}

function statementRound([first]: Tree[]): Tree | undefined {
  return first && !isStatement(first) ? ancestry(first).find(isStatement) : undefined;
}
