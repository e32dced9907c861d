import { expect, onTestFinished, test } from "vitest";
import { until } from "../../bench/load-app.ts";

export const jobFor = (delivery, number, commentId) => ({
  delivery,
  installation: 1,
  repository: 2,
  trigger: { kind: commentId ? "command" : "push", owner: "acme", repo: "shop", number, commentId },
});
const DONE = { verdict: "done" };

/** What both queues must do. */
export function testQueue(open) {
  /** A queue whose jobs each run until the test ends them. */
  async function start(concurrency = 4) {
    const queue = await open();
    onTestFinished(() => queue.close(0));
    const started = [];
    const run = (job, stop) =>
      new Promise((end) => {
        started.push({ job, end });
        stop.addEventListener("abort", () => end(DONE));
      });
    queue.work(run, concurrency);
    const nth = (count) => until(() => started[count - 1], 5000);
    const isOver = (job) => until(async () => !(await queue.hasWork(job)));
    return { queue, nth, isOver, deliveries: () => started.map(({ job }) => job.delivery) };
  }

  test("one job holds a pull request; a newer push replaces a waiting one, but no command", async () => {
    const { queue, nth, isOver, deliveries } = await start();
    await queue.add(jobFor("a", 1));
    await nth(1);
    // A second copy of the running job's delivery must not take the place of a newer one.
    const jobs = [
      jobFor("b", 1),
      jobFor("c", 1, 10),
      jobFor("d", 1),
      jobFor("a", 1),
      jobFor("e", 1, 11),
      jobFor("f", 2),
    ];
    for (const job of jobs) await queue.add(job);
    await nth(2);
    expect(deliveries()).toEqual(["a", "f"]);
    for (const count of [1, 2, 3, 4, 5]) (await nth(count)).end(DONE);
    await Promise.all(jobs.map(isOver));
    expect(deliveries().sort()).toEqual(["a", "c", "d", "e", "f"]);
  });

  test("no more jobs run than allowed", async () => {
    const { queue, nth, deliveries } = await start(2);
    for (const job of [jobFor("a", 1), jobFor("b", 2), jobFor("c", 3)]) await queue.add(job);
    const { end } = await nth(2);
    expect(deliveries().sort()).toEqual(["a", "b"]);
    end(DONE);
    expect((await nth(3)).job.delivery).toBe("c");
  });

  test("a retry keeps its count, and a new push has neither that count nor the wait", async () => {
    const { queue, nth } = await start();
    await queue.add(jobFor("old", 1));
    const worn = { ...jobFor("old", 1), crashes: 4 };
    (await nth(1)).end({ verdict: "retry", job: worn, waitMs: 1 });
    const second = await nth(2);
    expect(second.job).toEqual(worn);
    second.end({ verdict: "retry", job: worn, waitMs: 3_600_000 });
    // By the time that another pull request's job runs, this one is waiting.
    await queue.add(jobFor("other", 2));
    await nth(3);
    expect(await queue.hasWork(worn)).toBe(true);
    await queue.add(jobFor("new", 1));
    expect((await nth(4)).job).toEqual(jobFor("new", 1));
  });

  test.each([
    ["done", false],
    ["failed", true],
  ])("a delivery that ends in %s is taken again: %s", async (verdict, isTaken) => {
    const { queue, nth, isOver } = await start();
    const job = jobFor("a", 1);
    await queue.add(job);
    (await nth(1)).end({ verdict });
    await isOver(job);
    await queue.add(job);
    expect(await queue.hasWork(job)).toBe(isTaken);
  });

  test("one caller has each turn", async () => {
    const { queue } = await start();
    expect([await queue.takeTurn(20), await until(() => queue.takeTurn(60_000))]).toEqual([true, true]);
    expect(await queue.takeTurn(60_000)).toBe(false);
  });
}
