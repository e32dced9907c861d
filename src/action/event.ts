import { context } from "@actions/github";
import { DiffhaloError } from "../errors.ts";
import type { PullAddress } from "../github/pull-request.ts";

/** Only the number is taken from the event: its commits may be stale by the time the job runs. */
export function triggeringPullRequest(): PullAddress {
  const number = context.payload.pull_request?.number;
  if (number === undefined) {
    throw new DiffhaloError("bad-workflow", `diffhalo runs on pull_request events, not on ${context.eventName}`);
  }
  return { ...context.repo, number };
}

/** The page that shows this run's job summary. */
export function runUrl(): string {
  return `${context.serverUrl}/${context.repo.owner}/${context.repo.repo}/actions/runs/${context.runId}`;
}
