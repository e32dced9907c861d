import type { Octokit } from "@octokit/rest";
import { DiffhaloError, describeError } from "../errors.ts";
import { clip } from "../text/clip.ts";

// A proxy may answer with a whole page of HTML.
const LONGEST_ANSWER = 300;

/** The part of an Octokit that the flow uses. Each shell brings its own, already authenticated. */
export type GitHub = Pick<Octokit, "rest" | "paginate" | "graphql">;

export interface RepositoryAddress {
  owner: string;
  repo: string;
}

/** The parameters that every request about a repository starts from. */
export function inRepository({ owner, repo }: RepositoryAddress) {
  return { owner, repo, headers: { "x-github-api-version": "2022-11-28" } };
}

/** The HTTP status of a failed request. Octokit reports a lost connection as 500. */
export function statusOf(error: unknown): number | undefined {
  const status = (error as { status?: unknown } | null)?.status;
  return typeof status === "number" ? status : undefined;
}

/** A rejection handler that says what a failed request was for. */
export function failedTo(purpose: string): (error: unknown) => never {
  return (error) => {
    const status = statusOf(error);
    if (status === undefined) throw error;
    const answer = clip(describeError(error), LONGEST_ANSWER);
    // A private repository answers 404 to a token that may not see it, and a rate limit may answer 403.
    const refused = [401, 403, 404].includes(status) && !/rate limit/i.test(answer);
    const cause = `Could not ${purpose} (HTTP ${status}): ${answer}`;
    throw new DiffhaloError(refused ? "github-refused" : "github-failed", cause, { cause: error });
  };
}
