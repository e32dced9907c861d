import usual from "../../vitest.config.js";

export default {
  test: {
    ...usual.test,
    include: ["__tests__/gitea/*.check.ts"],
    globalSetup: ["__tests__/gitea/server.js"],
  },
};
