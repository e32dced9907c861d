// What the commits before the base say of which files belong together, and of which files a text is about.

import { addTo, bestFirst, ensure, sum, unique } from "../collections.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Commit, Past } from "../repo/history.ts";
import { namesIn, termsOf } from "../text/words.ts";

/** A commit that touches more files is a mass edit, and says nothing of which belong together. */
const MAX_COMMIT_FILES = 30;
const MAX_ANCHORS = 100;
const COMMITS_LIKE_DIFF = 20;
const COMMITS_LIKE_TEXT = 25;

export interface Companion {
  path: string;
  /** The changed file that it goes with. */
  of: string;
  together: number;
  /** Commits that changed `of`. */
  total: number;
}

export class History {
  readonly companions: Companion[] = [];
  /** Without the mass edits. */
  readonly commits: Commit[];
  private readonly byPath = new Map<string, Commit[]>();
  private readonly strengths = new Map<string, number>();
  private readonly mostCommits: number;

  constructor(
    readonly past: Past,
    changes: Pick<FileChange, "path" | "basePath">[],
  ) {
    this.commits = past.commits.filter(({ paths }) => paths.length <= MAX_COMMIT_FILES);
    for (const commit of this.commits)
      for (const path of commit.paths) ensure(this.byPath, path, () => []).push(commit);
    this.mostCommits = [...this.byPath.values()].reduce((most, { length }) => Math.max(most, length), 1);
    for (const { path, basePath = path } of changes.slice(0, MAX_ANCHORS))
      this.learnFrom(path, this.commitsOf(basePath));
  }

  commitsOf(path: string): Commit[] {
    return this.byPath.get(path) ?? [];
  }

  /** From 0 to 1: the chance that the file changes when one of the changed files does. */
  coChange(path: string): number {
    return this.strengths.get(path) ?? 0;
  }

  churn(path: string): number {
    return Math.log(1 + this.commitsOf(path).length) / Math.log(1 + this.mostCommits);
  }

  /** The files of the commits whose subjects score best, each as a share of the best file. */
  filesBySubject(score: (subject: string) => number): Map<string, number> {
    const scored = this.commits.map((commit) => {
      const subject = subjectLine(commit);
      return { commit, score: score(subject) / Math.sqrt(40 + subject.length) };
    });
    return filesOfBest(scored, COMMITS_LIKE_DIFF);
  }

  private learnFrom(changed: string, commits: Commit[]): void {
    const counts = new Map<string, { together: number; weighted: number }>();
    // Two files alone in a commit say more than two among twenty.
    const weightOf = ({ paths }: Commit) => 1 / Math.sqrt(Math.max(1, paths.length - 2));
    for (const commit of commits) {
      for (const path of commit.paths) {
        const count = ensure(counts, path, () => ({ together: 0, weighted: 0 }));
        count.together++;
        count.weighted += weightOf(commit);
      }
    }
    const whole = 1 + sum(commits, weightOf);
    for (const [path, { together, weighted }] of counts) {
      if (path === changed) continue;
      this.companions.push({ path, of: changed, together, total: commits.length });
      this.strengths.set(path, Math.max(this.coChange(path), Math.sqrt(weighted / whole)));
    }
  }
}

/** A merge's own subject names only a branch; its pull request's title follows. */
export function subjectLine({ message }: Pick<Commit, "message">): string {
  const [first = "", second = first] = message.split("\n").filter((line) => line.trim() !== "");
  return (/^Merge pull request #\d+/.test(first) ? second : first).trim();
}

/** The files of the `count` best commits, each as a share of the best file. */
function filesOfBest(scored: { commit: Commit; score: number }[], count: number): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { commit, score } of bestFirst(scored, (entry) => entry.score).slice(0, count)) {
    for (const path of commit.paths) addTo(totals, path, score ** 2 / Math.sqrt(commit.paths.length));
  }
  const best = Math.max(Number.MIN_VALUE, ...totals.values());
  return new Map(Array.from(totals, ([path, total]) => [path, Math.sqrt(total / best)]));
}

/**
 * The files of the commits whose subjects are most like the text, each as a share of the best. Words are weighed by
 * their rarity among the subjects: a project's talk has other words than its code.
 */
export function filesOfSimilarCommits(commits: Commit[], text: string): Map<string, number> {
  const wanted = new Set(namesIn(text).flatMap(termsOf));
  const subjects = commits.map((commit) => ({
    commit,
    terms: unique(namesIn(subjectLine(commit)).flatMap(termsOf)),
  }));
  const counts = new Map<string, number>();
  for (const { terms } of subjects) for (const term of terms) addTo(counts, term, 1);
  const weight = (term: string) => Math.log(1 + subjects.length / (counts.get(term) ?? 1)) ** 2;
  const scored = subjects.map(({ commit, terms }) => ({
    commit,
    score: sum(terms, (term) => (wanted.has(term) ? weight(term) : 0)) / Math.sqrt(1 + sum(terms, weight)),
  }));
  return filesOfBest(scored, COMMITS_LIKE_TEXT);
}
