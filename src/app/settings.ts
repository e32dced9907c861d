// Reads and checks the app's settings, all of which come from environment variables.

import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { DiffhaloError, describeError } from "../errors.ts";
import { type ModelSettings, modelSettingsFrom } from "../review/settings.ts";

type Environment = Record<string, string | undefined>;
export type Settings = ReturnType<typeof readSettings>;

/** A job's process has no use for these. The model's key reaches only a listed owner's job, in its assignment. */
export const SECRET_VARIABLES = [
  "PRIVATE_KEY",
  "PRIVATE_KEY_PATH",
  "WEBHOOK_SECRET",
  "REDIS_URL",
  "DIFFHALO_MODEL_KEY",
];

// An installation token lasts an hour, and a job has only one.
const LONGEST_JOB_SECONDS = 3000;

export function readSettings(env: Environment, { worker }: { worker: boolean }) {
  const required = (name: string) => env[name] || refuse(`${name} is not set`);
  const whole = (name: string, fallback: number | undefined, least: number, most = 2 ** 31) => {
    const text = env[name] || String(fallback ?? required(name));
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    return value >= least && value <= most ? value : refuse(`${name} must be a whole number from ${least} to ${most}`);
  };
  // The value stays out of the message, since it may hold a password.
  const url = (name: string, scheme: string) => {
    const text = env[name] || undefined;
    if (text === undefined || (URL.canParse(text) && new RegExp(`^${scheme}s?://`).test(text))) return text;
    return refuse(`${name} must be a ${scheme}:// or ${scheme}s:// URL`);
  };

  const redisUrl = url("REDIS_URL", "redis");
  if (worker && !redisUrl) refuse("--worker needs REDIS_URL, where it finds the jobs");
  const enterpriseUrl = env.GHE_HOST ? `https://${env.GHE_HOST}/api/v3` : undefined;
  return {
    appId: whole("APP_ID", undefined, 1),
    privateKey: readPrivateKey(env),
    /** Absent in a worker, which takes no webhooks. */
    webhookSecret: worker ? undefined : required("WEBHOOK_SECRET"),
    apiUrl: url("GITHUB_API_URL", "http")?.replace(/\/+$/, "") ?? enterpriseUrl,
    host: env.HOST || undefined,
    port: whole("PORT", 3000, 0, 65_535),
    redisUrl,
    review: readReviewPolicy(env),
    dataDir: resolve(env.DIFFHALO_DATA_DIR || join(envPaths("diffhalo", { suffix: "" }).cache, "app")),
    diskBytes: whole("DIFFHALO_DISK_MB", 10_000, 0) * 1e6,
    // Zero is allowed only where the process takes webhooks and Redis hands the jobs to workers.
    jobs: whole("DIFFHALO_JOBS", Math.min(availableParallelism(), 4), redisUrl && !worker ? 0 : 1, 256),
    deadlineMs: whole("DIFFHALO_JOB_SECONDS", 300, 1, LONGEST_JOB_SECONDS) * 1000,
    graceMs: whole("DIFFHALO_GRACE_SECONDS", 8, 0, LONGEST_JOB_SECONDS) * 1000,
    catchUpMs: whole("DIFFHALO_CATCH_UP_SECONDS", 600, 1) * 1000,
    leaseMs: whole("DIFFHALO_LEASE_SECONDS", 30, 1, LONGEST_JOB_SECONDS) * 1000,
  };
}

/** Takes PEM as it is, with `\n` for its line breaks, or in base64, since hosts differ in what a variable may hold. */
function readPrivateKey({ PRIVATE_KEY, PRIVATE_KEY_PATH }: Environment): string {
  const text =
    PRIVATE_KEY || readKeyFile(PRIVATE_KEY_PATH || refuse("neither PRIVATE_KEY nor PRIVATE_KEY_PATH is set"));
  const pem = text.includes("-----BEGIN") ? text.replaceAll("\\n", "\n") : Buffer.from(text, "base64").toString();
  try {
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    return refuse(`${PRIVATE_KEY ? "PRIVATE_KEY" : "PRIVATE_KEY_PATH"} does not hold a private key in PEM form`);
  }
}

function readKeyFile(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    // Not the message, which quotes the value: that may be the key itself, put in the wrong variable.
    return refuse(`cannot read PRIVATE_KEY_PATH (${(error as NodeJS.ErrnoException).code ?? describeError(error)})`);
  }
}

function refuse(cause: string): never {
  throw new DiffhaloError("bad-setting", cause);
}

export interface ReviewPolicy {
  settings: ModelSettings;
  /** In lower case. Anyone may be able to install the app, so the key is spent on these alone. */
  owners: string[];
  always: boolean;
  forks: boolean;
}

function readReviewPolicy(env: Environment): ReviewPolicy | undefined {
  const owners = env.DIFFHALO_REVIEW_OWNERS?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const when = env.DIFFHALO_REVIEW_ON || "push";
  const forks = env.DIFFHALO_REVIEW_FORKS || "false";
  const settings = modelSettingsFrom(env);
  if (!settings) return undefined;
  if (owners.length === 0 || owners.some((owner) => !/^[\w-]+$/.test(owner))) {
    refuse("DIFFHALO_MODEL needs DIFFHALO_REVIEW_OWNERS, a list of account names");
  }
  if (when !== "push" && when !== "command") refuse("DIFFHALO_REVIEW_ON must be push or command");
  if (forks !== "true" && forks !== "false") refuse("DIFFHALO_REVIEW_FORKS must be true or false");
  return { settings, owners, always: when === "push", forks: forks === "true" };
}

/** What a job for this owner's repository may know of the model. */
export function reviewFor(policy: ReviewPolicy | undefined, owner: string): Omit<ReviewPolicy, "owners"> | undefined {
  if (!policy?.owners.includes(owner.toLowerCase())) return undefined;
  return { settings: policy.settings, always: policy.always, forks: policy.forks };
}
