// Turns the app's verified webhooks into jobs, and notes what is uninstalled.

import type { Probot } from "probot";
import { describeError } from "../errors.ts";
import { triggerOf } from "../forges/github/events.ts";
import { githubForge } from "../forges/github/forge.ts";
import { findPullRequest } from "../pull/pull-request.ts";
import type { Trigger } from "../pull/trigger.ts";
import { signIn } from "./authentication.ts";
import { openCheck, readCheck } from "./check-run.ts";
import type { Job, JobQueue } from "./queue.ts";
import type { Settings } from "./settings.ts";

// GitHub waits ten seconds for an answer.
const LOOK_UP_MS = 8000;
/** These leave the head as it is, with a verdict that may no longer hold. */
const OUTDATING = ["edited", "ready_for_review", "reopened", "unlabeled"];

type Scope = Pick<Job, "installation" | "repository">;

export function queueWebhooks(probot: Probot, queue: JobQueue, { appId, apiUrl }: Settings): void {
  const clientFor = async (scope: Scope) =>
    (await signIn(probot, apiUrl, scope, AbortSignal.timeout(LOOK_UP_MS))).github;

  /** Jobs are kept apart by pull request. Only a suite's Re-run names none. */
  async function withPullRequest(trigger: Trigger, scope: Scope) {
    if (trigger.kind !== "run") return trigger;
    const address = await findPullRequest(githubForge(await clientFor(scope)), trigger);
    return address && ({ kind: "manual", ...address } as const);
  }

  /** The job does this too, but it may have long to wait for its turn. */
  async function withdrawVerdict(job: Job): Promise<void> {
    try {
      const github = await clientFor(job);
      await openCheck(github, await readCheck(github, appId, job.trigger));
    } catch (error) {
      probot.log.warn({ delivery: job.delivery, detail: describeError(error) }, "verdict not yet withdrawn");
    }
  }

  probot.on(
    ["pull_request", "issue_comment", "merge_group", "check_run", "check_suite"],
    async ({ id, name, payload }) => {
      const asked = triggerOf(name, payload);
      const installation = "installation" in payload ? payload.installation?.id : undefined;
      if (!asked || installation === undefined || !payload.repository) return;
      const scope = { installation, repository: payload.repository.id };
      const trigger = await withPullRequest(asked, scope);
      if (!trigger) return;
      const job = { delivery: id, ...scope, trigger };
      // If Redis is away, the verdict must go all the same. Catching up then gives the next one.
      const isRepeated = () => queue.hasTaken(id).catch(() => false);
      if (OUTDATING.includes(payload.action) && !(await isRepeated())) await withdrawVerdict(job);
      await queue.add(job);
    },
  );

  probot.on("installation.deleted", ({ payload }) => queue.setUninstalled(`${payload.installation.id}`, true));

  probot.on("installation_repositories", async ({ payload }) => {
    const removed = payload.action === "removed";
    for (const { id } of removed ? payload.repositories_removed : payload.repositories_added) {
      await queue.setUninstalled(`${payload.installation.id}/${id}`, removed);
    }
  });
}
