import { visible } from "../render/markup.ts";
import { plural } from "../text/wording.ts";
import type { Review, ReviewComment } from "./review.ts";

/** How it went and what it cost, in one line. */
export function reviewSummary({ status, error, model, comments, dropped, usage }: Review): string {
  const found = plural(comments.length, "finding");
  const outcome = {
    done: `Review by ${model}: ${found}.`,
    partial: `Partial review by ${model}: ${found}; ${error}.`,
    failed: `Review failed (${model}): ${error}.`,
  }[status];
  const unshown = dropped > 0 ? ` Dropped for citing code that was not shown: ${dropped}.` : "";
  const tokens = `${plural(usage.inputTokens, "token")} in, ${plural(usage.outputTokens, "token")} out`;
  return `${outcome}${unshown} ${plural(usage.requests, "request")}, ${tokens}.`;
}

/** Plain text, in which a model's words can be neither a terminal escape nor a workflow command. */
export function reviewText(review: Review): string {
  const lines = [reviewSummary(review), ...review.comments.flatMap(commentLines)];
  return `${lines.map((line) => visible(line).replaceAll("##[", "## [")).join("\n")}\n`;
}

function commentLines({ path, line, endLine, side, severity, title, body }: ReviewComment): string[] {
  const place = `${path}:${line}${endLine ? `-${endLine}` : ""}${side === "base" ? " (removed)" : ""}`;
  return ["", `[${severity}] ${place}: ${title}`, ...body.split(/\r?\n/).map((text) => `  | ${text}`)];
}
