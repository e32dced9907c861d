// Loads the app on loopback, kills a worker in the middle of a job, and reads what was posted. See README.md.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { type App, pushTo, startApp, until } from "./load-app.ts";
import { startGitHub } from "./load-github.ts";

const PULLS = 20;
// The last delivery to each pull request is a redelivery of its first.
const PUSHES = 9;
const DELIVERIES = PULLS * (PUSHES + 1);
const GAP_MS = 50;
const MOST_P99_MS = 200;

const { values: flags } = parseArgs({ options: { cli: { type: "string", default: "dist/cli.js" } } });
const root = mkdtempSync(join(tmpdir(), "diffhalo-load-"));
const folder = () => mkdtempSync(join(root, "part-"));
const cleanups: (() => unknown)[] = [() => rmSync(root, { recursive: true, force: true })];

async function startRedis(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const redis = spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", root, "--save", ""]);
  await once(redis, "spawn").catch(() => Promise.reject(new Error("redis-server must be on the PATH")));
  cleanups.push(() => redis.kill());
  let output = "";
  redis.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await until(() => output.includes("Ready to accept"));
  return `redis://127.0.0.1:${port}`;
}

async function killMidJob(worker: App): Promise<void> {
  const [started, ended] = [() => worker.logged("job started").length, () => worker.logged("job ended").length];
  await until(() => ended() > 0 && started() > ended());
  await pause(200);
  await until(() => started() > ended());
  await worker.stop("SIGKILL");
}

async function measure(): Promise<boolean> {
  const REDIS_URL = await startRedis();
  const github = await startGitHub(folder(), PULLS, PUSHES);
  cleanups.push(github.close);
  const start = async (jobs: number, ...args: string[]) => {
    const env = { REDIS_URL, DIFFHALO_JOBS: `${jobs}`, DIFFHALO_LEASE_SECONDS: "5" };
    const app = await startApp(resolve(flags.cli), folder(), github.url, env, args);
    cleanups.push(() => app.stop());
    return app;
  };
  const [receiver, victim, survivor] = await Promise.all([start(0), start(1, "--worker"), start(1, "--worker")]);
  // Loads this process's HTTP client, which is not what is measured.
  await fetch(`${receiver.url}/healthz`);

  const began = performance.now();
  const ids = Array.from({ length: PULLS * PUSHES }, () => randomUUID());
  // Each is sent on schedule, whether or not the one before was answered.
  const send = async (index: number) => {
    await pause(index * GAP_MS);
    const number = (index % PULLS) + 1;
    if (index < ids.length) github.push(number);
    const sent = performance.now();
    const status = await receiver.deliver("pull_request", pushTo(number), ids[index % ids.length]);
    return { status, ms: performance.now() - sent };
  };
  const sending = Promise.all(Array.from({ length: DELIVERIES }, (_, index) => send(index)));
  const [answers] = await Promise.all([sending, killMidJob(victim)]);

  const connection = new Redis(REDIS_URL);
  const queue = new Queue("diffhalo", { connection });
  cleanups.push(() => queue.close().then(() => connection.disconnect()));
  await until(async () => (await queue.getJobCountByTypes("waiting", "active", "delayed")) === 0, 300_000);

  const times = answers.map(({ ms }) => ms).sort((a, b) => a - b);
  const percentile = (share: number) => Math.round(times[Math.ceil(share * times.length) - 1] ?? Number.NaN);
  const accepted = answers.filter(({ status }) => status === 200).length;
  const right = [...github.heads].filter(([number, head]) => {
    const comments = github.comments.filter((comment) => comment.number === number);
    return comments.length === 1 && comments[0]?.body.includes(`/commit/${head}`);
  }).length;
  const verdictOn = (head: string) => github.checkRuns.findLast((run) => run.head_sha === head)?.conclusion;
  const checked = [...github.heads.values()].filter((head) => verdictOn(head) === "neutral").length;
  const jobs = (message: string) => victim.logged(message).length + survivor.logged(message).length;
  console.log(`${availableParallelism()} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]}
deliveries accepted: ${accepted} of ${DELIVERIES}
answered in: p50 ${percentile(0.5)} ms, p99 ${percentile(0.99)} ms, most ${percentile(1)} ms
jobs: ${jobs("job ended")} ended, ${jobs("job started") - jobs("job ended")} killed
pull requests with one comment, for the newest head: ${right} of ${PULLS}
newest heads with a verdict: ${checked} of ${PULLS}
queue empty after: ${((performance.now() - began) / 1000).toFixed(1)} s`);
  return accepted === DELIVERIES && right === PULLS && checked === PULLS && percentile(0.99) <= MOST_P99_MS;
}

try {
  process.exitCode = (await measure()) ? 0 : 1;
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
