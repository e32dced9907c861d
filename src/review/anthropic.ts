// Sends a review request to Anthropic's Messages API.

import Anthropic from "@anthropic-ai/sdk";
import { ANSWER_SCHEMA } from "./answer.ts";
import type { ModelSettings } from "./settings.ts";
import { type Ask, addTokens, clientOptions, DEFAULT_OUTPUT_TOKENS, stoppedEarly, type Usage } from "./transport.ts";

/** Asks for the schema as an output format: the newest models refuse a forced tool, and any temperature. */
export function connect(settings: ModelSettings, usage: Usage): Ask {
  const client = new Anthropic({
    ...clientOptions(settings, "https://api.anthropic.com", usage),
    openTelemetry: false,
  });
  return async ({ system, user }, signal) => {
    const message: Anthropic.Message | undefined = await client.messages.create(
      {
        model: settings.model,
        max_tokens: settings.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS,
        system,
        messages: [{ role: "user", content: user }],
        output_config: { format: { type: "json_schema", schema: ANSWER_SCHEMA } },
      },
      { signal },
    );
    addTokens(usage, message?.usage?.input_tokens, message?.usage?.output_tokens);
    if (message?.stop_reason && message.stop_reason !== "end_turn") throw stoppedEarly(message.stop_reason);
    return (message?.content ?? []).map((block) => (block.type === "text" ? block.text : "")).join("");
  };
}
