// Reads back the findings of our earlier reviews, from their threads and their bodies, with what became of each.

import type { KnownFinding } from "../../review/review.ts";
import type { Forge, PullAddress, Thread } from "../forge.ts";
import { keyOf, type PostedReview } from "./posted.ts";

// A model's text is quoted, so it can start no line that looks like a heading.
const INLINE = /^\*\*\w+\*\*: (.*)\n*((?:>.*\n?)*)/;
const IN_BODY = /^\*\*\w+\*\* at \[(`+) ?(.+?):(\d+)(?:-\d+)? ?\1\]\(\S+\)(?: \([a-z ]+\))*: (.*)\n*((?:>.*\n?)*)/gm;

export interface EarlierFinding {
  finding: KnownFinding;
  /** Names it in the marker of the review that finds it fixed. */
  key: string;
  isFixed: boolean;
  threadId?: string;
}

/** `posted` holds only our own reviews, and a thread counts only if one of them opened it. */
export async function readEarlierFindings(
  forge: Forge,
  pull: PullAddress,
  posted: PostedReview[],
): Promise<EarlierFinding[]> {
  // Without the threads, the markers' fingerprints still stop a literal repeat.
  const threads = posted.length > 0 ? await forge.listThreads(pull).catch(() => []) : [];
  const fixed = new Set(posted.flatMap((review) => review.fixed));
  return posted
    .flatMap((review) => [...threads.flatMap((thread) => inThread(thread, review)), ...inBody(review)])
    .map((earlier) => ({ ...earlier, isFixed: fixed.has(earlier.key) }));
}

function inThread({ id, reviewUrl, path, line, body, state }: Thread, { url }: PostedReview) {
  const [, title, quote = ""] = INLINE.exec(body.replaceAll("\r\n", "\n")) ?? [];
  if (reviewUrl !== url || title === undefined) return [];
  const finding: KnownFinding = { path, line, title, body: unquote(quote), state };
  return [{ finding, key: keyOf([id]), threadId: id }];
}

function inBody({ url, body }: PostedReview) {
  return Array.from(body.replaceAll("\r\n", "\n").matchAll(IN_BODY), (match, index) => {
    const [, , path = "", line, title = "", quote = ""] = match;
    const finding: KnownFinding = { path, line: Number(line), title, body: unquote(quote), state: "open" };
    return { finding, key: keyOf([url, index]) };
  });
}

function unquote(quote: string): string {
  return quote.replace(/^> ?/gm, "").trim();
}
