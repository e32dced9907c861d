import usual from "../../jest.config.js";

// No fresh bundle: what is checked is the dist/ that users get.
const { globalSetup: _, ...shared } = usual;

export default { ...shared, rootDir: "../..", testMatch: ["<rootDir>/__tests__/install/*.check.ts"] };
