// Asks OpenAI or a compatible server, and learns from its refusals which API and which fields it takes.

import OpenAI from "openai";
import { completionFrom } from "./chat-stream.ts";
import type { Meter } from "./meter.ts";
import * as chat from "./openai-chat.ts";
import * as responses from "./openai-responses.ts";
import { type Ask, type Dialect, REFUSALS } from "./protocol.ts";
import { MALFORMED_CALL } from "./server-error.ts";
import type { ModelSettings } from "./settings.ts";
import { clientOptions, wholeFrom } from "./transport.ts";

/** The first that fits is taken. None can be undone, so the attempts come to an end. */
const FALLBACKS: { from: Partial<Dialect>; on: RegExp; to: Partial<Dialect> }[] = [
  {
    from: { api: "chat" },
    on: /\/responses|responses api|not a chat model|not accessible via|operation (does not work|is unsupported)/i,
    to: { api: "responses" },
  },
  { from: { limitField: "max_completion_tokens" }, on: /max_(completion_)?tokens/, to: { limitField: "max_tokens" } },
  { from: { limitField: "max_tokens" }, on: /max_(completion_)?tokens/, to: { limitField: undefined } },
  { from: { limitField: "max_completion_tokens" }, on: /max_output_tokens/, to: { limitField: undefined } },
  { from: { api: "chat", sendsStore: true }, on: /\bstore\b/, to: { sendsStore: false } },
  { from: { sendsStreamOptions: true }, on: /stream_options|include_usage/, to: { sendsStreamOptions: false } },
  // OpenAI streams some models only to organisations that it has verified.
  { from: { streams: true }, on: /\bstream(ing)?\b/i, to: { streams: false } },
  { from: { sendsSchema: true }, on: /schema|response[_ ]?(format|mime)|text\.format/i, to: { sendsSchema: false } },
];

/** What the server refused once is left out for later packs too. */
export function connect(settings: ModelSettings, meter: Meter): Ask {
  const options = clientOptions(settings, "https://api.openai.com/v1", meter);
  // Azure shows its users the address of an endpoint, not a base URL.
  const [, baseURL = options.baseURL, endpoint] = /^(.*)\/(chat\/completions|responses)$/.exec(options.baseURL) ?? [];
  const api = endpoint === "responses" ? "responses" : "chat";
  const dialect: Dialect = {
    api,
    limitField: "max_completion_tokens",
    sendsSchema: true,
    streams: true,
    sendsStreamOptions: true,
    sendsStore: true,
  };

  const client = new OpenAI({ ...options, baseURL });
  // Azure serves this API above its deployments, and takes the model's name for the deployment's.
  const responsesClient = client.withOptions({ baseURL: baseURL.replace(/(?<=\/openai)\/deployments\/[^/]+$/, "") });
  const apis: Record<Dialect["api"], Ask> = {
    chat: async (turn, signal) => {
      const call = client.chat.completions.create(chat.requestFor(turn, settings, dialect), { signal });
      return chat.replyFrom(await wholeFrom(call, completionFrom));
    },
    responses: async (turn, signal) => {
      const call = responsesClient.responses.create(responses.requestFor(turn, settings, dialect), { signal });
      return responses.replyFrom(await wholeFrom(call, responses.responseFrom));
    },
  };

  const ask: Ask = (turn, signal) =>
    apis[dialect.api](turn, signal).catch((error) => {
      const change = fallbackFor(error, dialect);
      if (!change) throw error;
      Object.assign(dialect, change);
      return ask(turn, signal);
    });
  return ask;
}

function fallbackFor(error: unknown, dialect: Dialect): Partial<Dialect> | undefined {
  if (!(error instanceof OpenAI.APIError) || !REFUSALS.includes(error.status) || error.code === MALFORMED_CALL)
    return undefined;
  const holds = (part: Partial<Dialect>) =>
    Object.entries(part).every(([name, value]) => dialect[name as keyof Dialect] === value);
  return FALLBACKS.find(({ from, on }) => holds(from) && on.test(error.message))?.to;
}
