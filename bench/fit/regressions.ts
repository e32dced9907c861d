// Makes questions of a project's real regressions: those that a reader confirmed, and more whose fix names the culprit.
import type { Need } from "../../src/evaluation/cases.ts";
import { needsOf, unjudgedPairs } from "../pairs/candidates.ts";
import { readPairs } from "../pairs/pairs.ts";
import type { Question } from "./questions.ts";

/** So that no project's habits decide the model. */
const MOST_UNREAD = 35;
/** A fix that edits more places outside the culprit's diff mostly does more than repair. */
const MOST_ANSWERS = 4;

export async function* regressionsOf(repo: string, tip: string, clone: string): AsyncGenerator<Question> {
  const answersTo = (needs: Need[]): Question["answers"] => needs.map(({ sites: [[path, line]] }) => [path, line]);
  for (const pair of readPairs("outside", false).filter((one) => one.repo === repo))
    yield { hidden: "confirmed", base: pair.base, head: pair.head, answers: answersTo(pair.needs) };
  let left = MOST_UNREAD;
  for await (const { culprit, repairs } of unjudgedPairs({ repo, tip }, clone, ["named"])) {
    const answers = answersTo(needsOf(repairs.filter(({ isInside }) => !isInside)));
    if (answers.length === 0 || answers.length > MOST_ANSWERS) continue;
    yield { hidden: "unread", base: culprit.base, head: culprit.head, answers };
    if (--left === 0) return;
  }
}
