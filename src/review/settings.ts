// Reads which model reviews, and how to reach it, from the operator's variables. A repository's config has no say,
// since it could send the key elsewhere.

import { DiffhaloError } from "../errors.ts";

export interface ModelSettings {
  provider: "openai" | "anthropic";
  model: string;
  baseUrl?: string;
  apiKey?: string;
  /** For an Anthropic key that can act in several. */
  workspace?: string;
  /** The most packs that one review sends. Retries come on top. */
  maxRequests: number;
  /** The most requests for one pack, both passes together. 1: no tools and no second pass. */
  maxTurns: number;
  /** In and out, for the whole review. No request starts once they are spent. */
  maxTotalTokens: number;
  /** The same, for all the reviews of one pull request. */
  maxPullTokens: number;
  /** How long the server may send nothing. */
  silenceMs: number;
  /** For the whole review. */
  deadlineMs?: number;
  /** Reasoning counts toward it. */
  maxOutputTokens?: number;
}

export const DEFAULT_MAX_REQUESTS = 4;
const DEFAULT_MAX_TURNS = 12;
const DEFAULT_TOTAL_TOKENS = 1_000_000;
/** Three reviews of the largest size. Later pushes are reviewed only for what is new, so ordinary work stays below it. */
const DEFAULT_PULL_TOKENS = 3 * DEFAULT_TOTAL_TOKENS;
const DEFAULT_TIMEOUT_SECONDS = 180;

/** Undefined when no model is named. */
export function modelSettingsFrom(env: Record<string, string | undefined>): ModelSettings | undefined {
  const text = (name: string) => env[name]?.trim() || undefined;
  const count = (name: string, most: number) => {
    const value = text(name);
    if (value === undefined) return undefined;
    if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
    throw refusal(`${name} must be a whole number from 1 to ${most}`);
  };
  const model = text("DIFFHALO_MODEL");
  if (!model) return undefined;

  const baseUrl = text("DIFFHALO_MODEL_URL");
  if (baseUrl && !isPlainUrl(baseUrl)) throw refusal("DIFFHALO_MODEL_URL must be an http(s) URL with no login in it");
  const implied = !baseUrl && model.startsWith("claude") ? "anthropic" : "openai";
  const provider = text("DIFFHALO_MODEL_PROVIDER")?.toLowerCase() ?? implied;
  if (provider !== "openai" && provider !== "anthropic") {
    throw refusal("DIFFHALO_MODEL_PROVIDER must be openai or anthropic");
  }
  const apiKey = text("DIFFHALO_MODEL_KEY");
  if (apiKey && /[^!-~]/.test(apiKey)) throw refusal("DIFFHALO_MODEL_KEY holds a space or a character outside ASCII");
  const workspace = text("DIFFHALO_MODEL_WORKSPACE");
  if (workspace && (provider !== "anthropic" || !/^[\w-]+$/.test(workspace))) {
    throw refusal("DIFFHALO_MODEL_WORKSPACE must be a workspace's ID, and is for the provider anthropic alone");
  }
  const deadline = count("DIFFHALO_MODEL_DEADLINE", 86_400);
  return {
    provider,
    model,
    baseUrl,
    apiKey,
    workspace,
    maxRequests: count("DIFFHALO_MODEL_MAX_REQUESTS", 100) ?? DEFAULT_MAX_REQUESTS,
    maxTurns: count("DIFFHALO_MODEL_MAX_TURNS", 100) ?? DEFAULT_MAX_TURNS,
    maxTotalTokens: count("DIFFHALO_MODEL_TOTAL_TOKENS", 1e9) ?? DEFAULT_TOTAL_TOKENS,
    maxPullTokens: count("DIFFHALO_MODEL_PULL_TOKENS", 1e9) ?? DEFAULT_PULL_TOKENS,
    silenceMs: 1000 * (count("DIFFHALO_MODEL_TIMEOUT", 3600) ?? DEFAULT_TIMEOUT_SECONDS),
    deadlineMs: deadline && 1000 * deadline,
    maxOutputTokens: count("DIFFHALO_MODEL_MAX_TOKENS", 200_000),
  };
}

function isPlainUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password;
}

// No value is quoted: a key may have been pasted into the wrong variable.
function refusal(cause: string): DiffhaloError {
  return new DiffhaloError("bad-model", cause);
}
