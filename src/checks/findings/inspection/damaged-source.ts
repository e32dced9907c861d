// Finds changed source that no compiler would take, and in which the checks therefore cannot be trusted.

import { codeLinesOf, type EditedFile } from "../../../change/edit-set.ts";
import { sum } from "../../../collections.ts";
import { CONFLICT_MARKER } from "../../../syntax/conflicts.ts";
import { lexemesOf } from "../../../text/lexemes.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Side } from "../../../workspace/trees.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { isFixture } from "../doubts/precautions.ts";
import { conflicted, malformed, type Unchecked } from "./unchecked.ts";

const BRACKETS = ["()", "[]", "{}"];

export function damageTo(edited: EditedFile, workspace: Workspace): Unchecked[] {
  const { head } = edited;
  if (!head?.language || isFixture({ file: head, line: 1 })) return [];
  if (head.lines.some((line) => CONFLICT_MARKER.test(line)) && workspace.parseWhole(head)?.hasConflict)
    return [conflicted(head.path)];
  return gainsSyntaxError(head, edited, workspace) ? [malformed(head.path)] : [];
}

/** The grammars stumble on some valid code, so an error alone is not enough. */
function gainsSyntaxError(head: SourceFile, edited: EditedFile, workspace: Workspace): boolean {
  const isUnbalanced = unclosedOn("head", edited) !== unclosedOn("base", edited);
  if (!isUnbalanced && (!head.hasStumbled || head.language?.checks.isApproximate)) return false;
  const errorsIn = (file?: SourceFile) => (file && workspace.parseWhole(file)?.errors.length) ?? 0;
  const errors = errorsIn(head);
  if (errors === 0) return false;
  return isUnbalanced ? errorsIn(edited.base) !== errors : errorsIn(edited.base) === 0;
}

/** For each sort of bracket, how many more the changed lines open than they close. */
function unclosedOn(side: Side, edited: EditedFile): string {
  const lexemes = lexemesOf(codeLinesOf(edited, side).map((line) => edited[side]?.codeOn(line) ?? ""));
  return String(BRACKETS.map(([open, close]) => sum(lexemes, (one) => Number(one === open) - Number(one === close))));
}
