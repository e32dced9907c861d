import type { Probot } from "probot";
import { DiffhaloError, describeError } from "../errors.ts";
import { installationToken } from "./authentication.ts";
import { type Report, runInProcess } from "./job-process.ts";
import type { Mirror, Mirrors } from "./mirrors.ts";
import type { Job, RunJob, Verdict } from "./queue.ts";
import { reviewFor } from "./review-settings.ts";
import type { Settings } from "./settings.ts";

/** Gives each job its mirror, a token, a process and a deadline, and logs how it ended. */
export function createRunner(probot: Probot, mirrors: Mirrors, settings: Settings, script: URL): RunJob {
  const { appId, apiUrl, deadlineMs } = settings;

  async function attempt(job: Job, mirror: Mirror, stop: AbortSignal): Promise<{ verdict: Verdict; detail: string }> {
    const deadline = new AbortController();
    const endsAt = Date.now() + deadlineMs;
    const timer = setTimeout(() => deadline.abort(), deadlineMs);
    const signal = AbortSignal.any([stop, deadline.signal]);
    try {
      const token = await installationToken(probot, job, signal);
      const review = reviewFor(settings.review, job.trigger.owner);
      return await runInProcess(
        script,
        { ...mirror, trigger: job.trigger, token, appId, apiUrl, review, endsAt },
        signal,
      );
    } catch (error) {
      if (stop.aborted) return { verdict: "later", detail: "returned to the queue" };
      // Another attempt would only take as long again.
      if (deadline.signal.aborted) return { verdict: "failed", detail: "ran past DIFFHALO_JOB_SECONDS" };
      return failure(error);
    } finally {
      clearTimeout(timer);
    }
  }

  return async (job, stop) => {
    const { owner, repo, number, kind } = job.trigger;
    const about = { delivery: job.delivery, pull: `${owner}/${repo}#${number}`, kind };
    const began = Date.now();
    const ending = await mirrors
      .use(job.installation, job.repository, (mirror) => {
        probot.log.info(about, "job started");
        return attempt(job, mirror, stop);
      })
      .catch(failure);
    if (!ending) return "later";
    const level = ending.verdict === "done" ? "info" : "warn";
    probot.log[level]({ ...about, ...ending, ms: Date.now() - began }, "job ended");
    return ending.verdict;
  };
}

function failure(error: unknown): Report {
  const permanent = error instanceof DiffhaloError && error.badInput;
  return { verdict: permanent ? "failed" : "retry", detail: describeError(error) };
}
