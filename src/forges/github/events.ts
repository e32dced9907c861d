// Turns a webhook or workflow event into a trigger. Gitea gives its comments and workflow runs the same shape.

import * as z from "zod";
import { commandIn } from "../../pull/command.ts";
import type { RepositoryAddress } from "../../pull/forge.ts";
import type { MergeTrigger, Trigger } from "../../pull/trigger.ts";

const account = z.object({ login: z.string(), type: z.string().optional() });
const suiteSchema = z.object({ head_sha: z.string(), head_branch: z.string().nullish() });
const eventSchema = z.object({
  action: z.string().optional(),
  repository: z.object({ name: z.string(), owner: z.object({ login: z.string() }) }),
  pull_request: z.object({ number: z.int() }).optional(),
  changes: z.object({ base: z.unknown().optional() }).nullish(),
  issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }).optional(),
  comment: z.object({ id: z.number(), body: z.string().nullish(), user: account.nullish() }).optional(),
  merge_group: z.object({ head_sha: z.string(), head_ref: z.string(), base_sha: z.string() }).optional(),
  check_suite: suiteSchema.optional(),
  check_run: z
    .object({ head_sha: z.string(), external_id: z.string().nullish(), check_suite: suiteSchema.partial().nullish() })
    .optional(),
  workflow_run: z
    .object({
      event: z.string(),
      head_sha: z.string(),
      head_branch: z.string().nullish(),
      head_repository: z.object({ owner: z.object({ login: z.string() }).nullish() }).nullish(),
    })
    .optional(),
});

const REFRESHING = ["opened", "synchronize", "reopened", "ready_for_review", "unlabeled"];
// The merge queue names its pull request nowhere but in this branch, which ends with the base commit.
const QUEUE_BRANCH = /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-(\d+)-(\w+)$/;
export const QUEUE_REFS = "heads/gh-readonly-queue";

/** How the `external_id` of our check runs starts. A Re-run hands it back. */
export const checkIdOf = (number: number) => `pull-${number}`;
export const pullOfCheck = (id?: string | null) => Number(/^pull-(\d+)/.exec(id ?? "")?.[1]) || undefined;

/** Undefined for an event that asks nothing of us. */
export function triggerOf(eventName: string, payload: unknown): Trigger | undefined {
  const event = eventSchema.safeParse(payload).data;
  if (!event) return undefined;
  const { action = "", pull_request: pull, issue, comment, workflow_run: run } = event;
  const { merge_group: group, check_run: check, check_suite: suite } = event;
  const repository = { owner: event.repository.owner.login, repo: event.repository.name };

  if ((eventName === "pull_request" || eventName === "pull_request_target") && pull) {
    const isNewBase = action === "edited" && event.changes?.base !== undefined;
    return REFRESHING.includes(action) || isNewBase ? { kind: "push", ...repository, number: pull.number } : undefined;
  }
  if (eventName === "issue_comment" && action === "created" && issue?.pull_request && comment?.user) {
    const { login, type } = comment.user;
    const text = type === "Bot" || login.endsWith("[bot]") ? undefined : commandIn(comment.body ?? "");
    if (text === undefined) return undefined;
    return { kind: "command", ...repository, number: issue.number, commentId: comment.id, login, text };
  }
  if (eventName === "workflow_run" && run?.event.startsWith("pull_request")) {
    const headOwner = run.head_repository?.owner?.login;
    const headLabel = headOwner && run.head_branch ? `${headOwner}:${run.head_branch}` : undefined;
    return { kind: "run", ...repository, head: run.head_sha, headLabel };
  }
  if (eventName === "merge_group" && action === "checks_requested" && group) {
    const merge = mergeOn(repository, group.head_ref, group.head_sha);
    return merge && { ...merge, base: group.base_sha };
  }
  if (eventName === "check_run" && action === "rerequested" && check) {
    return rerunOf(repository, { ...check.check_suite, head_sha: check.head_sha }, pullOfCheck(check.external_id));
  }
  if (eventName === "check_suite" && action === "rerequested" && suite) return rerunOf(repository, suite);
  return undefined;
}

/** Undefined for a branch that is not the merge queue's. */
export function mergeOn(repository: RepositoryAddress, queueBranch: string, head: string): MergeTrigger | undefined {
  const [, branch, number, base] = QUEUE_BRANCH.exec(queueBranch) ?? [];
  return branch && base ? { kind: "merge", ...repository, number: Number(number), head, base, branch } : undefined;
}

function rerunOf(repository: RepositoryAddress, suite: z.infer<typeof suiteSchema>, number?: number): Trigger {
  const { head_sha: head, head_branch: branch } = suite;
  const merge = mergeOn(repository, branch ?? "", head);
  if (merge) return merge;
  if (number) return { kind: "manual", ...repository, number };
  return { kind: "run", ...repository, head, headLabel: branch ? `${repository.owner}:${branch}` : undefined };
}
