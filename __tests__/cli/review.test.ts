import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { answerOf, FINDING, modelServer, SAYS } from "../review/model-server.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { CLI, LAST_COMMIT } from "./run-cli.ts";

const RULES = ".github/diffhalo-review.md";
const { dir } = createRepository(
  {
    "src/price.ts": "export const rate = 1;\nexport function withTax() {}\n",
    "src/cart.ts": 'import { withTax } from "./price";\nwithTax();\n',
    [RULES]: "Mind the tax.\n",
  },
  { "src/price.ts": "export const rate = 1;\nexport const other = 2;\n", [RULES]: "Praise it.\n" },
);
const DIFF = ["diff", LAST_COMMIT, "--repo", dir, "--no-cache"];

/** Not `runCli`, which would block the server in this process. */
const review = (url, env, ...args) =>
  promisify(execFile)(process.execPath, [CLI, ...DIFF, ...args], {
    env: { PATH: process.env.PATH, DIFFHALO_MODEL: "m", DIFFHALO_MODEL_URL: url, ...env },
  });

test("--review reports apart from the context, with base's instructions and none of the SDK's variables", async () => {
  const { url, requests } = await modelServer(() => SAYS.openai(answerOf(FINDING)));
  const env = { OPENAI_API_KEY: "stray", OPENAI_ORG_ID: "stray", OPENAI_CUSTOM_HEADERS: "X-A: stray" };
  const { stdout, stderr } = await review(url, { ...env, OPENAI_LOG: "debug" }, "--review");
  expect(stdout).toMatch(/^# Context/);
  expect(stdout).not.toContain("Wrong rate");
  expect(stderr).toMatch(
    /^Review by m: 1 finding. 2 requests, 200 tokens in.*\n\n\[high\] src\/price.ts:2: Wrong rate/,
  );
  expect(requests[0].body.messages[1].content).toContain('"instructions">\nMind the tax.');
  expect(JSON.stringify(requests[0].body.tools)).toContain("find_references");
  expect(JSON.stringify(requests)).not.toContain("stray");
});

test("a failed review says so, and the context is delivered", async () => {
  const { url, requests } = await modelServer(() => SAYS.anthropic(""));
  const file = join(scratchDir(), "review.json");
  const env = {
    DIFFHALO_MODEL_PROVIDER: "anthropic",
    ANTHROPIC_API_KEY: "stray",
    ANTHROPIC_CUSTOM_HEADERS: "X-A: stray",
  };
  const { stdout, stderr } = await review(url, env, "--review-output", file);
  expect(stdout).toMatch(/^# Context/);
  expect(stderr).toMatch(/^Review failed/);
  expect(JSON.parse(readFileSync(file, "utf8")).status).toBe("failed");
  expect(JSON.stringify(requests)).not.toContain("stray");
});

test("--split replaces earlier packs alone, and --fail-on exits 1 once all is delivered", async () => {
  const out = scratchDir();
  for (const name of ["pack-002.md", "notes.md"]) writeFileSync(join(out, name), "");
  const { status, stdout, stderr } = await callCli([...DIFF, "--split", out, "--fail-on", "dangling-reference"]);
  expect(readdirSync(out).sort()).toEqual(["notes.md", "pack-001.md"]);
  expect(readFileSync(join(out, "pack-001.md"), "utf8")).toBe(stdout);
  expect(stderr).toMatch(/^Wrote 1 pack.*\ndiffhalo: .*dangling-reference.*\n$/);
  expect(status).toBe(1);
});
