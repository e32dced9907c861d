// Translates a prompt and its reply for Anthropic's Messages API.

import Anthropic from "@anthropic-ai/sdk";
import { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import { Stream } from "@anthropic-ai/sdk/streaming";
import { ANSWER_SCHEMA } from "./answer.ts";
import type { Meter } from "./meter.ts";
import { type Ask, DEFAULT_OUTPUT_TOKENS, type Reply, type Turn, textOf, tokensIn } from "./protocol.ts";
import type { ModelSettings } from "./settings.ts";
import { clientOptions, wholeFrom } from "./transport.ts";

export function connect(settings: ModelSettings, meter: Meter): Ask {
  const client = new Anthropic({
    ...clientOptions(settings, "https://api.anthropic.com", meter),
    streamIdleTimeout: null,
    openTelemetry: false,
  });
  const send = async (request: Anthropic.MessageCreateParamsStreaming, signal?: AbortSignal) =>
    replyFrom(await wholeFrom(client.messages.create(request, { signal }), messageFrom));
  return async (turn, signal) => {
    const request = requestFor(turn, settings);
    const reply = await send(request, signal);
    if (turn.mayCall || !request.tools || reply.calls.length === 0 || reply.stopped) return reply;
    // A new `tool_choice` voids the cache, so calls are barred only once the model has ignored being told to answer.
    meter.settle(reply);
    return send({ ...request, tool_choice: { type: "none" } }, signal);
  };
}

function messageFrom(events: AsyncIterable<Anthropic.MessageStreamEvent>): Promise<Partial<Anthropic.Message>> {
  // The SDK needs a `usage` to write to, which a compatible server may leave out.
  async function* withUsage() {
    for await (const event of events) {
      yield {
        usage: {},
        ...event,
        ...("message" in event && { message: { ...event.message, usage: { ...event.message.usage } } }),
      };
    }
  }
  return MessageStream.fromReadableStream(
    new Stream(withUsage, new AbortController()).toReadableStream(),
  ).finalMessage();
}

/** Asks for the schema as an output format: the newest models refuse a forced tool, and any temperature. */
function requestFor(turn: Turn, settings: ModelSettings): Anthropic.MessageCreateParamsStreaming {
  const { system, user, tools, mayCall, rounds, isReused } = turn;
  // Four marks are allowed: one for each part of the prompt, and one for a result. The last request marks the result
  // that is already cached, since nothing would read the newest.
  const mark = isReused ? { cache_control: { type: "ephemeral" as const } } : {};
  const marked = rounds.at(mayCall ? -1 : -2)?.results.at(-1);
  return {
    model: settings.model,
    max_tokens: settings.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS,
    stream: true,
    system,
    messages: [
      { role: "user", content: user.map((text) => ({ type: "text", text, ...mark })) },
      ...rounds.flatMap(({ said, results }): Anthropic.MessageParam[] => [
        { role: "assistant", content: said as Anthropic.ContentBlockParam[] },
        {
          role: "user",
          content: results.map((result) => ({
            type: "tool_result",
            tool_use_id: result.id,
            content: result.text,
            is_error: result.isError,
            ...(result === marked && mark),
          })),
        },
      ]),
    ],
    ...(tools.length > 0 && {
      tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: { ...parameters, type: "object" } })),
    }),
    output_config: { format: { type: "json_schema", schema: ANSWER_SCHEMA } },
  };
}

function replyFrom({ content, stop_reason: reason, usage }: Partial<Anthropic.Message>): Reply {
  const blocks = Array.isArray(content) ? content : [];
  return {
    text: textOf(content),
    calls: blocks.filter((block) => block.type === "tool_use"),
    // The API sends empty text, but refuses it.
    said: blocks.filter((block) => block.type !== "text" || block.text),
    stopped: reason && reason !== "end_turn" && reason !== "tool_use" ? reason : undefined,
    inputTokens: tokensIn(usage?.input_tokens, usage?.cache_read_input_tokens, usage?.cache_creation_input_tokens),
    outputTokens: tokensIn(usage?.output_tokens),
  };
}
