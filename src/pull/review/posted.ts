// Remembers what has been reviewed. Each review of ours starts with a hidden marker, which later runs read back.

import { createHash } from "node:crypto";
import { sum } from "../../collections.ts";
import type { Review, ReviewComment } from "../../review/review.ts";
import { failedTo } from "../failures.ts";
import type { Forge, PullAddress } from "../forge.ts";
import { ownPosts } from "../trust.ts";

// Only at the start of a body, where no model's text can be.
const MARKER = /^<!-- diffhalo:review (\w+) (done|partial|failed) (\d+)((?: \w+)*) -->/;
// The oldest reviews lack this line.
const PROGRESS = /^.*\r?\n<!-- diffhalo:progress(?: covered=([\w,]*))? fixed=([\w,]*) -->/;
// The last match, since a model's text comes before it.
const USAGE = /([\d,]+) input tokens?, ([\d,]+) output token/g;

/** What a review of ours records about itself, so that no state is kept outside the forge. */
export interface ReviewMarker {
  head: string;
  status: Review["status"];
  /** The comment that asked for it, or 0. */
  commandId: number;
  fingerprints: string[];
  /** The fingerprints of the edits that have been reviewed. Only a complete review has them. */
  covered?: string[];
  /** The keys of the earlier findings that it found fixed. */
  fixed: string[];
}

export type PostedReview = ReviewMarker & { url: string; body: string; tokens: number };

export function markerOf({ head, status, commandId, fingerprints, covered, fixed }: ReviewMarker): string {
  const progress = `<!-- diffhalo:progress${covered ? ` covered=${covered}` : ""} fixed=${fixed} -->`;
  return `<!-- diffhalo:review ${[head, status, commandId, ...fingerprints].join(" ")} -->\n${progress}`;
}

export async function readPostedReviews(forge: Forge, pull: PullAddress): Promise<PostedReview[]> {
  const reviews = await forge.listReviews(pull).catch(failedTo("list the pull request's reviews"));
  return (await ownPosts(forge, reviews, (body) => MARKER.test(body))).map(({ body, url }) => {
    const [, head = "", status, commandId, fingerprints = ""] = MARKER.exec(body) ?? [];
    const recorded = { status: status as ReviewMarker["status"], commandId: Number(commandId) };
    const [covered, fixed = []] = (PROGRESS.exec(body) ?? []).slice(1).map((list) => list?.split(",").filter(Boolean));
    const counts = [...body.matchAll(USAGE)].at(-1)?.slice(1) ?? [];
    const tokens = sum(counts, (count) => Number(count.replaceAll(",", "")));
    return { head, url, body, tokens, covered, fixed, ...recorded, fingerprints: fingerprints.split(" ").slice(1) };
  });
}

/** Two hashes to spot a repeat: its place, which survives rewording, and its title and code, which survive a push. */
export function fingerprintsOf({ path, side, line, title }: ReviewComment, head: string, code = ""): string[] {
  return [
    [path, side, line, head],
    [path, titleWords(title), code.trim()],
  ].map(keyOf);
}

export function titleWords(title: string): string[] | null {
  return title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
}

export function keyOf(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}
