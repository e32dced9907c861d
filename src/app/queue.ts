// What a job is, and the interface that both queues share.

import type { Trigger } from "../pull/trigger.ts";

/** All that is queued. It holds no token: a worker gets one when it starts the job. */
export interface Job {
  delivery: string;
  installation: number;
  repository: number;
  trigger: Exclude<Trigger, { kind: "run" }>;
  /** Set when no webhook asked for it. One from the `backlog` opens no comment and asks no model. */
  catchUp?: "missed" | "backlog";
  /** Whether an earlier attempt withdrew the verdict. Any that stands now is then up to date. */
  hasWithdrawn?: boolean;
  crashes?: number;
  /** How long it has waited for GitHub. */
  outageMs?: number;
}

/** A `retry` puts `job` in the place of the one that ran, unless a newer one has come for the same work. */
export type Ending = { verdict: "done" | "failed" } | { verdict: "retry"; job: Job; waitMs: number };

/** Never rejects. Once `signal` aborts, it stops writing and settles promptly. */
export type RunJob = (job: Job, signal: AbortSignal) => Promise<Ending>;

/** Runs one job at a time for each pull request, and holds what else the app's processes must share. */
export interface JobQueue {
  /** Replaces a waiting job that would do the same work. Does nothing for a delivery that it has taken. */
  add(job: Job): Promise<void>;
  /** A delivery whose job failed is forgotten, so that it can be sent again. */
  hasTaken(delivery: string): Promise<boolean>;
  /** Whether a job that does the same work is waiting or running. */
  hasWork(job: Job): Promise<boolean>;
  work(run: RunJob, concurrency: number): void;
  /** True for one caller every `ms`, and at once when the queue is new or has lost its data. */
  takeTurn(ms: number): Promise<boolean>;
  /** A scope is `<installation>` or `<installation>/<repository>`. */
  setUninstalled(scope: string, uninstalled: boolean): Promise<void>;
  uninstalled(): Promise<string[]>;
  /** Whether it could take a job. */
  isHealthy(): Promise<boolean>;
  /** Gives the jobs in hand `graceMs` to finish, then stops them and keeps them for the next worker. */
  close(graceMs: number): Promise<void>;
}

/** Returns a job that could not have its turn to the queue, as it was. */
export const later = (job: Job): Ending => ({ verdict: "retry", job, waitMs: 250 });

export const pullKey = ({ repository, trigger }: Job) => `${repository}-${trigger.number}`;

/** A job reads the head when it starts, so the newest job stands for every earlier one of its kind. */
export function workKey(job: Job): string {
  const { trigger, catchUp } = job;
  // Each command, and each commit of the merge queue, is its own.
  const own = trigger.kind === "command" ? trigger.commentId : trigger.kind === "merge" ? trigger.head : trigger.kind;
  return `${pullKey(job)}-${own}${catchUp ? "-catch-up" : ""}`;
}
