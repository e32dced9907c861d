// Asks GitHub which open pull requests and merge groups lack a verdict, and queues a job for each.
// GitHub never sends a webhook twice, so this is what makes good a missed one, or a queue that lost its data.

import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Probot } from "probot";
import type { Client } from "../forges/client.ts";
import { API_VERSION, inRepository } from "../forges/github/api.ts";
import { mergeOn, QUEUE_REFS } from "../forges/github/events.ts";
import { failedTo } from "../pull/failures.ts";
import type { RepositoryAddress } from "../pull/forge.ts";
import { signIn } from "./authentication.ts";
import { type Check, checkOf, hasVerdict, readCheck } from "./check-run.ts";
import type { Job, JobQueue } from "./queue.ts";
import { setbackOf } from "./retries.ts";
import type { Settings } from "./settings.ts";

const HOUR_MS = 3_600_000;
/** For one installation in one round, so that a backlog does not hold up today's pushes. */
const BACKLOG_JOBS = 20;
/** Roughly what a job asks of GitHub. */
const REQUESTS_A_JOB = 20;
const PAGE = { headers: API_VERSION, per_page: 100 };

/** One installation's part of a round. */
interface Visit {
  github: Client;
  installation: number;
  /** When it was made or last changed, as by being given a repository. */
  changedAt: number;
  requestsLeft: number;
  backlogLeft: number;
}

export class CatchUp {
  /** Checks that had their verdict. Until the pull request changes, they are seldom worth a request. */
  private readonly settled = new LRUCache<string, true>({ max: 50_000, ttl: 6 * HOUR_MS });
  /** By repository. A round that ran out of requests goes on where it stopped. */
  private readonly visitedAt = new Map<number, number>();

  constructor(
    private readonly probot: Probot,
    private readonly queue: JobQueue,
    private readonly settings: Pick<Settings, "appId" | "apiUrl">,
  ) {}

  async round(signal: AbortSignal): Promise<void> {
    const app = await this.probot.auth();
    const installations = await app
      .paginate(app.rest.apps.listInstallations, { ...PAGE, request: { signal } })
      .catch(failedTo("list the app's installations"));
    for (const { id, permissions, suspended_at, updated_at } of installations) {
      // Without check runs, nothing tells what has been done.
      if (signal.aborted || suspended_at || permissions.checks !== "write") continue;
      await this.visitInstallation(id, Date.parse(updated_at), signal).catch((error) => this.warn(id, error));
    }
  }

  private async visitInstallation(installation: number, changedAt: number, signal: AbortSignal): Promise<void> {
    const { github } = await signIn(this.probot, this.settings.apiUrl, { installation }, signal);
    const visit = { github, installation, changedAt, requestsLeft: 0, backlogLeft: BACKLOG_JOBS };
    const all = await github.paginate(github.rest.apps.listReposAccessibleToInstallation, PAGE, ({ data, headers }) => {
      // Half of the rate limit is left to the jobs of webhooks. GitHub Enterprise Server may have none.
      const { "x-ratelimit-remaining": left = "Infinity", "x-ratelimit-limit": limit = "0" } = headers;
      visit.requestsLeft = Number(left) - Number(limit) / 2;
      return data;
    });
    // That count takes in pull requests.
    const active = all.filter(({ archived, open_issues_count }) => !archived && open_issues_count > 0);
    active.sort((a, b) => (this.visitedAt.get(a.id) ?? 0) - (this.visitedAt.get(b.id) ?? 0));
    for (const { id, owner, name } of active) {
      if (visit.requestsLeft <= 0) return;
      this.visitedAt.set(id, Date.now());
      await this.visitRepository(visit, id, { owner: owner.login, repo: name }).catch((error) => {
        if (setbackOf(error).kind === "outage") throw error;
        this.warn(installation, error);
      });
    }
  }

  private async visitRepository(visit: Visit, repository: number, address: RepositoryAddress): Promise<void> {
    const { github, installation } = visit;
    const { appId } = this.settings;
    const scope = { installation, repository };
    const newestFirst = { ...address, ...PAGE, state: "open", sort: "updated", direction: "desc" } as const;
    const pulls = await github.paginate(github.rest.pulls.list, newestFirst);
    visit.requestsLeft -= 2 + Math.floor(pulls.length / PAGE.per_page);
    if (pulls.length === 0) return;

    const { data: refs } = await github.rest.git.listMatchingRefs({ ...inRepository(address), ref: QUEUE_REFS });
    for (const { ref, object } of refs) {
      const trigger = mergeOn(address, ref, object.sha);
      if (trigger) await this.queueIfDue(visit, { ...scope, trigger }, await readCheck(github, appId, trigger));
    }
    for (const pull of pulls) {
      const trigger = { kind: "push", ...address, number: pull.number } as const;
      const updatedAt = Date.parse(pull.updated_at);
      const isBacklog = Date.parse(pull.created_at) < visit.changedAt || Date.now() - updatedAt > 24 * HOUR_MS;
      await this.queueIfDue(visit, { ...scope, trigger }, checkOf(appId, trigger, pull), { isBacklog, updatedAt });
    }
  }

  private async queueIfDue(
    visit: Visit,
    work: Pick<Job, "installation" | "repository" | "trigger">,
    check: Check,
    { isBacklog = false, updatedAt = 0 } = {},
  ): Promise<void> {
    const state = JSON.stringify([check, updatedAt]);
    if (this.settled.has(state) || visit.requestsLeft <= 0 || (isBacklog && visit.backlogLeft <= 0)) return;
    const asked = { ...work, delivery: `catch-up-${randomUUID()}` };
    const job: Job = { ...asked, catchUp: isBacklog ? "backlog" : "missed" };
    if (await this.queue.hasWork(asked)) return;
    visit.requestsLeft--;
    if (await hasVerdict(visit.github, check)) return void this.settled.set(state, true);
    visit.requestsLeft -= REQUESTS_A_JOB;
    if (isBacklog) visit.backlogLeft--;
    if (!(await this.queue.hasWork(job))) await this.queue.add(job);
  }

  private warn(installation: number, error: unknown): void {
    this.probot.log.warn({ installation, detail: setbackOf(error).detail }, "could not catch up");
  }
}
