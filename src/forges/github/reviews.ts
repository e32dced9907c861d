// Reads and writes reviews on GitHub, and the threads of their inline comments. Only GraphQL knows if one is resolved.

import type { Post, PullAddress, PullRequest, ReviewDraft, Thread } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { inPull } from "./api.ts";
import { postOf } from "./comments.ts";

const MAX_PAGES = 10;

const THREADS = `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        id path line originalLine isResolved
        comments(first: 1) { nodes { body isMinimized pullRequestReview { url } } }
      }
    }
  } }
}`;
const RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }";
const REPLY = `mutation($id: ID!, $body: String!) {
  addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $id, body: $body }) { clientMutationId }
}`;

interface ThreadData {
  id: string;
  path: string;
  /** Null once its line has left the diff. */
  line: number | null;
  originalLine: number | null;
  isResolved: boolean;
  comments: { nodes: { body: string; isMinimized: boolean; pullRequestReview: { url: string } | null }[] };
}

interface Page {
  repository: {
    pullRequest: { reviewThreads: { pageInfo: { hasNextPage: boolean; endCursor: string }; nodes: ThreadData[] } };
  };
}

export async function listReviews(github: Client, pull: PullAddress): Promise<Post[]> {
  return (await github.paginate(github.rest.pulls.listReviews, { ...inPull(pull), per_page: 100 })).map(postOf);
}

export async function writeReview(github: Client, pull: PullRequest, draft: ReviewDraft): Promise<string> {
  const comments = draft.comments.map(({ anchor: { path, side, first, last }, body }) => {
    const column = side === "base" ? "LEFT" : "RIGHT";
    return { path, side: column, line: last, ...(last > first && { start_side: column, start_line: first }), body };
  });
  const review = { commit_id: pull.head, event: "COMMENT" as const, body: draft.body, comments };
  return (await github.rest.pulls.createReview({ ...inPull(pull), ...review })).data.html_url;
}

export async function listThreads(github: Client, { owner, repo, number }: PullAddress): Promise<Thread[]> {
  const threads: Thread[] = [];
  let after: string | undefined;
  for (let page = 0; page < MAX_PAGES; page++) {
    const { repository } = await github.graphql<Page>(THREADS, { owner, repo, number, after });
    const { nodes, pageInfo } = repository.pullRequest.reviewThreads;
    threads.push(...nodes.map(threadOf));
    if (!pageInfo.hasNextPage) break;
    after = pageInfo.endCursor;
  }
  return threads;
}

function threadOf({ id, path, line, originalLine, isResolved, comments }: ThreadData): Thread {
  const [first] = comments.nodes;
  const state = first?.isMinimized ? "dismissed" : isResolved ? "resolved" : "open";
  const reviewUrl = first?.pullRequestReview?.url;
  return { id, reviewUrl, path, line: line ?? originalLine ?? 1, body: first?.body ?? "", state };
}

/** GitHub lets only a token with `contents: write` resolve a thread. */
export async function closeThread(github: Client, _pull: PullAddress, id: string, farewell: string): Promise<void> {
  await github.graphql(RESOLVE, { id }).catch(() => github.graphql(REPLY, { id, body: farewell }));
}
