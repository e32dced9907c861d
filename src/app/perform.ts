// The work inside a job's process: runs the shared pull request flow and publishes the check run.

import { DiffhaloError } from "../errors.ts";
import { createClient } from "../forges/client.ts";
import { githubForge } from "../forges/github/forge.ts";
import { parseCommand } from "../pull/command.ts";
import { handleTrigger, type Outcome } from "../pull/flow.ts";
import type { PullRequest } from "../pull/forge.ts";
import { describeUsage } from "../pull/review/compose.ts";
import { Git } from "../repo/git.ts";
import { checkForComment, closeCheck } from "./check-run.ts";
import { analysed, skipped } from "./conclusions.ts";
import type { Assignment, Report } from "./job-process.ts";
import { setbackOf } from "./retries.ts";

// The model may use this share of the job's time. The rest is kept for reporting that it did not finish.
const MODEL_SHARE = 0.9;
// The job may spend this share waiting for GitHub. The queue takes longer waits, so none ends at the deadline.
const WAITING_SHARE = 0.25;

export function perform(assignment: Assignment, onUngated: () => void): Promise<Report> {
  return runFlow(assignment, onUngated).then(
    (detail) => ({ kind: "done", detail }),
    (error) => setbackOf(error, assignment.token),
  );
}

/** Takes one trigger through the shared flow, and says in a few words what came of it. */
async function runFlow(assignment: Assignment, onUngated: () => void): Promise<string> {
  const { trigger, token, apiUrl, gitDir, cacheDir, review, isBacklog, endsAt } = assignment;
  const leftMs = Math.max(0, endsAt - Date.now());
  const github = createClient({ token, baseUrl: apiUrl, patienceSeconds: (leftMs * WAITING_SHARE) / 1000 });
  const isFocused = trigger.kind === "command" && parseCommand(trigger.text).is === "focused";
  const check = isFocused ? checkForComment(assignment.check, trigger.commentId) : assignment.check;
  const outcome = await handleTrigger(githubForge(github), trigger, {
    token,
    gitDir,
    cacheDir,
    review: review && { ...review, signal: AbortSignal.timeout(Math.floor(leftMs * MODEL_SHARE)) },
    opensComment: !isBacklog,
    onOptions: (options) => options["fail-on"].length === 0 && onUngated(),
    publish: (analysis) => closeCheck(github, { ...check, head: analysis.pull.head }, analysed(analysis)),
  });
  if (outcome.status === "skipped") {
    if (outcome.exempt) await closeCheck(github, { ...check, head: outcome.exempt.head }, skipped(outcome.reason));
    return `skipped: ${outcome.reason}`;
  }
  if (outcome.status === "analysed") await keepCommits(gitDir, outcome.analysis.pull);
  // Fail the job, so that its webhook can be redelivered once the permission is granted.
  if (outcome.comment?.status === "forbidden") {
    throw new DiffhaloError("forge-refused", `Could not comment: ${outcome.comment.reason}`);
  }
  return [outcome.status, `comment ${outcome.comment?.status ?? "off"}`, ...reviewNotes(outcome)].join(", ");
}

function reviewNotes(outcome: Outcome): string[] {
  if (outcome.status === "skipped" || !outcome.review) return [];
  const { review: posting } = outcome;
  const review = outcome.status === "analysed" ? outcome.analysis.review : undefined;
  return [
    `review ${posting.status}${"reason" in posting ? ` (${posting.reason})` : ""}`,
    ...(review ? [`model ${review.status}${review.error ? ` (${review.error})` : ""}`, describeUsage(review)] : []),
  ];
}

// Git tells the server only of commits that refs name. Without these, every fetch would bring the whole tree again.
async function keepCommits(gitDir: string, { number, head, mergeBase }: PullRequest): Promise<void> {
  const input = `update refs/pull/${number}/head ${head}\nupdate refs/pull/${number}/base ${mergeBase}\n`;
  await new Git(gitDir).attempt(["update-ref", "--stdin"], { input });
}
