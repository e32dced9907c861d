// What both model clients share: their options, the count of usage, and a `fetch` that limits headers, redirects and
// retries.

import type { Prompt } from "./prompt.ts";
import type { ModelSettings } from "./settings.ts";

export interface Usage {
  /** Retries included. */
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** Gives the answer's text, or throws. */
export type Ask = (prompt: Prompt, signal?: AbortSignal) => Promise<string>;

export const DEFAULT_OUTPUT_TOKENS = 16_000;
const KEPT_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];
const MAX_WAIT_MS = 60_000;

/** What both SDKs are built with. Each would fill a missing option from the environment. */
export function clientOptions(settings: ModelSettings, defaultUrl: string, usage: Usage) {
  return {
    baseURL: settings.baseUrl ?? defaultUrl,
    // Given no key, the SDKs would look for credentials on the machine.
    apiKey: settings.apiKey ?? "none",
    timeout: settings.timeoutMs,
    logLevel: "off" as const,
    fetch: guardedFetch(settings, usage),
  };
}

function guardedFetch({ apiKey }: ModelSettings, usage: Usage): typeof fetch {
  return async (url, init) => {
    // No option stops the SDKs from adding headers that the environment names.
    const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => KEPT_HEADERS.includes(name)));
    if (apiKey) headers.set("authorization", `Bearer ${apiKey}`);
    usage.requests++;
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    // Read here, as the SDKs' time limit ends when this returns.
    const text = await response.text().catch((cause) => {
      throw init?.signal?.aborted ? new Error("timed out", { cause }) : cause;
    });
    // Leaves an empty 200 to be reported as an empty answer, not as a syntax error.
    if (response.ok && !text.trim()) return Response.json({});
    const answered = new Headers(response.headers);
    if (!response.ok && isHopeless(answered, text)) answered.set("x-should-retry", "false");
    return new Response(text || null, { status: response.status, headers: answered });
  };
}

/** Spent quota does not clear by waiting, and a job should not sleep for as long as a server likes. */
function isHopeless(headers: Headers, body: string): boolean {
  const after = headers.get("retry-after") ?? "";
  const wait = Number(headers.get("retry-after-ms")) || 1000 * Number(after) || Date.parse(after) - Date.now();
  return wait > MAX_WAIT_MS || body.includes("insufficient_quota");
}

export function addTokens(usage: Usage, input: unknown, output: unknown): void {
  usage.inputTokens += Number(input) || 0;
  usage.outputTokens += Number(output) || 0;
}

export function stoppedEarly(reason: string): Error {
  const isLimit = reason === "length" || reason === "max_tokens";
  return new Error(isLimit ? "the model's answer was cut off at its token limit" : `the model stopped: ${reason}`);
}
