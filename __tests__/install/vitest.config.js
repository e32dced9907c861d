import usual from "../../vitest.config.js";

export default { test: { ...usual.test, env: {}, include: ["__tests__/install/*.check.ts"] } };
