// Reads and writes reviews on Gitea, and their inline comments.

import { DiffhaloError } from "../../errors.ts";
import type { Post, PullAddress, PullRequest, ReviewDraft, Thread } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { type PostData, postOf } from "../github/comments.ts";
import { call, list } from "./api.ts";
import { ownLogin } from "./identity.ts";

/** Ends each inline comment, to tell it from one that the token's owner is drafting. */
const SIGNATURE = "\n\n<!-- diffhalo:inline -->";

type ReviewData = PostData & { state: string; comments_count: number };

interface CommentData extends PostData {
  body: string;
  path: string;
  /** Its line at head, or 0 if it is on the base. */
  position: number;
  original_position: number;
  resolver: unknown;
}

const isPending = ({ state }: ReviewData) => state === "PENDING";

function readReviews(gitea: Client, pull: PullAddress): Promise<ReviewData[]> {
  return list(gitea, pull, "GET /pulls/{number}/reviews", { number: pull.number });
}

function readComments(gitea: Client, pull: PullAddress, { id }: ReviewData): Promise<CommentData[]> {
  return call(gitea, pull, "GET /pulls/{number}/reviews/{id}/comments", { number: pull.number, id });
}

export async function listReviews(gitea: Client, pull: PullAddress): Promise<Post[]> {
  return (await readReviews(gitea, pull)).filter((review) => !isPending(review)).map(postOf);
}

export async function writeReview(gitea: Client, pull: PullRequest, draft: ReviewDraft): Promise<string> {
  await discardPending(gitea, pull);
  // A comment has one line, and is shown below those before it.
  const comments = draft.comments.map(({ anchor: { path, side, last }, body }) => ({
    path,
    [side === "base" ? "old_position" : "new_position"]: last,
    body: body + SIGNATURE,
  }));
  const review = { number: pull.number, commit_id: pull.head, event: "COMMENT", body: draft.body, comments };
  return (await call<ReviewData>(gitea, pull, "POST /pulls/{number}/reviews", review)).html_url;
}

/**
 * Gitea adds the comments to the account's one pending review, and then submits all that this holds. So what a failed
 * write left there would be posted twice, and a person's draft would be published.
 */
async function discardPending(gitea: Client, pull: PullAddress): Promise<void> {
  // An admin is shown everyone's.
  for (const review of (await readReviews(gitea, pull)).filter(isPending)) {
    if (review.user?.login !== (await ownLogin(gitea))) continue;
    const comments = await readComments(gitea, pull, review);
    if (review.body || !comments.every(({ body }) => body.endsWith(SIGNATURE))) {
      const cause = `${review.user.login} has a pending review, which ours would publish`;
      throw new DiffhaloError("forge-refused", cause, { remedy: "Submit or delete it first." });
    }
    await call(gitea, pull, "DELETE /pulls/{number}/reviews/{id}", { number: pull.number, id: review.id });
  }
}

/** Gitea lists comments by review, and a reply joins the review that it answers. So only ours count as threads. */
export async function listThreads(gitea: Client, pull: PullAddress): Promise<Thread[]> {
  const threads: Thread[] = [];
  for (const review of await readReviews(gitea, pull)) {
    if (isPending(review) || review.comments_count === 0) continue;
    const comments = await readComments(gitea, pull, review);
    for (const { id, path, position, original_position, body, resolver, user } of comments) {
      if (user?.login !== review.user?.login || !body.endsWith(SIGNATURE)) continue;
      threads.push({
        id: String(id),
        reviewUrl: review.html_url,
        path,
        line: position || original_position,
        body: body.slice(0, -SIGNATURE.length),
        state: resolver ? "resolved" : "open",
      });
    }
  }
  return threads;
}
