// The review step of the pull request flow: asks the model about what is new, as far as the pull request's cap allows,
// posts its answer, and closes the threads that are fixed.

import type { Analysis } from "../../analysis.ts";
import { groupBy } from "../../collections.ts";
import { describeError } from "../../errors.ts";
import { isAmong } from "../../leads/leads.ts";
import type { Context } from "../../render/formats.ts";
import { messageOf } from "../../render/leads.ts";
import { INSTRUCTIONS_PATH, readInstructions } from "../../review/instructions.ts";
import { Meter, tokensOf } from "../../review/meter.ts";
import { type KnownFinding, type Review, reviewPacks } from "../../review/review.ts";
import type { ModelSettings } from "../../review/settings.ts";
import { plural } from "../../text/wording.ts";
import { codeTools } from "../../tools/code-tools.ts";
import type { DiffRequest } from "../../workspace/open.ts";
import type { Forge, PullRequest } from "../forge.ts";
import { readBaseFile } from "../pull-request.ts";
import { headLink } from "../report/permalink.ts";
import { isFromStranger } from "../trust.ts";
import { readEarlierFindings } from "./earlier.ts";
import { type Edit, editsOf, editsSince } from "./edits.ts";
import { answers, postReview, type ReviewOutcome } from "./post.ts";
import { type PostedReview, readPostedReviews } from "./posted.ts";
import { announceCap, deferringInterrupt, readSpend, recordUnposted } from "./spend.ts";

export interface ReviewJob {
  pull: PullRequest;
  /** What the engine was asked. Its repository must last until the review ends. */
  request: DiffRequest;
  analysis: Analysis;
  /** Adds a commit to that repository. */
  fetchCommit(commit: string): Promise<void>;
  packs: Context[];
  settings: ModelSettings;
  post: boolean;
  /** The comment that asked for the review, or 0. */
  commandId: number;
  /** Whether a stranger's pull request is reviewed too. */
  forStrangers: boolean;
  signal?: AbortSignal;
}

interface Ending {
  review?: Review;
  outcome?: ReviewOutcome;
}

/** Never throws: the context is already delivered, and a job that was run again would pay for the model again. */
export async function runReview(forge: Forge, job: ReviewJob): Promise<Ending> {
  const { pull, post, commandId, settings } = job;
  try {
    if (!job.forStrangers && (await isFromStranger(forge, pull))) return { outcome: { status: "not-asked" } };
    const posted = post ? await readPostedReviews(forge, pull) : [];
    const same = posted.find((marker) => marker.status !== "failed" && answers(marker, pull.head, commandId));
    if (same) return { outcome: { status: "already-posted", url: same.url } };

    const edits = editsOf(job.analysis.workspace);
    // Someone who asks for a review gets one of the whole change, whatever has been spent.
    const last = commandId ? undefined : posted.findLast(({ status }) => status === "done");
    const fresh = editsSince(last?.covered, edits);
    if (last && fresh?.length === 0) return { outcome: { status: "not-needed", url: last.url } };

    const cap = settings.maxPullTokens;
    const left = post && !commandId ? cap - (await readSpend(forge, pull, posted)) : Infinity;
    if (left <= 0) {
      await announceCap(forge, pull, cap);
      return notPosted(`the pull request has reached its cap of ${plural(cap, "token")}`);
    }
    const limited = { ...job, settings: { ...settings, maxTotalTokens: Math.min(settings.maxTotalTokens, left) } };
    return await deferringInterrupt(async (interrupt) => {
      const { review, outcome } = await reviewAndPost(forge, limited, { posted, edits, fresh, last }, interrupt);
      const tokens = tokensOf(review.usage);
      try {
        if (post && tokens > 0 && outcome?.status !== "posted") await recordUnposted(forge, pull, tokens);
      } catch (error) {
        return { review, ...notPosted(`its tokens went unrecorded too: ${describeError(error)}`) };
      }
      // If this fails, the next push says it.
      if (tokens >= left && !interrupt.aborted) await announceCap(forge, pull, cap).catch(() => {});
      return { review, outcome };
    });
  } catch (error) {
    return notPosted(describeError(error));
  }
}

