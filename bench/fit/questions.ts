// Makes questions with known answers from a project's history, by hiding a part of a complete commit.
import { join } from "node:path";
import { sum } from "../../src/collections.ts";
import { type CodeHunk, codeHunksOf, isFix, type Mined, smallCommits } from "../../src/evaluation/mine.ts";
import { classify } from "../../src/files/classify.ts";
import type { Comparison } from "../../src/repo/comparison.ts";
import type { FileChange } from "../../src/repo/file-change.ts";
import type { Git } from "../../src/repo/git.ts";
import type { Hunk } from "../../src/repo/hunks.ts";
import { commitWithout } from "../../src/repo/restage.ts";
import { namesIn } from "../../src/text/words.ts";

/** What is hidden: a source file, one hunk, one hunk that repeats another, all but the tests, or nothing. */
export const QUOTAS = { file: 36, hunk: 8, repeat: 26, source: 32, nothing: 20 };
export type Hidden = keyof typeof QUOTAS;

export interface Question {
  /** For a real regression, whether a reader confirmed it. */
  hidden: Hidden | "confirmed" | "unread";
  base: string;
  head: string;
  /** The first line of each hidden hunk, or of each repair. */
  answers: [path: string, line: number][];
}

const MAX_ANSWERS = 6;
/** A hunk this near another would be seen with it. */
const LEAST_APART = 4;

interface Located extends CodeHunk {
  change: FileChange;
}

/** `git` may be written to. */
export async function* questionsOf(git: Git, from: string): AsyncGenerator<Question> {
  const left = { ...QUOTAS };
  for await (const mined of smallCommits(git, from)) {
    const wanted = (Object.keys(left) as Hidden[]).filter((hidden) => left[hidden] > 0);
    if (wanted.length === 0) return;
    for (const hidden of wanted) {
      const question = await ask(hidden, mined, git);
      if (!question) continue;
      left[hidden]--;
      yield { hidden, base: mined.comparison.base, ...question };
    }
  }
}

async function ask(
  hidden: Hidden,
  { commit, comparison }: Mined,
  git: Git,
): Promise<Pick<Question, "head" | "answers"> | undefined> {
  const { base, changes } = comparison;
  const isProduct = ({ path }: FileChange) =>
    classify(path).kind !== "test" && !classify(path).isRecord && !classify(path).isData;
  const all = changes
    .filter(isProduct)
    .flatMap((change) => codeHunksOf(change, comparison).map((rewrite) => ({ ...rewrite, change })));
  const inSource = all.filter(({ change }) => classify(change.path).kind === "source");
  // The commit's id makes every choice, so that no rule of ours does.
  const draw = Number.parseInt(commit.id.slice(-6), 16);
  const pick = <T>(items: T[]) => items[draw % items.length];
  const without = async (paths: string[], rewrites: Located[]) =>
    rewrites.length > 0 &&
    rewrites.length <= MAX_ANSWERS &&
    rewrites.every(({ change }) => change.status === "modified")
      ? { head: await commitWithout(git, base, commit.id, paths), answers: rewrites.map(answerOf) }
      : undefined;

  if (hidden === "nothing") return inSource.length > 0 && draw % 3 === 0 ? { head: commit.id, answers: [] } : undefined;
  if (hidden === "source") {
    const hasTests = changes.some(({ path }) => classify(path).kind === "test" && classify(path).format === "code");
    const others = changes.map(({ path }) => path).filter((path) => classify(path).kind !== "test");
    return hasTests && (isFix(commit) || sum(inSource, ({ lines }) => lines) < 20)
      ? without(others, inSource)
      : undefined;
  }
  const hideable = (hidden === "file" ? inSource : all).filter(({ change }) => change.status === "modified");
  if (hidden === "file") {
    const change = pick([...new Set(hideable.map((one) => one.change))]);
    const own = inSource.filter((one) => one.change === change);
    return change && own.length < inSource.length && sum(own, ({ lines }) => lines) > 1
      ? without([change.path], own)
      : undefined;
  }
  const isAlone = (one: Located) =>
    one.change.hunks.every((other) => other === one.hunk || gapBetween(one.hunk, other) >= LEAST_APART);
  const isRepeat = (one: Located) => all.some((other) => other !== one && repeats(one, other, comparison));
  const chosen = pick(
    hideable.filter(
      (one) => isAlone(one) && (hidden === "repeat" ? isRepeat(one) : classify(one.change.path).format !== "doc"),
    ),
  );
  const isWorthAsking = chosen && inSource.some((other) => other !== chosen) && (hidden === "repeat" || draw % 2 === 0);
  return isWorthAsking ? withoutHunk(chosen, commit.id, comparison, git) : undefined;
}

function answerOf({ need }: CodeHunk): [string, number] {
  return [need.sites[0][0], need.sites[0][1]];
}

function gapBetween(a: Hunk, b: Hunk): number {
  return Math.max(a.baseStart - b.baseStart - b.removed, b.baseStart - a.baseStart - a.removed);
}

/** Whether two hunks bring, or take away, much the same names. */
function repeats(one: Located, other: Located, { before, after }: Comparison): boolean {
  const difference = ({ change, hunk }: Located) => {
    const namesOn = (text = "", start: number, count: number) =>
      new Set(
        namesIn(
          text
            .split("\n")
            .slice(start - 1, start - 1 + count)
            .join("\n"),
        ),
      );
    const was = namesOn(before.text(change.basePath ?? ""), hunk.baseStart, hunk.removed);
    const is = namesOn(after.text(change.path), hunk.headStart, hunk.added);
    return [
      ...[...was].filter((name) => !is.has(name)).map((name) => `-${name}`),
      ...[...is].filter((name) => !was.has(name)),
    ];
  };
  const [own, theirs] = [difference(one), difference(other)];
  return 4 * own.filter((name) => theirs.includes(name)).length > own.length + theirs.length;
}

async function withoutHunk(located: Located, head: string, { base, before, after }: Comparison, git: Git) {
  const {
    change: { path },
    hunk,
  } = located;
  const [earlier = [], later = []] = [before, after].map((side) => side.text(path)?.split("\n"));
  const restored = earlier.slice(hunk.baseStart - 1, hunk.baseStart - 1 + hunk.removed);
  const input = later.toSpliced(hunk.headStart - 1, hunk.added, ...restored).join("\n");
  const env = { GIT_INDEX_FILE: join(git.dir, "edited") };
  const blob = await git.text(["hash-object", "-w", "--stdin"], { input });
  await git.bytes(["read-tree", head], { env });
  await git.bytes(["update-index", "--cacheinfo", `100644,${blob},${path}`], { env });
  const tree = await git.text(["write-tree", "--missing-ok"], { env });
  const answers: Question["answers"] = [[path, answerOf(located)[1] + hunk.headStart - hunk.baseStart]];
  return { head: await commitWithout(git, base, tree, []), answers };
}
