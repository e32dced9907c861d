// The job queue when there is no Redis: it lives in the server's memory, with a copy on disk.

import { renameSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { type Job, type JobQueue, pullKey, type RunJob, workKey } from "./queue.ts";

const REMEMBERED_DELIVERIES = 50_000;

interface Entry {
  job: Job;
  /** Set while it may not start yet. */
  delay?: NodeJS.Timeout;
}

/** The queue of a single process. Every unfinished job is in `file`, so the next start has it even after a kill. */
export class LocalQueue implements JobQueue {
  /** By `workKey`. A job stays here while it runs, unless a newer one replaces it. */
  private readonly unfinished = new Map<string, Entry>();
  /** By `pullKey`. */
  private readonly running = new Map<string, Promise<void>>();
  private readonly taken = new Set<string>();
  private readonly scopes = new Set<string>();
  private readonly stop = new AbortController();
  private worker?: { run: RunJob; concurrency: number };
  private nextTurnAt = 0;

  private constructor(
    private readonly file: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  static async open(file: string, onError: (error: unknown) => void): Promise<LocalQueue> {
    const queue = new LocalQueue(file, onError);
    try {
      for (const job of JSON.parse(await readFile(file, "utf8")) as Job[]) queue.unfinished.set(workKey(job), { job });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") onError(error);
    }
    return queue;
  }

  async add(job: Job): Promise<void> {
    if (this.taken.has(job.delivery)) return;
    clearTimeout(this.unfinished.get(workKey(job))?.delay);
    this.unfinished.set(workKey(job), { job });
    this.startJobs();
    this.save();
    this.taken.add(job.delivery);
    const [oldest = ""] = this.taken;
    if (this.taken.size > REMEMBERED_DELIVERIES) this.taken.delete(oldest);
  }

  async hasTaken(delivery: string): Promise<boolean> {
    return this.taken.has(delivery);
  }

  async hasWork(job: Job): Promise<boolean> {
    return this.unfinished.has(workKey(job));
  }

  work(run: RunJob, concurrency: number): void {
    this.worker = { run, concurrency };
    this.startJobs();
  }

  async takeTurn(ms: number): Promise<boolean> {
    if (Date.now() < this.nextTurnAt) return false;
    this.nextTurnAt = Date.now() + ms;
    return true;
  }

  async setUninstalled(scope: string, uninstalled: boolean): Promise<void> {
    this.scopes[uninstalled ? "add" : "delete"](scope);
  }

  async uninstalled(): Promise<string[]> {
    return [...this.scopes];
  }

  async isHealthy(): Promise<boolean> {
    return true;
  }

  async close(graceMs: number): Promise<void> {
    this.worker = undefined;
    const finished = Promise.all(this.running.values());
    await Promise.race([finished, pause(graceMs, undefined, { ref: false })]);
    this.stop.abort();
    await finished;
    for (const { delay } of this.unfinished.values()) clearTimeout(delay);
  }

  private startJobs(): void {
    for (const entry of this.unfinished.values()) {
      if (!this.worker || this.running.size >= this.worker.concurrency) return;
      const pull = pullKey(entry.job);
      if (entry.delay || this.running.has(pull)) continue;
      const attempt = this.attempt(entry, this.worker.run)
        .catch(this.onError)
        .finally(() => {
          this.running.delete(pull);
          this.startJobs();
        });
      this.running.set(pull, attempt);
    }
  }

  private async attempt(entry: Entry, run: RunJob): Promise<void> {
    const { job } = entry;
    const ending = await run(job, this.stop.signal);
    if (ending.verdict === "failed") this.taken.delete(job.delivery);
    if (this.unfinished.get(workKey(job)) !== entry) return;
    if (ending.verdict === "retry") {
      entry.job = ending.job;
      entry.delay = setTimeout(() => {
        entry.delay = undefined;
        this.startJobs();
      }, ending.waitMs);
    } else this.unfinished.delete(workKey(job));
    if (ending.verdict !== "retry" || ending.job !== job) this.save();
  }

  /** A kill leaves the old file or the new one, never half of either. */
  private save(): void {
    writeFileSync(`${this.file}.new`, JSON.stringify([...this.unfinished.values()].map(({ job }) => job)));
    renameSync(`${this.file}.new`, this.file);
  }
}
