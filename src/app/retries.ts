// Tells an outage from a fault of the job, and decides whether and when a job is tried again.

import { DiffhaloError, describeError, type FailureCode } from "../errors.ts";
import { secondsToWait } from "../forges/client.ts";
import type { Ending, Job } from "./queue.ts";

const HOUR_MS = 3_600_000;
const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 300_000;
const OUTAGE_HOURS = 12;
const MOST_CRASHES = 5;
/** Their messages name nothing of the server's. */
const PUBLIC_FAILURES: FailureCode[] = ["bad-config", "bad-option", "forge-refused", "forge-failed", "fetch-failed"];

/** Why one attempt at a job did not finish. */
export interface Setback {
  /** Waiting ends an `outage`, may get past a `crash`, and does nothing for a `dead-end`. */
  kind: "outage" | "crash" | "dead-end";
  /** For the log. It may name the server's paths and hosts. */
  detail: string;
  /** For the pull request. */
  cause: string;
  /** How long GitHub asked us to wait. */
  statedMs?: number;
}

export function setbackOf(error: unknown, token?: string): Setback {
  const detail = token ? describeError(error).replaceAll(token, "***") : describeError(error);
  const known = error instanceof DiffhaloError ? error : undefined;
  const seconds = secondsToWait(known?.cause ?? error ?? {}, 0, true, Date.now(), Number.POSITIVE_INFINITY);
  if (seconds !== undefined || known?.code === "fetch-interrupted") {
    const cause = `Requests to GitHub failed for ${OUTAGE_HOURS} hours.`;
    return { kind: "outage", detail, cause, statedMs: 1000 * (seconds ?? 0) };
  }
  const kind = known?.badInput ? "dead-end" : "crash";
  if (!known) return { kind, detail, cause: "The job crashed." };
  return { kind, detail, cause: PUBLIC_FAILURES.includes(known.code) ? detail : `The job ended with ${known.code}.` };
}

/** Undefined when the job is to be given up. */
export function retryAfter(job: Job, { kind, statedMs = 0 }: Setback): Ending | undefined {
  const { crashes = 0, outageMs = 0 } = job;
  if (kind === "crash" && crashes + 1 < MOST_CRASHES) {
    return { verdict: "retry", job: { ...job, crashes: crashes + 1 }, waitMs: FIRST_WAIT_MS * 2 ** crashes };
  }
  if (kind !== "outage" || outageMs >= OUTAGE_HOURS * HOUR_MS) return undefined;
  // About as long again as it has waited so far. The chance part keeps jobs from all coming back at once.
  const backoffMs = Math.min(FIRST_WAIT_MS + outageMs, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
  // No limit of GitHub's lasts longer than an hour.
  const waitMs = Math.ceil(Math.min(statedMs, HOUR_MS) + backoffMs);
  return { verdict: "retry", job: { ...job, outageMs: outageMs + waitMs }, waitMs };
}
