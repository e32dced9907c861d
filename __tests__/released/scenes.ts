// The repositories and settings on which the released build was recorded. Commit ids in the fixtures depend on them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { remark, startModel } from "../support/github/model.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { cli, presentFields } from "./surface.ts";

const price = (parameters, value) =>
  `import { taxOn } from "./tax";\n\nexport function totalPrice(${parameters}) {\n  return ${value};\n}\n`;
const BEFORE = {
  "src/tax.ts": "export function taxOn(amount: number) {\n  return amount * 0.2;\n}\n",
  "src/price.ts": price("amount: number", "amount"),
  "src/cart.ts": 'import { totalPrice } from "./price";\n\nexport function pay() {\n  return totalPrice(1);\n}\n',
  "src/price.test.ts": 'import { totalPrice } from "./price";\n\nit("adds", () => {\n  totalPrice(1, 2);\n});\n',
  "old.txt": "A file that moves.\n",
};
/** It leaves a stale caller in `src/cart.ts`. */
const CHANGE = { "src/price.ts": price("amount: number, fee: number", "amount + taxOn(amount) + fee") };

export function createShop() {
  const shop = createRepository();
  const base = shop.commit(BEFORE, "Open the shop (#2)\n\nFixes #1");
  const head = shop.commit({ ...CHANGE, "old.txt": null, "new.txt": BEFORE["old.txt"] }, "Add tax to the total price");
  return { dir: shop.dir, base, head };
}

export async function startPullRequest() {
  const [github, model] = await Promise.all([startGitHub(BEFORE, CHANGE), startModel([remark("src/price.ts", 4)])]);
  github.permissions.set(ACCOUNTS.person.login, "write");
  return { github, model };
}

/** What the CLI writes as JSON for the shop, and the fields of it all. */
export async function jsonOutputs({ dir }) {
  const model = await startModel([remark("src/price.ts", 4)]);
  const reviewFile = join(scratchDir(), "review.json");
  const run = async (...args) => {
    const env = { DIFFHALO_MODEL: "tiny", DIFFHALO_MODEL_URL: model.url };
    const { status, stdout, stderr } = await cli([...args, "--repo", dir, "--format", "json", "--tau", "0"], env);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  const [result, graph] = await Promise.all([
    run("diff", "HEAD^!", "--focus", "totalPrice,nothing", "--review-output", reviewFile),
    run("graph", "HEAD^!"),
  ]);
  const review = JSON.parse(readFileSync(reviewFile, "utf8"));
  // What lost the contest for the budget is no part of the surface. The schema holds those fields.
  const fields = Object.entries({ result, graph, review })
    .flatMap(([name, value]) => presentFields(value, name))
    .filter((field) => !/(nearMisses|omitted)\[\]/.test(field));
  return { result, fields };
}

/** A value for every input. The token comes from the runner. */
export const actionInputs = (model, report) => ({
  comment: "true",
  summary: "true",
  artifact: "true",
  "artifact-name": "halo",
  "fail-on-error": "true",
  "pull-request": "7",
  "test-report": report,
  split: "true",
  review: "true",
  model: "tiny",
  "model-provider": "openai",
  "model-url": model.url,
  "model-key": "a-key",
  "model-max-requests": "2",
  "model-max-turns": "1",
  "model-max-tokens": "500",
  "model-timeout": "30",
  budget: "8k",
  ignore: "docs/**\n*.snap",
  focus: "totalPrice",
  history: "10",
  alpha: "0.5",
  tau: "0",
  phi: "min",
  redact: "true",
  weights: "call=1,type=0.5",
  "fail-on": "dangling-reference",
  drafts: "false",
  "skip-label": "quiet",
});

/** The settings beyond those that every app in the tests gets. */
export const appSettings = (model) => ({
  DIFFHALO_DISK_MB: "100",
  DIFFHALO_JOBS: "3",
  DIFFHALO_JOB_SECONDS: "50",
  DIFFHALO_GRACE_SECONDS: "0",
  DIFFHALO_LEASE_SECONDS: "20",
  DIFFHALO_MODEL: "tiny",
  DIFFHALO_MODEL_KEY: "a-key",
  DIFFHALO_MODEL_PROVIDER: "openai",
  DIFFHALO_MODEL_URL: model.url,
  DIFFHALO_MODEL_MAX_REQUESTS: "2",
  DIFFHALO_MODEL_MAX_TOKENS: "500",
  DIFFHALO_MODEL_TIMEOUT: "30",
  DIFFHALO_REVIEW_OWNERS: "acme",
  DIFFHALO_REVIEW_ON: "push",
});

/** Lends the tests' Redis, emptied. It is the next database, since the app's tests empty theirs at the same time. */
export async function withRedis(work) {
  const url = new URL(process.env.DIFFHALO_TEST_REDIS_URL);
  url.pathname = `/${(Number(url.pathname.slice(1)) + 1) % 16}`;
  const redis = new Redis(url.href);
  try {
    await redis.flushdb();
    await work(redis, url.href);
  } finally {
    redis.disconnect();
  }
}
