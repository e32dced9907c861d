// One run of the Action: reads its event and inputs, hands them to the shared pull request flow, and ends with at most
// one warning.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { context } from "@actions/github";
import { DiffhaloError, describeError } from "../errors.ts";
import { createClient } from "../forges/client.ts";
import { triggerOf } from "../forges/github/events.ts";
import { handleTrigger, type Outcome } from "../pull/flow.ts";
import type { Host } from "../pull/host.ts";
import type { Trigger } from "../pull/trigger.ts";
import { Delivery } from "./deliver.ts";
import { type Inputs, readInputs, readTestReports } from "./inputs.ts";
import { fail, info, warn } from "./log.ts";
import { currentRunner } from "./runner.ts";

const PULL_REQUEST_EVENTS = ["pull_request", "pull_request_target"];

/** Throws only for a mistake in the workflow, since a warning would let it pass unnoticed on every run. */
export async function run(): Promise<void> {
  const inputs = readInputs();
  const trigger = readTrigger(inputs.pullRequest);
  if (!trigger) return info(`Nothing to do for this ${context.eventName} event.`);

  const tempDir = process.env.RUNNER_TEMP || tmpdir();
  const delivery = new Delivery(inputs, tempDir);
  // A run that does not finish has checked nothing, so it passes only once `fail-on` is known to be empty.
  let failOn = inputs.options["fail-on"];
  try {
    const outcome = await handle(trigger, inputs, delivery, tempDir, (options) => {
      failOn = options["fail-on"];
    });
    if (outcome.status === "skipped") info(`Skipped: ${outcome.reason}`);
    else {
      if (outcome.comment) delivery.recordComment(outcome.comment);
      delivery.recordReview(outcome, trigger);
    }
  } catch (error) {
    if (inputs.failOnError || failOn?.length !== 0) fail(error);
    else delivery.shortfalls.push(`diffhalo did not finish: ${describeError(error)}`);
  }
  if (delivery.shortfalls.length > 0) warn(delivery.shortfalls.join(" "));
}

async function handle(
  trigger: Trigger,
  inputs: Inputs,
  delivery: Delivery,
  tempDir: string,
  onOptions: Host["onOptions"],
): Promise<Outcome> {
  const { token, options, comment, split } = inputs;
  const { settings, signal } = inputs.model;
  // Only a writer can dispatch a workflow. Any other event may be a stranger's doing.
  const forks = inputs.reviewForks || context.eventName === "workflow_dispatch";
  const review = settings && { settings, signal, always: inputs.review, forks, post: true };
  const forge = currentRunner().forgeWith(createClient({ token, baseUrl: context.apiUrl }));
  const { failingTests, faults } = await readTestReports(inputs.testReports);
  delivery.shortfalls.push(...faults);
  const gitDir = await mkdtemp(join(tempDir, "diffhalo-git-"));
  try {
    const publish = delivery.publish.bind(delivery);
    const host = {
      token,
      gitDir,
      options,
      onOptions,
      failingTests,
      comment,
      split,
      review,
      publish,
      reportUrl: delivery.reportUrl,
      verdictHead: trigger.kind === "push" ? context.payload.pull_request?.head?.sha : undefined,
    };
    return await handleTrigger(forge, trigger, host);
  } finally {
    // On Windows a virus scanner may hold a file. The runner empties this folder anyway, so that is no failure.
    await rm(gitDir, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

/** What this run is asked to do, or undefined when its event asks for nothing. */
function readTrigger(number?: number): Trigger | undefined {
  const { eventName, payload } = context;
  // Even a title edit gets a whole run: its job replaces the head's check, and may have cancelled a push's job.
  if (PULL_REQUEST_EVENTS.includes(eventName) && payload.pull_request) {
    return { kind: "push", ...context.repo, number: payload.pull_request.number };
  }
  // These events ignore the `pull-request` input: a manual trigger would skip the check on who may run a command.
  if (eventName === "issue_comment" || eventName === "workflow_run") return triggerOf(eventName, payload);
  if (eventName === "merge_group") {
    const merge = triggerOf(eventName, payload);
    if (merge) return merge;
    throw new DiffhaloError("bad-workflow", "This merge_group event requests no checks for a pull request");
  }
  if (number !== undefined) return { kind: "manual", ...context.repo, number };
  throw new DiffhaloError(
    "bad-workflow",
    `A ${eventName} event names no pull request, and the input pull-request is empty`,
  );
}
