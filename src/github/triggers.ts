// Turns a webhook or workflow event into a trigger: the reason to run, and the pull request to run on.

import * as z from "zod";
import type { RepositoryAddress } from "./api.ts";
import { commandIn } from "./command.ts";
import type { PullAddress } from "./pull-request.ts";

export interface CommandTrigger extends PullAddress {
  kind: "command";
  commentId: number;
  login: string;
  /** What follows `/context`. */
  text: string;
}

/** Why to run, as plain data that a queue may store. No commits are taken from an event: they may be stale. */
export type Trigger =
  | ({ kind: "push" | "manual" } & PullAddress)
  | CommandTrigger
  /** Another workflow ran on this commit; its event does not name a fork's pull request. */
  | ({ kind: "run"; head: string; headLabel?: string } & RepositoryAddress);

const account = z.object({ login: z.string(), type: z.string().optional() });
const eventSchema = z.object({
  action: z.string().optional(),
  repository: z.object({ name: z.string(), owner: z.object({ login: z.string() }) }),
  pull_request: z.object({ number: z.int() }).optional(),
  changes: z.object({ base: z.unknown().optional() }).nullish(),
  issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }).optional(),
  comment: z.object({ id: z.number(), body: z.string().nullish(), user: account.nullish() }).optional(),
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

/** Undefined for an event that asks nothing of us. */
export function triggerOf(eventName: string, payload: unknown): Trigger | undefined {
  const event = eventSchema.safeParse(payload).data;
  if (!event) return undefined;
  const { action = "", pull_request: pull, issue, comment, workflow_run: run } = event;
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
  return undefined;
}
