import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { parse } from "yaml";
import { ABOUT, PRIVATE_KEY, pushTo } from "../../bench/load-app.ts";
import { createProbot } from "../../src/app/authentication.ts";
import { CatchUp } from "../../src/app/catch-up.ts";
import { Mirrors } from "../../src/app/mirrors.ts";
import { perform } from "../../src/app/perform.ts";
import { workKey } from "../../src/app/queue.ts";
import { createRunner } from "../../src/app/runner.ts";
import { readSettings } from "../../src/app/settings.ts";
import { queueWebhooks } from "../../src/app/webhooks.ts";
import { scratchDir } from "../support/repository.ts";

export const MANIFEST = parse(readFileSync("app.yml", "utf8"));

/**
 * The app in this process. Its jobs wait in `jobs` until the test runs them, and a wait between attempts only moves
 * the clock, `waitedMs`.
 */
export async function appFor(github, env = {}, { mirrorsDir = scratchDir(), execute = perform } = {}) {
  const least = { APP_ID: "1", PRIVATE_KEY, WEBHOOK_SECRET: "secret", GITHUB_API_URL: github.url };
  const settings = readSettings({ ...least, ...env }, { worker: false });
  const probot = await createProbot(settings);
  probot.log.level = "silent";
  const [jobs, taken] = [[], new Set()];
  const queue = {
    add: async (job) => taken.has(job.delivery) || (taken.add(job.delivery) && jobs.push(job)),
    hasTaken: async (delivery) => taken.has(delivery),
    hasWork: async (job) => jobs.some((other) => workKey(other) === workKey(job)),
  };
  queueWebhooks(probot, queue, settings);
  const runner = createRunner(probot, new Mirrors(mirrorsDir, 0, 1000), settings, execute);
  const catchUp = new CatchUp(probot, queue, settings);
  const { signal } = new AbortController();

  const app = {
    jobs,
    waitedMs: 0,
    /** Runs the first job once, and gives its verdict. */
    async attempt() {
      const { verdict, job, waitMs } = await runner(jobs.shift(), signal);
      if (job) jobs.push(job);
      app.waitedMs += waitMs ?? 0;
      return verdict;
    },
    /** Gives every attempt's verdict. */
    async finish() {
      const verdicts = [];
      while (jobs.length > 0) verdicts.push(await app.attempt());
      return verdicts;
    },
    receive(name, payload, id = randomUUID()) {
      expect(MANIFEST.default_events).toContain(name);
      return probot.receive({ id, name, payload: { ...ABOUT, ...payload } });
    },
    deliver: (...event) => app.receive(...event).then(app.finish),
    onPull: (action, number = 7) => app.deliver("pull_request", { ...pushTo(number), action }),
    catchUp: () => catchUp.round(signal),
  };
  return app;
}
