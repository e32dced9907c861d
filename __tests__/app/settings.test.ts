import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PRIVATE_KEY } from "../../bench/load-app.ts";
import { readSettings, reviewFor } from "../../src/app/settings.ts";
import { scratchDir } from "../support/repository.ts";

const LEAST = { APP_ID: "1", PRIVATE_KEY, WEBHOOK_SECRET: "secret" };
const read = (env, worker = false) => readSettings({ ...LEAST, ...env }, { worker });

test("the key may be escaped, in base64 or in a file", () => {
  const path = join(scratchDir(), "key.pem");
  writeFileSync(path, PRIVATE_KEY);
  const forms = [PRIVATE_KEY.replaceAll("\n", "\\n"), btoa(PRIVATE_KEY), ""];
  for (const form of forms) expect(read({ PRIVATE_KEY: form, PRIVATE_KEY_PATH: path })).toEqual(read({}));
});

test.each([
  [{ WEBHOOK_SECRET: "" }, "WEBHOOK_SECRET is not set"],
  [{ APP_ID: "halo" }, "APP_ID must be a whole number"],
  [{ PRIVATE_KEY: "hunter2" }, "PRIVATE_KEY does not hold a private key"],
  [{ PRIVATE_KEY: "", PRIVATE_KEY_PATH: "hunter2" }, "cannot read PRIVATE_KEY_PATH (ENOENT)"],
  [{ REDIS_URL: "user:hunter2@cache" }, "REDIS_URL must be a redis://"],
  [{ DIFFHALO_JOBS: "0" }, "DIFFHALO_JOBS must be a whole number from 1"],
])("%j is refused without quoting a secret", (env, cause) => {
  expect(() => read(env)).toThrow(cause);
  expect(() => read(env)).not.toThrow("hunter2");
});

test("a worker needs Redis", () => {
  expect(() => read({}, true)).toThrow("--worker needs REDIS_URL");
});

test.each([".env.example", "docs/app.md"])("%s names every setting", (path) => {
  const names = new Set();
  const spy = (env, name) => names.add(name) && env[name];
  readSettings(new Proxy(LEAST, { get: spy }), { worker: false });
  const text = readFileSync(path, "utf8");
  expect([...names].filter((name) => !text.includes(name))).toEqual([]);
});

test("the model's key is for the listed owners alone", () => {
  const model = { DIFFHALO_MODEL: "tiny", DIFFHALO_MODEL_KEY: "hunter2" };
  expect(() => read(model)).toThrow("needs DIFFHALO_REVIEW_OWNERS");
  const { review } = read({ ...model, DIFFHALO_REVIEW_OWNERS: "Acme, mona", DIFFHALO_REVIEW_ON: "command" });
  expect(reviewFor(review, "ACME")).toMatchObject({ settings: { apiKey: "hunter2" }, always: false, forks: false });
  const unclear = { ...model, DIFFHALO_REVIEW_OWNERS: "acme", DIFFHALO_REVIEW_FORKS: "yes" };
  expect(() => read(unclear)).toThrow("DIFFHALO_REVIEW_FORKS must be true or false");
  expect(reviewFor(review, "acme-fans")).toBeUndefined();
  expect(reviewFor(read({}).review, "acme")).toBeUndefined();
});
