// What both SDKs are built with: their options, and a `fetch` that limits headers, redirects, silence and retries, and
// gives every server's errors one shape.

import { proxiedFetch } from "../network.ts";
import type { Meter } from "./meter.ts";
import { errorIn, isEventStream, MALFORMED_CALL, type ServerError } from "./server-error.ts";
import type { ModelSettings } from "./settings.ts";

const KEPT_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];
const MAX_WAIT_MS = 60_000;
/** The longest that a timer can wait. The SDKs' own limit is on a whole answer, and they would repeat the request. */
const NO_LIMIT_MS = 2 ** 31 - 1;
/** Ours, a gateway's and Cloudflare's. The model may have been at work all the while, and would take as long again. */
const TIME_OUTS = [408, 504, 524];
const JSON_TYPE = "application/json";
const EVENT_STREAM = "text/event-stream";

/** Each SDK would fill a missing option from the environment. */
export function clientOptions(settings: ModelSettings, defaultUrl: string, meter: Meter) {
  const { origin, pathname, search } = new URL(settings.baseUrl ?? defaultUrl);
  return {
    // The SDKs would append their path to a query, so `fetch` adds that.
    baseURL: origin + pathname.replace(/\/+$/, ""),
    // Given no key, the SDKs would look for credentials on the machine.
    apiKey: settings.apiKey ?? "none",
    timeout: NO_LIMIT_MS,
    logLevel: "off" as const,
    fetch: guardedFetch(settings, search, meter),
  };
}

/** Reads a call's result as its server sent it: some answer a request for a stream with plain JSON. */
export async function wholeFrom<Event, Whole>(
  call: { withResponse(): Promise<{ data: AsyncIterable<Event> | Whole; response: Response }> },
  join: (events: AsyncIterable<Event>) => Promise<Whole>,
): Promise<Whole> {
  const { data, response } = await call.withResponse();
  if (response.bodyUsed) return data as Whole;
  const isStreamed = response.headers.get("content-type") === EVENT_STREAM;
  return isStreamed ? join(data as AsyncIterable<Event>) : (response.json() as Promise<Whole>);
}

function guardedFetch(settings: ModelSettings, query: string, meter: Meter): typeof fetch {
  const { silenceMs } = settings;
  const send = proxiedFetch({ headersTimeout: silenceMs, bodyTimeout: silenceMs });
  return async (url, init) => {
    // No option stops the SDKs from adding headers that the environment names.
    const kept = [...new Headers(init?.headers)].filter(([name]) => KEPT_HEADERS.includes(name));
    const headers = { ...Object.fromEntries(kept), ...credentials(settings, query) };
    const exchange = meter.start(String(init?.body));
    let response: Response | undefined;
    try {
      response = await send(url + query, { ...init, headers, redirect: "manual" });
      // Read to its end here, so that an error within a stream is retried, or not, like any other.
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) exchange.received += text;
    } catch (error) {
      const message = `timed out: the server was silent for ${silenceMs / 1000} s`;
      if (isSilence(error)) return failure({ status: 408, message }, new Headers(), "");
      if (!response && !init?.signal?.aborted) meter.waive();
      throw error;
    }
    // Leaves an empty 200 to be reported as an empty answer, not as a syntax error.
    const text = response.ok && !exchange.received.trim() ? "{}" : exchange.received;
    const error = errorIn(response, text);
    if (!error)
      return new Response(text, { headers: { "content-type": isEventStream(text) ? EVENT_STREAM : JSON_TYPE } });
    const hasRun = isEventStream(text) || TIME_OUTS.includes(error.status) || error.code === MALFORMED_CALL;
    if (!hasRun) meter.waive();
    return failure(error, new Headers([...response.headers]), text);
  };
}

function isSilence(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ["HeadersTimeoutError", "BodyTimeoutError"].includes(error.name) || isSilence(error.cause);
}

function credentials({ apiKey, workspace }: ModelSettings, query: string): Record<string, string> {
  return {
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    // Azure's dated APIs take a key here, and only an Entra token as a bearer.
    ...(apiKey && new URLSearchParams(query).has("api-version") && { "api-key": apiKey }),
    ...(workspace && { "anthropic-workspace-id": workspace }),
  };
}

function failure({ status, ...error }: ServerError, headers: Headers, body: string): Response {
  headers.set("content-type", JSON_TYPE);
  if (TIME_OUTS.includes(status) || isHopeless(headers, body)) headers.set("x-should-retry", "false");
  return Response.json({ error }, { status, headers });
}

/** Spent quota does not clear by waiting, and a job should not sleep for as long as a server likes. */
function isHopeless(headers: Headers, body: string): boolean {
  const after = headers.get("retry-after") ?? "";
  const wait = Number(headers.get("retry-after-ms")) || 1000 * Number(after) || Date.parse(after) - Date.now();
  return wait > MAX_WAIT_MS || body.includes("insufficient_quota");
}
