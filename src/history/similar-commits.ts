import { sum } from "../collections.ts";
import type { Commit } from "../repo/history.ts";
import { namesIn, termsOf } from "../text/words.ts";
import { filesOfBest, subjectLine } from "./history.ts";

const SIMILAR_COMMITS = 25;

/**
 * The files of the commits whose subjects are most like the text, each as a share of the best. Words are weighed by
 * their rarity among the subjects: a project's talk has other words than its code.
 */
export function filesOfSimilarCommits(commits: Commit[], text: string): Map<string, number> {
  const wanted = new Set(namesIn(text).flatMap(termsOf));
  const subjects = commits.map((commit) => ({
    commit,
    terms: [...new Set(namesIn(subjectLine(commit)).flatMap(termsOf))],
  }));
  const counts = new Map<string, number>();
  for (const { terms } of subjects) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weight = (term: string) => Math.log(1 + subjects.length / (counts.get(term) ?? 1)) ** 2;
  const scored = subjects.map(({ commit, terms }) => ({
    commit,
    score: sum(terms, (term) => (wanted.has(term) ? weight(term) : 0)) / Math.sqrt(1 + sum(terms, weight)),
  }));
  return filesOfBest(scored, SIMILAR_COMMITS);
}
