// Turns the Action's `model*` inputs into the settings for a review.

import { getInput, setSecret } from "@actions/core";
import { context } from "@actions/github";
import { DiffhaloError, describeError } from "../errors.ts";
import { type ModelSettings, modelSettingsFrom } from "../review/settings.ts";

const SETTINGS = [
  "PROVIDER",
  "URL",
  "KEY",
  "WORKSPACE",
  "MAX_REQUESTS",
  "MAX_TURNS",
  "MAX_TOKENS",
  "TOTAL_TOKENS",
  "PULL_TOKENS",
  "TIMEOUT",
  "DEADLINE",
];
const VARIABLES = ["DIFFHALO_MODEL", ...SETTINGS.map((name) => `DIFFHALO_MODEL_${name}`)];

// A step cannot see its job's time limit. The workflows in the docs allow ten minutes, and posting needs some of them.
const USUAL_DEADLINE_MS = 480_000;

/**
 * The workflow's model, or why it has none. Never from the environment or the repository. `signal` counts the deadline
 * from now, since the job's limit covers the work before the review too.
 */
export function readModel(): { settings?: ModelSettings; signal?: AbortSignal; lack: string } {
  const [model, url, key] = [getInput("model"), getInput("model-url"), getInput("model-key")];
  if (key) setSecret(key);
  const lack = "the input `model` is empty";
  if (!model) return { lack };
  // A self-hosted model may need no key. With a URL, an empty key is a fault only if the forge withheld the secrets.
  if (!key && (!url || lacksSecrets())) {
    return { lack: "the input `model-key` is empty, as secrets are for pull requests from forks and Dependabot" };
  }
  try {
    const settings = modelSettingsFrom(Object.fromEntries(VARIABLES.map((name) => [name, getInput(inputFor(name))])));
    if (!settings) return { lack };
    const deadlineMs = settings.deadlineMs ?? USUAL_DEADLINE_MS;
    return { settings: { ...settings, deadlineMs }, signal: AbortSignal.timeout(deadlineMs), lack };
  } catch (error) {
    // Keep only the first sentence: the remedy that follows it is written for the CLI.
    const [cause = ""] = describeError(error).split(". ");
    throw new DiffhaloError("bad-workflow", `The input ${cause.replace(/DIFFHALO_\w+/g, inputFor)}`);
  }
}

function inputFor(variable: string): string {
  return variable.replace("DIFFHALO_", "").replaceAll("_", "-").toLowerCase();
}

function lacksSecrets(): boolean {
  const { eventName, actor, payload } = context;
  const head = payload.pull_request?.head;
  const isFork = head !== undefined && head.repo?.full_name !== payload.repository?.full_name;
  return eventName === "pull_request" && (isFork || actor === "dependabot[bot]");
}
