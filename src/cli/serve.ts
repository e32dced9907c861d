// `diffhalo serve`: loads and starts the GitHub App.

import { existsSync } from "node:fs";
import type { Command } from "commander";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the GitHub App. Its settings come from the environment or `.env`; docs/app.md lists them.")
    .option("--worker", "Take jobs from the queue at `REDIS_URL`, and no webhooks.")
    .action(async ({ worker = false }: { worker?: boolean }) => {
      const stop = new AbortController();
      const onSignal = (signal: NodeJS.Signals) => {
        stop.abort();
        // A second signal kills. Not `once`: the mirrors' lock library would find no other listener, and kill now.
        setImmediate(() => process.off(signal, onSignal));
      };
      process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
      if (existsSync(".env")) process.loadEnvFile();
      const { readSettings } = await import("../app/settings.ts");
      const settings = readSettings(process.env, { worker });
      const { serve } = await import("../app/serve.ts");
      // This module is bundled into cli.js, and job.js lies beside that.
      await serve(settings, new URL("job.js", import.meta.url), stop.signal);
      // A client that is still trying to reach Redis would keep the process alive.
      setTimeout(() => process.exit(), 1000).unref();
    });
}
