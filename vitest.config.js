import { availableParallelism } from "node:os";

export default {
  test: {
    include: [process.env.DIFFHALO_TEST_FILES ?? "__tests__/**/*.test.ts"],
    globalSetup: ["__tests__/support/global-setup.js"],
    // Most tests wait for child processes, so every core gets a worker.
    maxWorkers: availableParallelism(),
    // Grammars, vocabularies and compiled code then load once for each worker, not for each file.
    isolate: false,
    unstubEnvs: true,
    // No test leaves the machine, and Node reads these certificates at every start.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
