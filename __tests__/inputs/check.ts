import { expect } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { resultSchema } from "../../src/report/result.ts";
import { requestFor } from "../support/context.ts";

export const price = (rate = 2, name = "price") => `export function ${name}(n) {\n  return n * ${rate};\n}\n`;
export const user = (from = "./price") =>
  `import { price } from "${from}";\n\nexport function total(n) {\n  return price(n) + 1;\n}\n`;
export const SHOP = { "price.ts": price(), "cart.ts": user() };
export const EDIT = { "price.ts": price(3) };

/** The context of a repository's last commit, held to what every result promises. */
export async function contextOf({ dir }, request = {}) {
  const { result, markdown } = await diffContext({ repo: dir, range: "HEAD^!", ...request });
  resultSchema.parse(result);
  expect(result.tokens).toBeLessThanOrEqual(result.budget);
  expect(markdown.isWellFormed()).toBe(true);
  return {
    ...result,
    markdown,
    paths: (role) => [...new Set(result.fragments.filter((one) => one.role === role).map(({ path }) => path))].sort(),
    reasons: Object.fromEntries(result.omitted.map(({ path, reason }) => [path, reason])),
  };
}

export function check(before, after, options = {}) {
  const request = requestFor(before, after, options);
  return contextOf({ dir: request.repo }, request);
}
