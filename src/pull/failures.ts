// Reads the error of a failed request to a forge.

import { DiffhaloError, describeError } from "../errors.ts";
import { clip } from "../text/wording.ts";

// A proxy may answer with a whole page of HTML.
const LONGEST_ANSWER = 300;

/** A write that answers 5xx may still land. It is given this long before anyone looks. */
export const SETTLING = { ms: 1000 };

export function statusOf(error: unknown): number | undefined {
  const status = (error as { status?: unknown } | null)?.status;
  return typeof status === "number" ? status : undefined;
}

/** A rate limit is a 429, or a 403 that only its words tell from a refusal. */
export function isRateLimit(error: unknown): boolean {
  const status = statusOf(error);
  return status === 429 || (status === 403 && /rate limit/i.test((error as Error).message));
}

/** The token may not do this, however long it waits. */
export function isForbidden(error: unknown): boolean {
  return statusOf(error) === 403 && !isRateLimit(error);
}

/** The forge has answered, and the answer is no. A private repository answers 404 to a token that may not see it. */
export function isRefusal(error: unknown): boolean {
  const status = statusOf(error);
  return status === 401 || status === 404 || isForbidden(error);
}

/** A rejection handler that takes a 404 for "there is none". */
export function unlessAbsent(error: unknown): undefined {
  if (statusOf(error) !== 404) throw error;
}

/** A rejection handler that says what a failed request was for. */
export function failedTo(purpose: string): (error: unknown) => never {
  return (error) => {
    const status = statusOf(error);
    if (status === undefined) throw error;
    const answer = clip(describeError(error), LONGEST_ANSWER);
    const cause = `Could not ${purpose} (HTTP ${status}): ${answer}`;
    throw new DiffhaloError(isRefusal(error) ? "forge-refused" : "forge-failed", cause, { cause: error });
  };
}
