import { bestFirst, ensure, unique } from "../collections.ts";
import { isConfigPath, isDocPath, isSamplePath, isTestPath, subjectOf } from "../files/classify.ts";
import type { History } from "../history/history.ts";
import { filesOfSimilarCommits } from "../history/similar-commits.ts";
import { closeness } from "../languages/paths.ts";
import { languageOf, moduleNameOf } from "../languages/registry.ts";
import { isGenerated, isMinified } from "../repo/file-kinds.ts";
import type { Commit } from "../repo/history.ts";
import type { Bm25 } from "../search/bm25.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FileFeatures } from "./features.ts";

const PROMISING_BYTES = 260_000;
const MAX_FILE_BYTES = 400_000;
const MAX_ANCHORS = 30;
/** In commits. */
const OLDEST = 1000;

export type FileKind = "source" | "test" | "sample" | "doc" | "config" | "other";

/** Each kind is ranked apart, or tests and docs, which repeat the source's words, would crowd it out. */
const QUOTAS: Record<FileKind, number> = { source: 20, test: 3, sample: 1, doc: 2, config: 2, other: 1 };

export function kindOfFile(path: string): FileKind {
  if (isTestPath(path)) return "test";
  if (isDocPath(path)) return "doc";
  if (isSamplePath(path)) return "sample";
  if (languageOf(path)) return "source";
  return isConfigPath(path) ? "config" : "other";
}

/** What words and paths say about each file, with nothing parsed. */
export class Clues {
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
    readonly history: History,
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
    const others = [...bm25.fileScores].filter(([path]) => !own.has(path) && kindOfFile(path) === "source");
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

  /** Opens the files that look best, so that what no edge reaches can still be found. */
  openPromising(): SourceFile[] {
    const { workspace } = this;
    const promise = (path: string) => {
      const { fileWords, pathWords, namesake, nearness, coChange, pastWords, pointedAt, stemWords } = this.of(path);
      return (
        fileWords +
        0.3 * pathWords +
        0.5 * namesake +
        0.2 * nearness +
        0.8 * coChange +
        0.3 * pastWords +
        pointedAt +
        0.2 * stemWords
      );
    };
    const left = { ...QUOTAS };
    const open = (path: string) => {
      const kind = kindOfFile(path);
      if (left[kind] === 0 || !isReadable(path, workspace.bytesOf(path))) return [];
      if (!this.anchors.includes(path)) left[kind]--;
      return workspace.open(path) ?? [];
    };
    return workspace.spending(PROMISING_BYTES, () =>
      bestFirst(
        unique([...this.pointed, ...this.bm25.fileScores.keys(), ...this.history.companions.map(({ path }) => path)]),
        promise,
      ).flatMap(open),
    );
  }
}

export function isReadable(path: string, bytes: Buffer): boolean {
  return (
    bytes.length <= MAX_FILE_BYTES &&
    !isGenerated(bytes) &&
    !isMinified(path, bytes) &&
    !/(^|\/)change(log|s)\b|\.snap$/i.test(path)
  );
}
