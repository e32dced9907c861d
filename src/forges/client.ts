// Creates the HTTP client for a forge's API, and decides which failed requests it tries again.

import { setTimeout as pause } from "node:timers/promises";
import { Octokit } from "@octokit/rest";
import { proxiedFetch } from "../network.ts";
import { isRateLimit, statusOf } from "../pull/failures.ts";
import type { RepositoryAddress } from "../pull/forge.ts";

const MAX_RETRIES = 3;
/** A longer wait is reported instead: a job that sleeps for an hour helps nobody. */
const MAX_WAIT_SECONDS = 120;
const UNSTATED_WAIT_SECONDS = 60;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export type Client = Pick<Octokit, "rest" | "request" | "paginate" | "graphql">;

export interface Connection {
  /** Unset: only public repositories can be read. */
  token?: string;
  /** Sends the token as `Bearer`, as GitLab asks, and not as `token`. */
  isBearer?: boolean;
  /** Unset: api.github.com. */
  baseUrl?: string;
  signal?: AbortSignal;
  /** The most that it waits over all its requests, for a caller that can try again later. Unset: no limit. */
  patienceSeconds?: number;
}

/** An Octokit that waits out rate limits and repeats what a server error spoiled, a few times at most. */
export function createClient({ token, isBearer, baseUrl, signal, patienceSeconds = Infinity }: Connection): Client {
  const octokit = new Octokit({
    auth: isBearer ? undefined : token,
    baseUrl: baseUrl?.replace(/\/+$/, ""),
    userAgent: "diffhalo",
    log: SILENT,
    request: { signal, fetch: proxiedFetch() },
  });
  let secondsLeft = patienceSeconds;
  octokit.hook.wrap("request", async (request, options) => {
    // A `Link` header may name any host, and the token is for this one.
    options.url = options.url.replace(/^https?:\/\/[^/]*/, new URL(options.baseUrl).origin);
    if (isBearer && token) options.headers.authorization = `Bearer ${token}`;
    // A POST that answers 5xx may have landed, so only its caller can tell whether to repeat it.
    const isQuery = options.url.endsWith("/graphql") && !String(options.query).startsWith("mutation");
    const isRepeatable = options.method !== "POST" || isQuery;
    for (let retries = 0; ; retries++) {
      try {
        return unlessRateLimited(await request(options));
      } catch (error) {
        const seconds = secondsToWait(error, retries, isRepeatable, Date.now());
        if (seconds === undefined || seconds > secondsLeft) throw error;
        secondsLeft -= seconds;
        await pause(1000 * seconds, undefined, { signal });
      }
    }
  });
  return octokit;
}

/** A repository's address on GitLab or Gitea. It is made from the API's and not from a reply, since git sends the token there. */
export function projectUrl(client: Client, { owner, repo }: RepositoryAddress): string {
  return `${client.request.endpoint.DEFAULTS.baseUrl.replace(/\/api\/v\d$/, "")}/${owner}/${repo}`;
}

/** GraphQL reports a rate limit inside a 200. It is thrown as REST reports one, so that one rule serves both. */
function unlessRateLimited<Response extends { data?: { errors?: unknown } }>(response: Response): Response {
  const { errors } = response.data ?? {};
  const limit = Array.isArray(errors) && errors.find((error) => /^RATE_LIMIT/.test(error?.type));
  if (limit) throw Object.assign(new Error(limit.message), { status: 429, response });
  return response;
}

/** Undefined when the request should not be tried again. */
export function secondsToWait(
  error: unknown,
  retries: number,
  isRepeatable: boolean,
  now: number,
  most = MAX_WAIT_SECONDS,
): number | undefined {
  const status = statusOf(error) ?? 0;
  const { response } = error as { response?: { headers?: Record<string, string> } };
  const headers = response?.headers ?? {};
  const stated = /^\d+$/.test(headers["retry-after"] ?? "") ? Number(headers["retry-after"]) : undefined;
  const reset =
    headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) - now / 1000 + 1 : undefined;
  const isLimited = isRateLimit(error) || (status === 403 && (stated ?? reset) !== undefined);
  const isOutage = status >= 500 && isRepeatable;
  if (retries >= MAX_RETRIES || !(isLimited || isOutage)) return undefined;
  const seconds = stated ?? (isLimited ? (reset ?? UNSTATED_WAIT_SECONDS * 2 ** retries) : 2 ** retries / 2);
  return seconds <= most ? Math.max(0, seconds) : undefined;
}
