import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createRepository, scratchDir } from "../support/repository.ts";

export const CLI = join(process.env.DIFFHALO_TEST_DIST, "cli.js");
export const LAST_COMMIT = "HEAD~1..HEAD";

/** Runs the bundle with a home folder of its own, so that no test touches the user's cache. */
export function runCli(args, { cwd = scratchDir(), home = scratchDir(), env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, HOME: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home, ...env },
  });
  return { status, stdout, stderr };
}

/** A repository whose last commit changes a function that another file calls. */
export function createShop() {
  const price = (rate) => `export function withTax(net: number) {\n  return net * ${rate};\n}\n`;
  const cart =
    'import { withTax } from "./price";\n\nexport function total(sum: number) {\n  return withTax(sum);\n}\n';
  return createRepository({ "src/price.ts": price(1.19), "src/cart.ts": cart }, { "src/price.ts": price(1.21) });
}
