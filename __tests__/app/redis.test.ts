import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { ABOUT, pushTo, until } from "../../bench/load-app.ts";
import { RedisQueue } from "../../src/app/redis-queue.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { priceChange } from "../support/github/shop.ts";
import { jobFor, testQueue } from "./queue-contract.ts";
import { commandEvent, holdNextJob, INSTALLATION, REDIS_URL, SHOP, serve, verdictOn } from "./support.ts";

if (!REDIS_URL) {
  process.stderr.write("Skipping the Redis suite: run .ci/run, or set DIFFHALO_TEST_REDIS_URL to a Redis to empty.\n");
}

(REDIS_URL ? describe : describe.skip)("with Redis", () => {
  const redis = new Redis(REDIS_URL, { lazyConnect: true });
  beforeEach(() => redis.flushdb());
  afterAll(() => redis.disconnect());
  const receiverFor = (github) => serve(github, { REDIS_URL, DIFFHALO_JOBS: "0" });
  const workerFor = (github, env) => serve(github, { REDIS_URL, WEBHOOK_SECRET: "", ...env }, { args: ["--worker"] });

  const open = () => RedisQueue.open(REDIS_URL, 30_000, (error) => expect.fail(error.message));
  testQueue(open);

  test("a job that an earlier release queued is done, with the one that was to follow it", async () => {
    const earlier = new Queue("diffhalo", { connection: redis });
    const options = { deduplication: { id: "2-1", keepLastIfActive: true }, attempts: 5, removeOnComplete: true };
    await earlier.add("push", jobFor("a", 1), options);
    const queue = await open();
    const ran = [];
    queue.work(async ({ delivery }) => {
      if (ran.length === 0) await earlier.add("push", jobFor("b", 1), options);
      return ran.push(delivery) && { verdict: "done" };
    }, 1);
    await until(() => ran.length === 2);
    await Promise.all([queue.close(1000), earlier.close()]);
    expect(ran).toEqual(["a", "b"]);
  });

  test("pushes during a job become one more job, lost data is made good, and an uninstall reaches the worker", async () => {
    const github = await startGitHub(SHOP, priceChange());
    const [receiver, worker] = await Promise.all([receiverFor(github), workerFor(github)]);
    expect(await worker.deliver("pull_request", pushTo(7))).toBe(404);
    const job = holdNextJob(github);
    await receiver.deliver("pull_request", pushTo(7), "1");
    await job.reached;
    let head;
    for (const delivery of ["2", "3", "4"]) {
      head = github.push(priceChange(`amount + ${delivery}`));
      await receiver.deliver("pull_request", pushTo(7), delivery);
    }
    const hashes = await Promise.all((await redis.keys("*")).map((key) => redis.hgetall(key).catch(() => ({}))));
    expect(JSON.stringify(hashes)).toContain("acme");
    expect(JSON.stringify(hashes)).not.toContain("ghs_");
    job.release();

    expect(await worker.ended(2)).toMatchObject([
      { delivery: "1", detail: "analysed, comment superseded" },
      { delivery: "4", detail: "analysed, comment created" },
    ]);
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(head) }]);

    await receiver.deliver("pull_request", pushTo(7), "4");
    const lost = github.push(priceChange("amount + 5"));
    github.installations.push(INSTALLATION);
    await redis.flushdb();
    await worker.ended(3);
    expect(verdictOn(github, lost)).toBe("neutral");
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(lost) }]);

    const removal = { ...ABOUT, action: "removed", repositories_removed: [ABOUT.repository] };
    await receiver.deliver("installation_repositories", removal);
    await until(() => readdirSync(join(worker.dir, "mirrors")).length === 0);
    expect([await worker.stop(), await receiver.stop()]).toEqual([0, 0]);
    expect(worker.logged("job started")).toHaveLength(3);
  });

  test("a job outlives a worker that is stopped and one that is killed, and holds its pull request", async () => {
    const github = await startGitHub(SHOP, priceChange());
    const env = { DIFFHALO_LEASE_SECONDS: "2", DIFFHALO_GRACE_SECONDS: "0" };
    const stopped = await serve(github, { REDIS_URL, ...env });
    const first = holdNextJob(github);
    await stopped.deliver("pull_request", pushTo(7), "push");
    await first.reached;
    expect(await stopped.stop()).toBe(0);
    // Only now: a job fetches twice, and the first job's other fetch would take this hold.
    const second = holdNextJob(github);
    const killed = await serve(github, { REDIS_URL, ...env });
    await second.reached;

    github.permissions.set("mona", "write");
    await killed.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context help"), "help");
    const last = await workerFor(github, env);
    expect(last.logged("job started")).toEqual([]);
    await killed.stop("SIGKILL");
    second.release();
    await until(() => last.logged("job ended").filter(({ verdict }) => verdict === "done").length === 2);
    expect(github.comments.filter(({ body }) => body.includes(github.firstHead))).toHaveLength(1);
    expect(github.comments).toHaveLength(3);
    expect(github.checkRuns).toHaveLength(1);
  });

  test("while Redis is away, webhooks and the health route fail", async () => {
    const github = await startGitHub(SHOP, priceChange());
    const url = new URL(REDIS_URL);
    const { hostname, port } = url;
    const sockets = [];
    const relay = createServer((near) => {
      const far = connect(Number(port || 6379), hostname);
      sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
      near.pipe(far).pipe(near);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    url.host = `127.0.0.1:${relay.address().port}`;
    const receiver = await serve(github, { REDIS_URL: url.href, DIFFHALO_JOBS: "0" });
    expect((await fetch(`${receiver.url}/healthz`)).status).toBe(200);
    relay.close();
    for (const socket of sockets) socket.destroy();
    await until(async () => (await fetch(`${receiver.url}/healthz`)).status === 503);
    expect(await receiver.deliver("pull_request", pushTo(7))).toBe(500);
    expect(await receiver.stop()).toBe(0);
  });
});
