import fc from "fast-check";

const SEED = 20261225;

/** Seeded, so that a failure repeats. */
export const holds = (property, numRuns = 200) => fc.assert(property, { seed: SEED, numRuns });
