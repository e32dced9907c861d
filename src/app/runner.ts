// The server's side of a job: withdraws the old verdict, runs the job under a deadline, and retries it or gives it up.

import type { Probot } from "probot";
import { signIn } from "./authentication.ts";
import { checkForComment, closeCheck, hasVerdict, openCheck, readCheck } from "./check-run.ts";
import { unfinished } from "./conclusions.ts";
import type { Execute, Report } from "./job-process.ts";
import type { Mirror, Mirrors } from "./mirrors.ts";
import { type Ending, type Job, later, type RunJob } from "./queue.ts";
import { retryAfter, type Setback, setbackOf } from "./retries.ts";
import { reviewFor, type Settings } from "./settings.ts";

/** For the few requests before and after a job. Silence for longer is an outage. */
const REQUESTS_MS = 20_000;

/** One attempt at a job, and what has been learnt on the way. */
interface Attempt {
  job: Job;
  stop: AbortSignal;
  /** True until `fail-on` is known to be empty. */
  mayBeGated: boolean;
}

/** Gives each job its mirror, a token, an open check run and a deadline, and tells how it ended. */
export function createRunner(probot: Probot, mirrors: Mirrors, settings: Settings, execute: Execute): RunJob {
  const { appId, apiUrl, deadlineMs } = settings;

  async function begin(attempt: Attempt, signal: AbortSignal) {
    const { job } = attempt;
    const { github, token } = await signIn(probot, apiUrl, job, signal);
    const check = await readCheck(github, appId, job.trigger);
    // A command changes nothing in the pull request, and anyone can write one.
    if (job.hasWithdrawn || job.trigger.kind === "command") return { token, check };
    if (job.catchUp && (!check.isOpen || (await hasVerdict(github, check)))) return undefined;
    await openCheck(github, check);
    attempt.job = { ...job, hasWithdrawn: true };
    return { token, check };
  }

  async function run(attempt: Attempt, mirror: Mirror): Promise<Report> {
    const { job, stop } = attempt;
    const begun = await withDeadline(REQUESTS_MS, stop, (signal) => begin(attempt, signal));
    if (!begun) return { kind: "done", detail: "nothing to catch up on" };
    const isBacklog = job.catchUp === "backlog";
    const review = isBacklog ? undefined : reviewFor(settings.review, job.trigger.owner);
    const endsAt = Date.now() + deadlineMs;
    const assignment = { ...mirror, ...begun, trigger: job.trigger, isBacklog, apiUrl, review, endsAt };
    const onUngated = () => {
      attempt.mayBeGated = false;
    };
    return withDeadline(deadlineMs, stop, (signal) =>
      execute(assignment, onUngated, signal).catch((error) => {
        if (stop.aborted || !signal.aborted) throw error;
        // Another attempt would only take as long again.
        const cause = `The job ran past the app's limit of ${deadlineMs / 1000} s.`;
        return { kind: "dead-end", detail: "ran past DIFFHALO_JOB_SECONDS", cause };
      }),
    );
  }

  // The server says so, since the job's own process may have been killed.
  async function sayUnfinished({ job, mayBeGated }: Attempt, cause: string, signal: AbortSignal): Promise<void> {
    const { trigger, delivery } = job;
    const { github } = await signIn(probot, apiUrl, job, signal);
    const check = await readCheck(github, appId, trigger);
    if (trigger.kind === "command") {
      const conclusion = unfinished(delivery, cause, { blocks: false });
      await closeCheck(github, checkForComment(check, trigger.commentId), conclusion);
    } else if (!(job.hasWithdrawn && (await hasVerdict(github, check)))) {
      await closeCheck(github, check, unfinished(delivery, cause, { blocks: mayBeGated }));
    }
  }

  async function afterSetback(attempt: Attempt, setback: Setback): Promise<Ending> {
    const { job, stop } = attempt;
    const retry = stop.aborted ? later(job) : retryAfter(job, setback);
    if (retry) return retry;
    try {
      await withDeadline(REQUESTS_MS, stop, (signal) => sayUnfinished(attempt, setback.cause, signal));
      return { verdict: "failed" };
    } catch (error) {
      const second = setbackOf(error);
      probot.log.warn({ delivery: job.delivery, detail: second.detail }, "failure not posted");
      // The outage may be what stopped the job, too.
      return (second.kind === "outage" && retryAfter(job, second)) || { verdict: "failed" };
    }
  }

  return async (job, stop) => {
    const { owner, repo, number, kind } = job.trigger;
    const about = { delivery: job.delivery, pull: `${owner}/${repo}#${number}`, kind };
    const began = Date.now();
    const attempt = { job, stop, mayBeGated: true };
    const report = await mirrors
      .use(job.installation, job.repository, (mirror) => {
        probot.log.info(about, "job started");
        return run(attempt, mirror);
      })
      .catch(setbackOf);
    if (!report) return later(job);
    const ending: Ending = report.kind === "done" ? { verdict: "done" } : await afterSetback(attempt, report);
    const { verdict } = ending;
    const end = { verdict, detail: report.detail, ms: Date.now() - began };
    const waitMs = verdict === "retry" ? ending.waitMs : undefined;
    probot.log[verdict === "done" ? "info" : "warn"]({ ...about, ...end, waitMs }, "job ended");
    return ending;
  };
}

/** Gives `work` a signal that aborts with `stop`, or after `ms`. */
function withDeadline<T>(ms: number, stop: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ms);
  return work(AbortSignal.any([stop, deadline.signal])).finally(() => clearTimeout(timer));
}
