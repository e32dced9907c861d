// The server's side of a job: prepares it, runs it in a process under a deadline, and logs and reports its end.

import type { Probot } from "probot";
import { describeError } from "../errors.ts";
import { createGitHub } from "../github/client.ts";
import { installationToken } from "./authentication.ts";
import { postFailureNotice } from "./failure-notice.ts";
import { type Report, reportFailure, runInProcess } from "./job-process.ts";
import type { Mirror, Mirrors } from "./mirrors.ts";
import type { Job, RunJob } from "./queue.ts";
import { reviewFor, type Settings } from "./settings.ts";

const NOTICE_MS = 10_000;

/** Gives each job its mirror, a token, a process and a deadline, and tells how it ended. */
export function createRunner(probot: Probot, mirrors: Mirrors, settings: Settings, script: URL): RunJob {
  const { appId, apiUrl, deadlineMs } = settings;

  function attempt(job: Job, mirror: Mirror, stop: AbortSignal): Promise<Report> {
    const endsAt = Date.now() + deadlineMs;
    return withDeadline(deadlineMs, stop, async (signal) => {
      try {
        const token = await installationToken(probot, job, signal);
        const review = reviewFor(settings.review, job.trigger.owner);
        const assignment = { ...mirror, trigger: job.trigger, token, appId, apiUrl, review, endsAt };
        return await runInProcess(script, assignment, signal);
      } catch (error) {
        if (stop.aborted) return { verdict: "later", detail: "returned to the queue" };
        if (!signal.aborted) return reportFailure(error);
        // Another attempt would only take as long again.
        const cause = `The job ran past the app's limit of ${deadlineMs / 1000} s.`;
        return { verdict: "failed", detail: "ran past DIFFHALO_JOB_SECONDS", cause };
      }
    });
  }

  // The server posts the notice, since the job's own process may have been killed.
  function giveUp(job: Job, cause: string | undefined, stop: AbortSignal): Promise<void> {
    return withDeadline(NOTICE_MS, stop, async (signal) => {
      const token = await installationToken(probot, job, signal);
      await postFailureNotice(createGitHub({ token, baseUrl: apiUrl, signal }), appId, job, cause);
    }).catch((error) =>
      probot.log.warn({ delivery: job.delivery, detail: describeError(error) }, "failure not posted"),
    );
  }

  return async (job, stop, isLastAttempt) => {
    const { owner, repo, number, kind } = job.trigger;
    const about = { delivery: job.delivery, pull: `${owner}/${repo}#${number}`, kind };
    const began = Date.now();
    const ending = await mirrors
      .use(job.installation, job.repository, (mirror) => {
        probot.log.info(about, "job started");
        return attempt(job, mirror, stop);
      })
      .catch(reportFailure);
    if (!ending) return "later";
    const { verdict, detail, cause } = ending;
    if (verdict === "failed" || (verdict === "retry" && isLastAttempt)) await giveUp(job, cause, stop);
    const level = verdict === "done" ? "info" : "warn";
    probot.log[level]({ ...about, verdict, detail, ms: Date.now() - began }, "job ended");
    return verdict;
  };
}

/** Gives `work` a signal that aborts with `stop`, or after `ms`. */
function withDeadline<T>(ms: number, stop: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ms);
  return work(AbortSignal.any([stop, deadline.signal])).finally(() => clearTimeout(timer));
}
