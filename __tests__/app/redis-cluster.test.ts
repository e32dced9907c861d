import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { until } from "../../bench/load-app.ts";
import { RedisQueue } from "../../src/app/redis-queue.ts";
import { freePorts, startRedis } from "../support/redis.ts";

function startNode(port, busPort) {
  return { ...startRedis({ port, "cluster-enabled": "yes", "cluster-port": busPort }), port, busPort };
}

(process.env.DIFFHALO_TEST_REDIS_URL ? describe : describe.skip)("on Redis Cluster", () => {
  let owner;
  let other;

  beforeAll(async () => {
    const ports = await freePorts(4);
    [owner, other] = [startNode(...ports.slice(0, 2)), startNode(...ports.slice(2))];
    await owner.admin.call("cluster", "addslotsrange", 0, 16_383);
    await until(async () => /state:ok/.test(await owner.admin.cluster("INFO")));
  });
  afterAll(() => {
    for (const node of [owner, other]) node.stop();
  });

  async function open({ url }) {
    const queue = await RedisQueue.open(url, 30_000, () => {});
    onTestFinished(() => queue.close(1000));
    return queue;
  }

  async function expectJobToRun(node, delivery) {
    const queue = await open(node);
    const job = { delivery, installation: 100, repository: 500, trigger: { kind: "push", number: 7 } };
    await queue.add(job);
    const ran = [];
    queue.work(async (job) => ran.push(job) && { verdict: "done" }, 1);
    await until(async () => !(await queue.hasWork(job)));
    expect(await owner.admin.exists(`diffhalo:delivery:${delivery}`)).toBe(1);
    expect(ran).toEqual([job]);
    expect(await queue.isHealthy()).toBe(true);
  }

  test("a job runs on a single node", () => expectJobToRun(owner, "first"));

  test("a job runs though the URL names a node that does not hold the queue", async () => {
    await other.admin.call("cluster", "meet", "127.0.0.1", owner.port, owner.busPort);
    await until(async () => (await other.admin.cluster("SLOTS")).length);
    await expectJobToRun(other, "second");
  });

  test("a queue that can be reached but not written to is not healthy", async () => {
    const queue = await open(owner);
    await owner.admin.config("SET", "maxmemory", 1);
    expect(await queue.isHealthy()).toBe(false);
    await owner.admin.config("SET", "maxmemory", 0);
    expect(await queue.isHealthy()).toBe(true);
  });
});
