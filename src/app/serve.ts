// Starts the GitHub App (HTTP server, queue, workers, catching up and disk clean-up) and stops it cleanly.

import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describeError } from "../errors.ts";
import { createProbot } from "./authentication.ts";
import { CatchUp } from "./catch-up.ts";
import { listen } from "./http.ts";
import { type Execute, runInProcess } from "./job-process.ts";
import { LocalQueue } from "./local-queue.ts";
import { Mirrors } from "./mirrors.ts";
import type { JobQueue } from "./queue.ts";
import { createRunner } from "./runner.ts";
import type { Settings } from "./settings.ts";
import { queueWebhooks } from "./webhooks.ts";

/** How often to look for what other machines have changed, unless a short lease asks for more haste. */
const LOOK_MS = 2000;
const LAST_REQUEST_MS = 1000;

/** Runs the app until `stop` aborts and the jobs in hand are finished or returned. */
export async function serve(settings: Settings, jobScript: URL, stop: AbortSignal): Promise<void> {
  const probot = await createProbot(settings);
  const warn = (error: unknown) => probot.log.warn(describeError(error));
  await mkdir(settings.dataDir, { recursive: true, mode: 0o700 });
  const mirrors = new Mirrors(join(settings.dataDir, "mirrors"), settings.diskBytes, settings.leaseMs);
  const queue = await openQueue(settings, warn);
  try {
    queueWebhooks(probot, queue, settings);
    const server = await listen(probot, settings, () => queue.isHealthy());
    const execute: Execute = (...job) => runInProcess(jobScript, ...job);
    if (settings.jobs > 0) queue.work(createRunner(probot, mirrors, settings, execute), settings.jobs);
    const { port } = server.address() as AddressInfo;
    probot.log.info({ port, jobs: settings.jobs, queue: settings.redisUrl ? "redis" : "in-process" }, "listening");

    const lookMs = Math.min(LOOK_MS, settings.leaseMs / 10);
    // Every machine looks for itself, so that one which was down during an uninstall catches up.
    const sweep = async () => mirrors.sweep(await queue.uninstalled());
    const sweeping = repeat(() => sweep().catch(warn), lookMs, stop);
    const catchUp = new CatchUp(probot, queue, settings);
    const catchUpInTurn = async () => {
      if (await queue.takeTurn(settings.catchUpMs)) await catchUp.round(stop);
    };
    const catchingUp = repeat(() => catchUpInTurn().catch(warn), lookMs, stop);
    if (!stop.aborted) await once(stop, "abort");
    probot.log.info("stopping");
    await Promise.all([closeServer(server), sweeping, catchingUp]);
  } finally {
    await queue.close(settings.graceMs);
  }
}

async function openQueue({ redisUrl, dataDir, leaseMs }: Settings, warn: (error: unknown) => void): Promise<JobQueue> {
  if (!redisUrl) return LocalQueue.open(join(dataDir, "returned-jobs.json"), warn);
  const { RedisQueue } = await import("./redis-queue.ts");
  return RedisQueue.open(redisUrl, leaseMs, warn);
}

async function repeat(task: () => Promise<void>, ms: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await task();
    await pause(ms, undefined, { signal }).catch(() => {});
  }
}

async function closeServer(server: Server): Promise<void> {
  const timer = setTimeout(() => server.closeAllConnections(), LAST_REQUEST_MS);
  await once(server.close(), "close");
  clearTimeout(timer);
}
