// Ranks whole files by their words, paths and history, before any is parsed.

import { bestFirst, ensure, unique } from "../collections.ts";
import type { FileKind } from "../files/classify.ts";
import { classify, subjectOf } from "../files/classify.ts";
import type { History } from "../history/history.ts";
import { filesOfSimilarCommits } from "../history/history.ts";
import { closeness } from "../languages/paths.ts";
import { moduleNameOf } from "../languages/registry.ts";
import type { Commit } from "../repo/history.ts";
import type { Bm25 } from "../search/bm25.ts";
import type { Step } from "../workspace/allowances.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { scoreOf } from "./fusion.ts";

const MAX_ANCHORS = 30;
/** In commits. */
const OLDEST = 1000;

/** What is known of a whole file before it is opened. Each is from 0 to 1. */
export interface FileFeatures {
  /** BM25 of its text. */
  fileWords: number;
  /** BM25 of its path. */
  pathWords: number;
  /** It is named like a changed file: its test, or the source that a changed test is named after. */
  namesake: number;
  /** How near it lies to a changed file. */
  nearness: number;
  /** How often it changed with the changed files. */
  coChange: number;
  /** How often it changed at all. */
  churn: number;
  /** How lately it changed. */
  recency: number;
  /** The share of its name's words that the question has. */
  stemWords: number;
  /** It changed in commits whose subjects match the question. */
  pastWords: number;
  /** The question points at it: by a path or a stack frame, or by using a member that it lacks. */
  pointedAt: number;
}

/** How much each feature speaks for parsing a file. */
const PROMISE = {
  fileWords: 1,
  pathWords: 0.3,
  namesake: 0.5,
  nearness: 0.2,
  coChange: 0.8,
  pastWords: 0.3,
  pointedAt: 1,
  stemWords: 0.2,
};
/** Each kind is ranked apart, or tests and docs, which repeat the source's words, would crowd it out. */
const QUOTAS: Record<FileKind, number> = { source: 20, test: 3, sample: 1, doc: 2, config: 2, other: 1 };

export class FileRanker {
  private readonly known = new Map<string, FileFeatures>();
  private readonly anchors: string[];
  private readonly subjects: Set<string>;
  private readonly bestFileWords: number;
  private readonly ages: Map<Commit | undefined, number>;
  private readonly pastWords: Map<string, number>;
  private readonly pathWords: Map<string, number>;

  /** `anchors` are the paths that the question is about, most important first; `sentence` is the question, if it is in words. */
  constructor(
    private readonly workspace: Workspace,
    private readonly bm25: Bm25,
    private readonly history: History,
    anchors: string[],
    private readonly pointed: ReadonlySet<string>,
    sentence?: string,
  ) {
    this.anchors = anchors.slice(0, MAX_ANCHORS);
    this.pastWords =
      sentence === undefined
        ? history.filesBySubject((subject) => bm25.matchPath(subject))
        : filesOfSimilarCommits(history.commits, sentence);
    this.ages = new Map(history.past.commits.slice(0, OLDEST).map((commit, age) => [commit, age]));
    this.subjects = new Set(this.anchors.map(subjectOf));
    // A changed file matches its own lines best, tests and docs repeat them, and either would flatten the scale.
    const own = new Set(anchors);
    const others = [...bm25.fileScores].filter(([path]) => !own.has(path) && classify(path).kind === "source");
    this.bestFileWords = others.reduce((best, [, score]) => Math.max(best, score), 0) || 1;
    const byPath = others.map(([path]) => [path, bm25.matchPath(path)] as const);
    const bestPath = byPath.reduce((best, [, score]) => Math.max(best, score), Number.MIN_VALUE);
    this.pathWords = new Map(byPath.map(([path, score]) => [path, score / bestPath]));
  }

  of = (path: string): FileFeatures =>
    ensure(this.known, path, () => ({
      fileWords: Math.min(1, (this.bm25.fileScores.get(path) ?? 0) / this.bestFileWords),
      pathWords: this.pathWords.get(path) ?? 0,
      namesake: Number(this.subjects.has(subjectOf(path))),
      pointedAt: Number(this.pointed.has(path)),
      coChange: this.history.coChange(path),
      recency: 1 - Math.log(1 + (this.ages.get(this.history.commitsOf(path)[0]) ?? OLDEST)) / Math.log(1 + OLDEST),
      stemWords: this.stemWords(path),
      churn: this.history.churn(path),
      pastWords: this.pastWords.get(path) ?? 0,
      nearness: Math.max(0, ...this.anchors.map((anchor) => closeness(anchor, path))),
    }));

  private stemWords(path: string): number {
    const words = moduleNameOf(path).match(/[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]{2,}/g) ?? [];
    return words.filter((word) => this.bm25.matchPath(word) > 0).length / Math.max(1, words.length);
  }

  /** Every file for which anything speaks. */
  get reached(): string[] {
    // History also has the paths of files that were since moved or deleted.
    const companions = this.history.companions
      .map(({ path }) => path)
      .filter((path) => this.workspace.after.files.has(path));
    return unique([...this.pointed, ...this.bm25.fileScores.keys(), ...companions]);
  }

  /** Opens the files that look best, so that what no edge reaches can still be found. */
  openPromising(step: Step): SourceFile[] {
    const { workspace } = this;
    const left = { ...QUOTAS };
    const open = (path: string) => {
      const { kind } = classify(path);
      if (left[kind] === 0 || !workspace.isWorthShowing(path)) return [];
      if (!this.anchors.includes(path)) left[kind]--;
      return workspace.open(path) ?? [];
    };
    const ranked = bestFirst(this.reached, (path) => scoreOf(this.of(path), PROMISE));
    return workspace.meter.spend(step, () => ranked.flatMap(open));
  }
}
