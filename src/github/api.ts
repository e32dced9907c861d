// What every call to GitHub's API shares: the common parameters, and the reading of its errors.

import type { Octokit } from "@octokit/rest";
import { DiffhaloError, describeError } from "../errors.ts";
import { clip } from "../text/wording.ts";

// A proxy may answer with a whole page of HTML.
const LONGEST_ANSWER = 300;

/** The part of an Octokit that the flow uses. Each shell brings its own, already authenticated. */
export type GitHub = Pick<Octokit, "rest" | "paginate" | "graphql">;

export interface RepositoryAddress {
  owner: string;
  repo: string;
}

/** A write that answers 5xx may still land. It is given this long before anyone looks. */
export const SETTLING = { ms: 1000 };

export const API_VERSION = { "x-github-api-version": "2022-11-28" };

/** The parameters that every request about a repository starts from. */
export function inRepository({ owner, repo }: RepositoryAddress) {
  return { owner, repo, headers: API_VERSION };
}

/** The HTTP status of a failed request. Octokit reports a lost connection as 500. */
export function statusOf(error: unknown): number | undefined {
  const status = (error as { status?: unknown } | null)?.status;
  return typeof status === "number" ? status : undefined;
}

/** GitHub answers a rate limit with 429, or with a 403 that only its words tell from a refusal. */
export function isRateLimit(error: unknown): boolean {
  const status = statusOf(error);
  return status === 429 || (status === 403 && /rate limit/i.test((error as Error).message));
}

/** The token may not do this, however long it waits. */
export function isForbidden(error: unknown): boolean {
  return statusOf(error) === 403 && !isRateLimit(error);
}

/** GitHub has answered, and the answer is no. A private repository answers 404 to a token that may not see it. */
export function isRefusal(error: unknown): boolean {
  const status = statusOf(error);
  const graphqlErrors = (error as { errors?: { type?: string }[] } | null)?.errors ?? [];
  return (
    status === 401 || status === 404 || isForbidden(error) || graphqlErrors.some(({ type }) => type === "FORBIDDEN")
  );
}

/** A rejection handler that says what a failed request was for. */
export function failedTo(purpose: string): (error: unknown) => never {
  return (error) => {
    const status = statusOf(error);
    if (status === undefined) throw error;
    const answer = clip(describeError(error), LONGEST_ANSWER);
    const cause = `Could not ${purpose} (HTTP ${status}): ${answer}`;
    throw new DiffhaloError(isRefusal(error) ? "github-refused" : "github-failed", cause, { cause: error });
  };
}
