// Pairs a fix with the change that broke things, by what its author wrote. No diff is read, so no kind of fault is favoured.

import { groupBy } from "../collections.ts";
import type { Authored, MergedChange } from "../repo/merged-changes.ts";

export interface Accusation {
  fix: Authored;
  culprit: MergedChange;
  /** The message names the culprit, or only admits to an omission in the author's last change. */
  basis: "named" | "admitted";
}

const re = String.raw;
const SHORTEST_ID = 7;
const REFERENCE = re`(?:(?:#|!|/pull/|/merge_requests/|\bPR ?)(?<number>\d+)|(?<id>\b[\da-f]{${SHORTEST_ID},64}))\b`;
const FAULT =
  "regress\\w*|broke\\w*|breakage|introduced|caused|missed|forgot\\w*|overlooked|oversight|left ?overs?|reverts";
/** A few words, and perhaps the start of a link, within one sentence. */
const GAP = re`(?:(?!\.\s|\n\n)[^#]){0,40}?(?:https?://\S*?)??`;

const BLAMES = [
  re`\b(?:${FAULT})\b${GAP}${REFERENCE}`,
  re`${REFERENCE}\W{0,3}(?:\w+ ){0,2}(?:${FAULT})\b`,
  // With a number, these words close an issue.
  re`\b(?:fix(?:es|up)?|bugfix)\b:?(?: for)?(?: commit)? (?<id>[\da-f]{${SHORTEST_ID},64})\b`,
].map((source) => new RegExp(source, "gi"));
/** Most follow-ups add something, so these count only in a message that speaks of a repair. */
const FOLLOW_UPS = [re`\b(?:follow.?up|amends?)\b${GAP}${REFERENCE}`, re`${REFERENCE} follow.?up`].map(
  (source) => new RegExp(source, "gi"),
);
const REPAIR = /\b(?:fix\w*|bug|crash\w*|incorrect\w*|wrong\w*|missing|also|too)\b/i;
const ADMISSION =
  /\b(?:forgot\w*|missed|overlooked|oversight|oops|whoops|(?:fix\w*|broke\w*|regress\w*)\b.{0,30}\b(?:previous|last) (?:commit|change|PR))\b/i;
const QUICK_SECONDS = 3 * 86_400;

/** Newest fix first. `changes` are newest first too. */
export function* accusationsIn(changes: MergedChange[]): Generator<Accusation> {
  const members = changes.flatMap((change, age) => change.commits.map((commit) => ({ commit, change, age })));
  const byStart = groupBy(members, ({ commit }) => commit.id.slice(0, SHORTEST_ID));
  const byNumber = groupBy(members, ({ change }) => change.number);
  const byAuthor = groupBy(
    members.filter(({ commit }) => commit.parents.length === 1),
    ({ commit }) => commit.author,
  );
  const referredTo = ({ id, number }: Record<string, string | undefined> = {}) =>
    id
      ? byStart.get(id.slice(0, SHORTEST_ID))?.find(({ commit }) => commit.id.startsWith(id))
      : byNumber.get(Number(number))?.[0];

  for (const { commit: fix, age } of members) {
    const patterns = REPAIR.test(fix.message) ? [...BLAMES, ...FOLLOW_UPS] : BLAMES;
    const references = patterns.flatMap((pattern) => [...fix.message.matchAll(pattern)]);
    const named = references.map(({ groups }) => referredTo(groups)).find((one) => one && one.age > age);
    if (named) yield { fix, culprit: named.change, basis: "named" };
    if (named || !ADMISSION.test(fix.message)) continue;
    // If that lies in the fix's own branch, the omission was never merged.
    const own = byAuthor.get(fix.author) ?? [];
    const last = own[own.findIndex(({ commit }) => commit === fix) + 1];
    if (fix.parents.length === 1 && last && last.age > age && fix.time - last.change.commits[0].time <= QUICK_SECONDS)
      yield { fix, culprit: last.change, basis: "admitted" };
  }
}
