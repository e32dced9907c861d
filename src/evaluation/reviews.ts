// Has a model review each case in three ways, and tells whether its findings lie where the later fix was made.

import { NO_LEADS } from "../analysis.ts";
import type { Options } from "../config/options.ts";
import { diffAnswer } from "../engine.ts";
import { DiffhaloError, describeError } from "../errors.ts";
import { contextOf, packsOf } from "../render/context.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Git } from "../repo/git.ts";
import { borrowObjects, commitWithout } from "../repo/restage.ts";
import { withScratchDir } from "../repo/scratch.ts";
import { reviewChange } from "../review/change.ts";
import type { Review, ReviewComment, ReviewInput } from "../review/review.ts";
import type { ModelSettings } from "../review/settings.ts";
import { MemoryCache } from "../workspace/memory-cache.ts";
import type { DiffRequest } from "../workspace/open.ts";
import type { Case } from "./cases.ts";
import { addToJournal, keyOf, readJournal } from "./journal.ts";
import { MARGIN } from "./metrics.ts";
import { follow } from "./repairs.ts";

const WAYS = ["diff only", "pack", "pack with tools"] as const;
type Way = (typeof WAYS)[number];

/** The kinds of case that are whole commits. All but `regression` have no known fault. */
const REVIEWED: Case["task"][] = ["regression", "ordinary", "quiet", "deps"];
/** With no answer to this many reviews, the fault is the server's and not a case's. */
const MOST_UNANSWERED = 2 * WAYS.length;

export interface ReviewRow extends Pick<Case, "id" | "task" | "head" | "fix" | "needs"> {
  /** Says that the row was measured with the same case, model and settings. */
  key: string;
  way: Way;
  isLocated: boolean;
  review: Review;
}

export interface ReviewPlan {
  options: Options;
  settings: ModelSettings;
  /** Reviews are appended here as they finish, and those already there are not paid for again. */
  journal?: string;
  onProgress?(done: number, total: number): void;
}

/** `failures` says why cases could not be opened. */
export async function evaluateReviews(
  source: Git,
  all: Case[],
  { options, settings, journal, onProgress }: ReviewPlan,
): Promise<{ rows: ReviewRow[]; failures: string[] }> {
  const cases = all.filter(({ task }) => REVIEWED.includes(task));
  if (cases.length === 0) throw new DiffhaloError("no-cases", `a review needs cases of ${REVIEWED.join(", ")}`);
  const known = await readJournal<ReviewRow>(journal, "review");
  const { apiKey: _, ...model } = settings;
  const rows: ReviewRow[] = [];
  const failures: string[] = [];

  await withScratchDir(async (dir) => {
    const git = await borrowObjects(source, dir);
    const request = { repo: git.dir, options, memory: new MemoryCache(), useRepositoryConfig: false };
    for (const [index, item] of cases.entries()) {
      let opened: OpenCase | undefined;
      for (const way of WAYS) {
        const key = keyOf([item, options, model, way]);
        let row = known.get(key);
        if (!row) {
          opened ??= await openCase(git, item, request, settings).catch((error) => {
            failures.push(`${item.id}: ${describeError(error)}`);
            return undefined;
          });
          if (!opened) break;
          const review = await reviewChange(opened.request, opened.inputs[way], settings);
          const { id, task, head, fix, needs } = item;
          row = { key, id, task, head, fix, needs, way, isLocated: locates(review, item, opened.changes), review };
          // A bad answer is the model's result. No answer is none, so the next run asks again.
          if (wasAnswered(row)) await addToJournal(journal, row);
        }
        rows.push(row);
      }
      onProgress?.(index + 1, cases.length);
      if (rows.length >= MOST_UNANSWERED && !rows.some(wasAnswered)) break;
    }
  });

  const [first] = rows;
  if (!first) throw new DiffhaloError("bad-cases", `every case failed, the first with: ${failures[0]}`);
  if (!rows.some(wasAnswered)) throw new DiffhaloError("bad-model", `the model gave no answer: ${first.review.error}`);
  return { rows, failures };
}

function wasAnswered({ review }: ReviewRow): boolean {
  return review.status !== "failed" || review.usage.outputTokens > 0;
}

interface OpenCase {
  request: DiffRequest;
  inputs: Record<Way, ReviewInput>;
  changes: FileChange[];
}

/** The commit loses its message, and `git` has no refs, so neither a pack nor a tool can give away the fix. */
async function openCase(git: Git, item: Case, shared: DiffRequest, settings: ModelSettings): Promise<OpenCase> {
  const request = {
    ...shared,
    range: `${item.base}..${await commitWithout(git, item.base, item.head, item.hide ?? [])}`,
  };
  const { analysis, packs: packsUpTo } = await diffAnswer(request);
  const packs = packsUpTo(settings.maxRequests);
  const bare = { ...analysis, relations: [], unchecked: [], leads: NO_LEADS };
  return {
    request,
    inputs: {
      "diff only": { packs: packsOf(bare, [], contextOf(bare), settings.maxRequests), tools: [] },
      pack: { packs, tools: [] },
      "pack with tools": { packs },
    },
    changes: analysis.workspace.changes,
  };
}

function locates({ comments }: Review, { task, needs }: Case, changes: FileChange[]): boolean {
  const sites = task === "regression" ? needs.flatMap((need) => need.sites) : [];
  return comments.some((comment) => {
    const [first, last] = linesInHead(comment, changes);
    return sites.some(
      ([path, , start, end]) => path === comment.path && start - MARGIN <= last && first <= end + MARGIN,
    );
  });
}

function linesInHead({ path, side, line, endLine = line }: ReviewComment, changes: FileChange[]): [number, number] {
  const hunks = side === "base" ? (changes.find((change) => change.path === path)?.hunks ?? []) : [];
  return [follow(line, hunks).line, follow(endLine, hunks).line];
}
