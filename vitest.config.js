import { availableParallelism } from "node:os";
import { BaseSequencer } from "vitest/node";

/** These folders start most of the processes. They go first, while a worker is small and so starts one cheaply. */
const SLOW = /__tests__\/(gate|names|change|properties|github|forges|app|released|action)\//;
/** The quickest, which go last so that all workers end together. */
const QUICK = /__tests__\/(languages|rank|render|review|select|text)\//;

class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const turnOf = ({ moduleId }) => Number(QUICK.test(moduleId)) - Number(SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => turnOf(a) - turnOf(b));
  }
}

export default {
  test: {
    include: [process.env.DIFFHALO_TEST_FILES ?? "__tests__/**/*.test.ts"],
    globalSetup: ["__tests__/support/global-setup.js"],
    // Most tests wait for child processes, so every core gets a worker.
    maxWorkers: availableParallelism(),
    // No core is left for V8's own threads, and their writes during a fork break up the worker's huge pages.
    execArgv: ["--single-threaded"],
    sequence: { sequencer: SlowestFirst },
    // Grammars, vocabularies and compiled code then load once for each worker, not for each file.
    isolate: false,
    unstubEnvs: true,
    // No test leaves the machine, and Node reads these certificates at every start.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
