// The job queue in Redis, through BullMQ, for an app that runs on several machines.

import { setTimeout as pause } from "node:timers/promises";
import { DelayedError, Queue, type Job as QueuedJob, Worker } from "bullmq";
import { type Ending, type Job, type JobQueue, later, pullKey, type RunJob, workKey } from "./queue.ts";
import { ANSWER_MS, type Client, type Connection, connectRedis, tryWriting } from "./redis-connection.ts";
import { takeLease } from "./redis-lease.ts";

const NAME = "diffhalo";
const UNINSTALLED = `${NAME}:uninstalled`;
const DAY_SECONDS = 86_400;
// As long as GitHub Enterprise Server lets a delivery be sent again.
const DELIVERY_SECONDS = 7 * DAY_SECONDS;
// A worker that was away for longer keeps an uninstalled mirror until the disk cap takes it.
const UNINSTALLED_MS = 30 * DAY_SECONDS * 1000;
// A job that has outlived this many workers may be what kills them.
const MOST_STALLS = 5;

const deliveryKey = (delivery: string) => `${NAME}:delivery:${delivery}`;
/** Holds the id of the newest job for this work. BullMQ's ids count up. */
const newestKey = (job: Job) => `${NAME}:newest:${workKey(job)}`;

/** The queue that several machines share. */
export class RedisQueue implements JobQueue {
  private readonly redis: Client;
  private readonly queue: Queue<Job>;
  private readonly stop = new AbortController();
  private worker?: { jobs: Worker<Job>; connection: Client };

  private constructor(
    private readonly server: Connection,
    private readonly leaseMs: number,
    private readonly onError: (error: Error) => void,
  ) {
    this.redis = server.redis;
    this.queue = new Queue<Job>(NAME, { connection: this.redis, prefix: server.prefix }).on("error", onError);
  }

  static async open(url: string, leaseMs: number, onError: (error: Error) => void): Promise<RedisQueue> {
    return new RedisQueue(await connectRedis(url), leaseMs, onError);
  }

  async add(job: Job): Promise<void> {
    if (await this.hasTaken(job.delivery)) return;
    // BullMQ's own deduplication would keep the older job, with its wait and the attempts that it has spent.
    const removal = { removeOnComplete: true, removeOnFail: { age: DELIVERY_SECONDS, count: 1000 } };
    const { id = "" } = await this.queue.add(job.trigger.kind, job, removal);
    await Promise.all([
      this.redis.set(newestKey(job), id, "EX", DELIVERY_SECONDS),
      this.redis.set(deliveryKey(job.delivery), 1, "EX", DELIVERY_SECONDS),
    ]);
  }

  async hasTaken(delivery: string): Promise<boolean> {
    return (await this.redis.exists(deliveryKey(delivery))) > 0;
  }

  async hasWork(job: Job): Promise<boolean> {
    const id = await this.redis.get(newestKey(job));
    return id !== null && ["waiting", "delayed", "active"].includes(await this.queue.getJobState(id));
  }

  work(run: RunJob, concurrency: number): void {
    const connection = this.server.patient();
    const jobs = new Worker<Job>(NAME, (queued, token) => this.process(queued, token, run), {
      connection,
      prefix: this.server.prefix,
      concurrency,
      lockDuration: this.leaseMs,
      stalledInterval: this.leaseMs,
      maxStalledCount: MOST_STALLS,
    });
    this.worker = { jobs: jobs.on("error", this.onError), connection };
  }

  async takeTurn(ms: number): Promise<boolean> {
    return (await this.redis.set(`${NAME}:turn`, 1, "PX", ms, "NX")) !== null;
  }

  async setUninstalled(scope: string, uninstalled: boolean): Promise<void> {
    await (uninstalled ? this.redis.zadd(UNINSTALLED, Date.now(), scope) : this.redis.zrem(UNINSTALLED, scope));
    await this.redis.zremrangebyscore(UNINSTALLED, 0, Date.now() - UNINSTALLED_MS);
  }

  uninstalled(): Promise<string[]> {
    return this.redis.zrangebyscore(UNINSTALLED, "-inf", "+inf");
  }

  async isHealthy(): Promise<boolean> {
    try {
      await tryWriting(this.redis, this.server.prefix);
      return true;
    } catch (error) {
      this.onError(error as Error);
      return false;
    }
  }

  async close(graceMs: number): Promise<void> {
    const closed = this.worker?.jobs.close();
    await Promise.race([closed, pause(graceMs, undefined, { ref: false })]);
    this.stop.abort();
    // Without Redis nothing can be returned; the jobs' locks lapse instead.
    await Promise.race([Promise.all([closed, this.queue.close()]), pause(ANSWER_MS, undefined, { ref: false })]);
    this.worker?.connection.disconnect();
    this.redis.disconnect();
  }

  private async process(queued: QueuedJob<Job>, token: string | undefined, run: RunJob): Promise<void> {
    const job = queued.data;
    const ending = await this.runAlone(queued, run).catch((error) => {
      this.onError(error);
      return later(job);
    });
    if (ending.verdict === "failed") await this.redis.del(deliveryKey(job.delivery));
    if (ending.verdict !== "retry") return;
    if (ending.job !== job) await queued.updateData(ending.job);
    await queued.moveToDelayed(Date.now() + ending.waitMs, token);
    throw new DelayedError();
  }

  private async runAlone({ id, data: job }: QueuedJob<Job>, run: RunJob): Promise<Ending> {
    if (Number(await this.redis.get(newestKey(job))) > Number(id)) return { verdict: "done" };
    const lease = await takeLease(this.redis, `${NAME}:pull:${pullKey(job)}`, this.leaseMs);
    if (!lease) return later(job);
    return run(job, AbortSignal.any([this.stop.signal, lease.lost])).finally(lease.release);
  }
}
