// Finds in a repository's history the changes that a later one had to fix or revert, and ordinary ones to set beside them.

import { bestFirst, groupBy, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { subjectLine } from "../history/history.ts";
import { lastTouches } from "../repo/blame.ts";
import type { Comparison } from "../repo/comparison.ts";
import type { Git } from "../repo/git.ts";
import { type Commit, readHistory } from "../repo/history.ts";
import { readMergedChanges } from "../repo/merged-changes.ts";
import { accusationsIn } from "./accusations.ts";
import type { Case, Need } from "./cases.ts";
import { caseOf, codeHunksOf, compareIfSmall, isFix, type Range, SEARCHED_COMMITS } from "./mine.ts";
import { repairsOf } from "./repairs.ts";

/** Such a commit is not meant to change behaviour: it repairs nothing, and blame stops at it by accident. */
const CHORE = /^(?:docs|style|chore|ci|test|refactor)\b|\b(?:typos?|spelling|lint\w*|clippy|formatting|warnings?)\b/i;

/**
 * Half of `commits` are regressions and half are ordinary, as far as the history has them. Culprits that a fix names come
 * first. Blame supplies the rest, though it finds only faults that lie inside the culprit's diff.
 */
export async function* mineRegressions(git: Git, from: string, commits: number): AsyncGenerator<Case[]> {
  const left = { regression: Math.ceil(commits / 2), ordinary: Math.floor(commits / 2) };
  const taken = new Set<string>();
  async function* regression(culprit: Range, fix: Range): AsyncGenerator<Case[]> {
    const repairs = left.regression > 0 && !taken.has(culprit.head) ? await repairsOf(git, culprit, fix) : [];
    if (repairs.length === 0) return;
    taken.add(culprit.head);
    left.regression--;
    const needs = repairs.map(
      ({ path, first, last }): Need => ({ kind: "repair", name: path, want: 1, sites: [[path, first, first, last]] }),
    );
    const paths = repairs.map(({ path }) => path);
    yield [{ ...caseOf("regression", culprit, paths, needs), fix: fix.head }];
  }

  const changes = await readMergedChanges(git, from, SEARCHED_COMMITS);
  // An admission only hints at its culprit, and here no reader confirms it.
  const named = [...accusationsIn(changes)].filter(({ basis }) => basis === "named");
  for (const { culprit, fix } of named) yield* regression(culprit, { base: fix.parents[0] ?? "", head: fix.id });

  // Newest first, so every fix is met before the commit that it repairs.
  const suspects = new Set(named.flatMap(({ culprit, fix }) => [culprit.head, fix.id]));
  const history = (await readHistory(git, from, SEARCHED_COMMITS)).commits;
  for (const [index, commit] of history.entries()) {
    if (left.regression + left.ordinary === 0) return;
    const earlier = history.slice(index + 1);
    const isRepair = isFix(commit) && !isChore(commit);
    if (!isRepair && (left.ordinary === 0 || suspects.has(commit.id))) continue;
    const comparison = await compareIfSmall(git, commit, earlier[0]);
    if (!comparison) continue;
    const range = { base: comparison.base, head: commit.id };
    if (!isRepair) {
      left.ordinary--;
      yield [caseOf("ordinary", range, commit.paths, [])];
      continue;
    }
    const blamed = await blamedFor(git, comparison, earlier);
    for (const { id } of blamed) suspects.add(id);
    const [culprit] = blamed;
    const parent = culprit && !isChore(culprit) && earlier[earlier.indexOf(culprit) + 1];
    if (parent) yield* regression({ base: parent.id, head: culprit.id }, range);
  }
}

function isChore(commit: Commit): boolean {
  return CHORE.test(subjectLine(commit));
}

/** The commits that wrote the source which a fix replaces, the author of most first. An insertion blames nobody. */
async function blamedFor(git: Git, fix: Comparison, earlier: Commit[]): Promise<Commit[]> {
  const replacing = fix.changes
    .filter(({ path, basePath }) => basePath === path && classify(path).kind === "source")
    .map((change) => ({
      ...change,
      hunks: codeHunksOf(change, fix).flatMap(({ hunk }) => (hunk.removed > 0 ? hunk : [])),
    }))
    .filter(({ hunks }) => hunks.length > 0);
  const touches = await lastTouches(git, { commits: earlier, isShallow: false }, replacing);
  const byCommit = groupBy(touches, ({ commit }) => commit);
  return bestFirst(byCommit, ([, own]) => sum(own, ({ lines }) => lines)).map(([commit]) => commit);
}
