// Turns the Action's `model*` inputs into the settings for a review.

import { getInput, setSecret } from "@actions/core";
import { context } from "@actions/github";
import { DiffhaloError, describeError } from "../errors.ts";
import { type ModelSettings, modelSettingsFrom } from "../review/settings.ts";

const VARIABLES = ["", "_PROVIDER", "_URL", "_KEY", "_MAX_REQUESTS", "_MAX_TOKENS", "_TIMEOUT"].map(
  (end) => `DIFFHALO_MODEL${end}`,
);

/** The workflow's model, or why it has none. Never from the environment or the repository. */
export function readModel(): { settings?: ModelSettings; lack: string } {
  const [model, url, key] = [getInput("model"), getInput("model-url"), getInput("model-key")];
  if (key) setSecret(key);
  const lack = "the input `model` is empty";
  if (!model) return { lack };
  // A self-hosted model may need no key. With a URL, an empty key is a fault only if GitHub withheld the secrets.
  if (!key && (!url || lacksSecrets())) {
    return { lack: "the input `model-key` is empty, as secrets are for pull requests from forks and Dependabot" };
  }
  try {
    return {
      settings: modelSettingsFrom(Object.fromEntries(VARIABLES.map((name) => [name, getInput(inputFor(name))]))),
      lack,
    };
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
