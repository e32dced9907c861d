// Translates a prompt and its reply for OpenAI's Chat Completions API, which most other servers imitate.

import type OpenAI from "openai";
import { ANSWER_FORMAT } from "./answer.ts";
import { DEFAULT_OUTPUT_TOKENS, type Dialect, type Reply, type Turn, textOf, tokensIn } from "./protocol.ts";
import { complaintIn } from "./server-error.ts";
import type { ModelSettings } from "./settings.ts";

// Servers have too many words for a normal end to list those instead.
const UNFINISHED = /length|max_tokens|filter|error|abort/i;

/** Sends no temperature, which some models refuse. */
export function requestFor(
  { system, user, tools, mayCall, rounds }: Turn,
  settings: ModelSettings,
  { limitField, sendsSchema, streams, sendsStreamOptions, sendsStore }: Dialect,
): OpenAI.ChatCompletionCreateParams {
  return {
    model: settings.model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user.join("\n\n") },
      ...rounds.flatMap(({ said, results }) => [
        said as OpenAI.ChatCompletionAssistantMessageParam,
        ...results.map(({ id, text }) => ({ role: "tool" as const, tool_call_id: id, content: text })),
      ]),
    ],
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      ...(!mayCall && { tool_choice: "none" }),
    }),
    ...(streams && { stream: true }),
    ...(streams && sendsStreamOptions && { stream_options: { include_usage: true } }),
    // OpenAI would otherwise keep the code that it is sent.
    ...(sendsStore && { store: false }),
    ...(limitField && { [limitField]: settings.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS }),
    // Local servers enforce a schema with a grammar, which leaves the model no way to call a tool.
    ...(sendsSchema && !mayCall && { response_format: { type: "json_schema", json_schema: ANSWER_FORMAT } }),
  };
}

export function replyFrom({ choices, usage }: Partial<OpenAI.ChatCompletion>): Reply {
  // OpenRouter puts an error in the choice when the model fails partway.
  const choice: Partial<OpenAI.ChatCompletion.Choice> & { error?: unknown } = choices?.[0] ?? {};
  const { message, finish_reason: reason = "", error } = choice;
  const unfinished = UNFINISHED.test(reason) ? reason : undefined;
  const inputTokens = tokensIn(usage?.prompt_tokens);
  return {
    text: textOf(message?.content),
    calls: (message?.tool_calls ?? []).flatMap((call) =>
      "function" in call ? [{ id: call.id, name: call.function.name, input: call.function.arguments }] : [],
    ),
    said: message,
    stopped: message?.refusal ? "refusal" : complaintIn(error) || unfinished,
    inputTokens,
    // xAI counts reasoning in the total alone.
    outputTokens: Math.max(
      tokensIn(usage?.completion_tokens),
      inputTokens && tokensIn(usage?.total_tokens) - inputTokens,
    ),
  };
}