/** What has been reviewed, and what has not. */
interface Scope {
  posted: PostedReview[];
  /** The last complete review, if only what is new since then is wanted. */
  last?: PostedReview;
  edits: Edit[];
  fresh?: Edit[];
}

/** Once the model has been asked, it gives the review whatever fails, so that its tokens are known. */
async function reviewAndPost(
  forge: Forge,
  job: ReviewJob,
  { posted, last, edits, fresh }: Scope,
  interrupt: AbortSignal,
): Promise<Ending & { review: Review }> {
  const { pull, commandId } = job;
  const earlier = await readEarlierFindings(forge, pull, posted);
  // A fault that was fixed may come back, and is then news.
  const standing = earlier.filter(({ isFixed }) => !isFixed);
  const known = standing.map(({ finding }) => finding);
  const meter = new Meter();
  const signal = AbortSignal.any([interrupt, ...(job.signal ? [job.signal] : [])]);
  const review = await askModel(forge, { ...job, signal }, meter, known, fresh).catch((error) =>
    failure(job.settings, error, meter),
  );
  if (!job.post) return { review };
  if (interrupt.aborted) return { review, ...notPosted("the run was cancelled") };

  const fixed = standing.filter(({ finding }) => review.fixed?.includes(finding));
  const progress = {
    covered: edits.map(({ fingerprint }) => fingerprint),
    fixed: fixed.map(({ key }) => key),
    open: known.filter(({ state }) => state === "open").length - fixed.length,
    since: fresh && last?.head,
  };
  try {
    const outcome = await postReview(forge, pull, review, commandId, { posted, earlier, progress });
    const farewell = `This looks fixed at ${headLink(pull)}.`;
    if (outcome.status === "posted")
      for (const { threadId } of fixed)
        if (threadId) await forge.closeThread?.(pull, threadId, farewell).catch(() => {});
    return { review, outcome };
  } catch (error) {
    return { review, ...notPosted(describeError(error)) };
  }
}

function notPosted(reason: string): { outcome: ReviewOutcome } {
  return { outcome: { status: "not-posted", reason } };
}

async function askModel(
  forge: Forge,
  job: ReviewJob,
  meter: Meter,
  said: KnownFinding[],
  fresh?: Edit[],
): Promise<Review> {
  const { pull, packs, settings, signal } = job;
  const instructions = (await readBaseFile(forge, pull, INSTRUCTIONS_PATH))?.toString();
  // The merge base may be older than the instructions.
  if (pull.baseTip !== pull.mergeBase) await job.fetchCommit(pull.baseTip);
  const { guides } = await readInstructions(job.request.repo, packs, pull.baseTip);
  const { title, description } = pull;
  const files = fresh && [...groupBy(fresh, ({ path }) => path)];
  const since = files?.map(([path, edits]) => ({ path, ranges: edits.map(({ lines }) => lines) }));
  const known = [...said, ...dismissedLeads(job)];
  const tools = codeTools(job.request);
  return reviewPacks({ packs, title, description, instructions, guides, tools, known, since }, settings, signal, meter);
}

/** Only those that a command dismissed: a marker in the code is the word of the change's own author. */
function dismissedLeads({ analysis: { leads, masker }, request }: ReviewJob): KnownFinding[] {
  return leads.dismissed
    .filter((lead) => isAmong(request.dismissed ?? [], lead))
    .map((lead) => ({
      path: lead.file.path,
      line: lead.line,
      title: messageOf(lead, { masker }),
      body: "",
      state: "dismissed",
    }));
}

function failure({ model }: ModelSettings, error: unknown, { usage }: Meter): Review {
  return { status: "failed", error: describeError(error), model, comments: [], dropped: 0, usage };
}
