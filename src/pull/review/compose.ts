// Words a model's review: the inline comments, and a body with the verdict and the rest.

import { isNotebook } from "../../repo/notebook.ts";
import type { Review, ReviewComment } from "../../review/review.ts";
import { clip, plural } from "../../text/wording.ts";
import type { Anchor, ReviewDraft } from "../forge.ts";
import { inertLine, inertQuote } from "../report/inert-prose.ts";
import { inertName, inertSpan } from "../report/inert-text.ts";
import { type Commits, headLink, permalink } from "../report/permalink.ts";
import { COMMENT_LIMIT } from "../report/report.ts";
import { markerOf, type ReviewMarker } from "./posted.ts";
import { suggestionBlock } from "./suggestion.ts";

const LONGEST_TITLE = 200;
const LONGEST_TEXT = 4000;
const LONGEST_ERROR = 500;
// GitHub's secondary rate limit counts each inline comment.
const MOST_INLINE = 50;
// For the verdict, the token count and the marker, with the fingerprints of the inline comments.
const FRAME_SIZE = 8000;
// An edit that the marker has no room for is reviewed again.
const MOST_COVERED = 1500;

/** A comment that has not been posted before. */
export interface Remark {
  comment: ReviewComment;
  /** In the diff, with the lines that are there. */
  place?: { anchor: Anchor; code: string[] };
  /** What makes its fix a suggestion. Unset: the fix is plain code. */
  suggestionLabel?: string;
  fingerprints: string[];
}

export interface Progress extends Pick<ReviewMarker, "covered" | "fixed"> {
  /** The head of the last review, if only what is new since then was read. */
  since?: string;
  /** How many earlier findings are neither fixed nor closed by a person. */
  open?: number;
}

/** Remarks with an anchor go inline, and the others in the body. */
export function composeReview(
  review: Review,
  remarks: Remark[],
  commits: Commits,
  commandId: number,
  { since, fixed, open = 0, ...progress }: Progress,
): ReviewDraft {
  const covered = review.status === "done" ? progress.covered?.slice(0, MOST_COVERED) : undefined;
  const comments: ReviewDraft["comments"] = [];
  const blocks: string[] = [];
  const fingerprints: string[] = [];
  let room = COMMENT_LIMIT.most - FRAME_SIZE - `${covered}${fixed}`.length;
  for (const { comment, place, suggestionLabel, fingerprints: own } of remarks) {
    if (place && comments.length < MOST_INLINE) {
      const { suggestion, side } = comment;
      const fix = suggestion && side === "head" && suggestionBlock(suggestion, place.code.join("\n"), suggestionLabel);
      // Without a label, the forge shows it as any other code.
      const caption = suggestionLabel ? "" : `Suggested for ${linesOf(place.anchor)}:\n\n`;
      comments.push({ anchor: place.anchor, body: renderComment(comment) + (fix ? `\n\n${caption}${fix}` : "") });
    } else {
      const block = renderComment(comment, linkTo(comment, commits));
      const size = `${block}\n\n ${own.join(" ")}`.length;
      if (size > room) continue;
      room -= size;
      blocks.push(block);
    }
    fingerprints.push(...own);
  }
  const [repeated, cut] = [review.comments.length - remarks.length, remarks.length - comments.length - blocks.length];
  const notes = [
    repeated > 0 && `${plural(repeated, "finding")} already posted.`,
    fixed.length > 0 && `${plural(fixed.length, "earlier finding")} fixed.`,
    open > 0 && `${plural(open, "earlier finding")} still open.`,
    review.refuted && `${plural(review.refuted, "finding")} refuted on a second look.`,
    review.dropped > 0 && `${plural(review.dropped, "finding")} dropped for citing code that the model was not shown.`,
    cut > 0 && `${plural(cut, "finding")} left out to fit the size limit.`,
    `Written by ${inertName(review.model)}, which can be wrong. ${describeUsage(review)}.`,
  ];
  const scope = since ? `, of what is new since ${headLink({ ...commits, head: since })}` : "";
  const title = `**diffhalo review** at ${headLink(commits)}${scope}`;
  const parts = [`${title}: ${verdict(review, remarks.length, open)}`, ...blocks, notes.filter(Boolean).join(" ")];
  const marker = markerOf({ head: commits.head, status: review.status, commandId, fingerprints, covered, fixed });
  return { body: `${marker}\n${parts.join("\n\n")}`, comments };
}

/** posted.ts reads the tokens back from these words. */
export function describeUsage({ usage: { requests, inputTokens, outputTokens, estimated } }: Review): string {
  const tokens = `${plural(inputTokens, "input token")}, ${plural(outputTokens, "output token")}`;
  return `${plural(requests, "request")}, ${tokens}${estimated ? " (estimated)" : ""}`;
}

// Only a model that read everything, and answered with nothing, has "no findings".
function verdict({ status, error, comments, dropped, usage }: Review, fresh: number, open: number): string {
  const cause = inertSpan(clip(error ?? "no reason was given", LONGEST_ERROR));
  const count = plural(fresh, fresh < comments.length || open > 0 ? "new finding" : "finding");
  if (status === "failed") return `**Review failed**: ${cause}`;
  if (status === "partial")
    return `**Review incomplete**: ${cause}${fresh > 0 ? `. ${count} in the part that was read.` : ""}`;
  if (fresh > 0) return `${count}.`;
  if (comments.length + open > 0) return "nothing new.";
  if (usage.requests === 0) return "no code to review.";
  return dropped > 0 ? "nothing usable." : "no findings.";
}

function renderComment({ severity, title, body, evidence = "" }: ReviewComment, link?: string): string {
  const heading = `**${inertLine(severity)}**${link ? ` at ${link}` : ""}: ${inertLine(clip(title, LONGEST_TITLE))}`;
  const quote = (text: string) => inertQuote(clip(text, LONGEST_TEXT));
  const parts = [heading, body.trim() && quote(body), evidence.trim() && `Evidence:\n\n${quote(evidence)}`];
  return parts.filter(Boolean).join("\n\n");
}

function linesOf({ first, last }: Anchor): string {
  return last > first ? `lines ${first} to ${last}` : `line ${first}`;
}

function linkTo(comment: ReviewComment, commits: Commits): string {
  const { path, line, endLine = line, side } = comment;
  const label = inertSpan(`${path}:${line}${endLine > line ? `-${endLine}` : ""}`);
  const notes = `${isNotebook(path) ? " (in its cell)" : ""}${side === "base" ? " (before the change)" : ""}`;
  return `[${label}](${permalink(commits, comment, line, endLine)})${notes}`;
}
