import { context } from "@actions/github";
import { DiffhaloError } from "../errors.ts";
import { type Trigger, triggerOf } from "../github/triggers.ts";

const PULL_REQUEST_EVENTS = ["pull_request", "pull_request_target", "issue_comment", "workflow_run"];

/** What this run is asked to do, or undefined when its event asks for nothing. */
export function readTrigger(number?: number): Trigger | undefined {
  const { eventName, payload } = context;
  // The input has no say here, or setting it would lift the check on who may run a command.
  if (PULL_REQUEST_EVENTS.includes(eventName)) return triggerOf(eventName, payload);
  if (number !== undefined) return { kind: "manual", ...context.repo, number };
  throw new DiffhaloError(
    "bad-workflow",
    `A ${eventName} event names no pull request, and the input pull-request is empty`,
  );
}

/** The page that shows this run's job summary and artifacts. */
export function runUrl(): string {
  return `${context.serverUrl}/${context.repo.owner}/${context.repo.repo}/actions/runs/${context.runId}`;
}
