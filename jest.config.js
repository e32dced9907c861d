export default {
  // Most tests wait for child processes, so the core that jest would keep for itself is better used.
  maxWorkers: "100%",
  // Starting git from a worker that has grown large is slow.
  workerIdleMemoryLimit: "250MB",
  testMatch: ["<rootDir>/__tests__/**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023", experimental: { keepImportAttributes: true } } }] },
  globalSetup: "<rootDir>/__tests__/support/bundle-setup.js",
  testTimeout: 60_000,
};
