// The `--review` flags of `diff` and `pr`, and a model's review as text for a terminal.

import { type Command, Option } from "commander";
import { DiffhaloError } from "../errors.ts";
import type { Context } from "../render/formats.ts";
import type { Review, ReviewComment } from "../review/review.ts";
import { type ModelSettings, modelSettingsFrom } from "../review/settings.ts";
import { plural } from "../text/wording.ts";
import { logLine, visibleJson } from "../visible.ts";
import type { DiffRequest } from "../workspace/open.ts";
import { formatImpliedBy, writeOutput } from "./output.ts";

export interface ReviewFlags {
  review?: boolean;
  reviewOutput?: string;
}

export function addReviewFlags(command: Command): void {
  command.option("--review", "Also ask the model that DIFFHALO_MODEL names for a review, and print it to stderr.");
  const help = "Review into this file: JSON if it ends in .json, or else text.";
  command.addOption(new Option("--review-output <file>", help).implies({ review: true }));
}

/** Undefined unless a review is asked for. */
export function settingsFor({ review }: ReviewFlags): ModelSettings | undefined {
  if (!review) return undefined;
  const settings = modelSettingsFrom(process.env);
  if (!settings) throw new DiffhaloError("bad-model", "--review needs a model: set DIFFHALO_MODEL");
  return settings;
}

export async function reviewLocally(request: DiffRequest, packs: Context[], settings: ModelSettings): Promise<Review> {
  const { reviewChange } = await import("../review/change.ts");
  return reviewChange(request, { packs }, settings);
}

/** Writes to stderr or a file. Stdout holds only the context, which must stay within its budget. */
export async function reportReview(review: Review, { reviewOutput }: ReviewFlags): Promise<void> {
  process.stderr.write(reviewOutput ? `${reviewSummary(review)}\n` : reviewText(review));
  if (!reviewOutput) return;
  const isJson = formatImpliedBy(reviewOutput, ["json"]);
  await writeOutput(isJson ? visibleJson(review) : reviewText(review), reviewOutput);
}

/** How it went and what it cost, in one line. */
function reviewSummary({ status, error, model, comments, dropped, refuted, toolCalls, usage }: Review): string {
  const found = plural(comments.length, "finding");
  const outcome = {
    done: `Review by ${model}: ${found}.`,
    partial: `Partial review by ${model}: ${found}; ${error}.`,
    failed: `Review failed (${model}): ${error}.`,
  }[status];
  const unshown = dropped > 0 ? ` Dropped for citing code that was not shown: ${dropped}.` : "";
  const tokens = `${plural(usage.inputTokens, "token")} in, ${plural(usage.outputTokens, "token")} out${usage.estimated ? " (estimated)" : ""}`;
  const checked = refuted ? ` Refuted by the second pass: ${refuted}.` : "";
  const calls = toolCalls ? `${plural(toolCalls, "tool call")}, ` : "";
  return `${outcome}${checked}${unshown} ${plural(usage.requests, "request")}, ${calls}${tokens}.`;
}

/** Plain text, in which a model's words can be neither a terminal escape nor a workflow command. */
export function reviewText(review: Review): string {
  const lines = [reviewSummary(review), ...review.comments.flatMap(commentLines)];
  return `${lines.map(logLine).join("\n")}\n`;
}

function commentLines(comment: ReviewComment): string[] {
  const { path, line, endLine, side, severity, title, body, evidence, suggestion } = comment;
  const parts = [body, evidence && `Evidence: ${evidence}`, suggestion && `Replace with:\n${suggestion}`];
  const place = `${path}:${line}${endLine ? `-${endLine}` : ""}${side === "base" ? " (removed)" : ""}`;
  return [
    "",
    `[${severity}] ${place}: ${title}`,
    ...parts
      .filter(Boolean)
      .join("\n")
      .split(/\r?\n/)
      .map((text) => `  | ${text}`),
  ];
}
