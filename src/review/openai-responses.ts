// Translates a prompt and its reply for OpenAI's Responses API, which alone serves some of its models.

import type OpenAI from "openai";
import { ANSWER_FORMAT } from "./answer.ts";
import { DEFAULT_OUTPUT_TOKENS, type Dialect, type Reply, type Turn, textOf, tokensIn } from "./protocol.ts";
import type { ModelSettings } from "./settings.ts";

export function requestFor(
  { system, user, tools, mayCall, rounds }: Turn,
  settings: ModelSettings,
  { limitField, sendsSchema, streams }: Dialect,
): OpenAI.Responses.ResponseCreateParams {
  return {
    model: settings.model,
    instructions: system,
    input: [
      { role: "user", content: user.join("\n\n") },
      ...rounds.flatMap(({ said, results }) => [
        ...(said as OpenAI.Responses.ResponseInputItem[]),
        ...results.map(({ id, text }) => ({ type: "function_call_output" as const, call_id: id, output: text })),
      ]),
    ],
    ...(tools.length > 0 && {
      // Strict mode would require every optional argument.
      tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })),
      ...(!mayCall && { tool_choice: "none" }),
    }),
    ...(streams && { stream: true }),
    // This API would otherwise keep the code that it is sent.
    store: false,
    ...(limitField && { max_output_tokens: settings.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS }),
    ...(sendsSchema && { text: { format: { type: "json_schema", ...ANSWER_FORMAT } } }),
  };
}

/** The last event holds the whole response. In a stream that broke off, the last that has one says `in_progress`. */
export async function responseFrom(
  events: AsyncIterable<OpenAI.Responses.ResponseStreamEvent>,
): Promise<Partial<OpenAI.Responses.Response>> {
  let response = {};
  for await (const event of events) if ("response" in event) response = event.response;
  return response;
}

export function replyFrom({ output, status, incomplete_details, usage }: Partial<OpenAI.Responses.Response>): Reply {
  // Earlier messages are the model's remarks along the way.
  const content = output?.findLast((item) => item.type === "message")?.content;
  const unfinished = status === "completed" ? undefined : (incomplete_details?.reason ?? status);
  return {
    text: textOf(content),
    calls: (output ?? []).flatMap((item) =>
      item.type === "function_call" ? [{ id: item.call_id, name: item.name, input: item.arguments }] : [],
    ),
    said: selfContained(output ?? []),
    stopped: content?.some(({ type }) => type === "refusal") ? "refusal" : unfinished,
    inputTokens: tokensIn(usage?.input_tokens),
    outputTokens: tokensIn(usage?.output_tokens),
  };
}

/** Nothing is stored, so reasoning that came without its content cannot be sent back, nor the ids that tie items to it. */
function selfContained(output: OpenAI.Responses.ResponseOutputItem[]): unknown[] {
  if (output.every((item) => item.type !== "reasoning" || item.encrypted_content)) return output;
  return output.filter(({ type }) => type === "function_call").map((call) => ({ ...call, id: undefined }));
}
