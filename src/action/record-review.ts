import type { Outcome } from "../github/flow.ts";
import { describeUsage } from "../github/review/compose.ts";
import type { Trigger } from "../github/triggers.ts";
import type { Inputs } from "./inputs.ts";
import { info } from "./log.ts";

/** Logs what came of the review. Returns what fell short, for the run's one warning. */
export function recordReview(
  outcome: Exclude<Outcome, { status: "skipped" }>,
  trigger: Trigger,
  inputs: Inputs,
): string[] {
  const { review: posting } = outcome;
  const wasWanted = trigger.kind === "command" ? posting !== undefined : inputs.review;
  if (wasWanted && !inputs.model.settings) return [`No review: ${inputs.model.lack}.`];

  const shortfalls: string[] = [];
  const review = outcome.status === "analysed" ? outcome.analysis.review : undefined;
  if (review) info(`Review by ${review.model}: ${describeUsage(review)}.`);
  if (review && review.status !== "done") {
    shortfalls.push(`Review ${review.status === "failed" ? "failed" : "incomplete"} (${review.error}).`);
  }
  if (posting?.status === "not-posted") shortfalls.push(`No review was posted (${posting.reason}).`);
  if (posting?.status === "superseded") info("No review: the pull request has a newer head than the one analysed.");
  if (posting && "url" in posting) info(`Review ${posting.status.replace("-", " ")}: ${posting.url}`);
  return shortfalls;
}
