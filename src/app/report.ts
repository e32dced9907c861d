import { DiffhaloError, describeError } from "../errors.ts";
import type { Verdict } from "./queue.ts";

/** How one attempt at a job ended. */
export interface Report {
  verdict: Verdict;
  /** For the log. It may name the server's paths and hosts. */
  detail: string;
  /** For the pull request, when the repository's people can act on it. */
  cause?: string;
}

export function reportFailure(error: unknown, token?: string): Report {
  const detail = token ? describeError(error).replaceAll(token, "***") : describeError(error);
  const isPermanent = error instanceof DiffhaloError && error.badInput;
  if (!isPermanent) return { verdict: "retry", detail };
  const isTheirs = ["bad-config", "bad-option", "github-refused"].includes(error.code);
  return { verdict: "failed", detail, cause: isTheirs ? detail : undefined };
}
