// Sends a review request to OpenAI's Chat Completions API, or to a server that is compatible with it.

import OpenAI from "openai";
import { ANSWER_SCHEMA } from "./answer.ts";
import type { ModelSettings } from "./settings.ts";
import { type Ask, addTokens, clientOptions, DEFAULT_OUTPUT_TOKENS, stoppedEarly, type Usage } from "./transport.ts";

const FORMAT = { type: "json_schema", json_schema: { name: "review", strict: true, schema: ANSWER_SCHEMA } } as const;

/** Sends no temperature and no tool, which some models refuse. */
export function connect(settings: ModelSettings, usage: Usage): Ask {
  const client = new OpenAI(clientOptions(settings, "https://api.openai.com/v1", usage));
  let limitField: "max_completion_tokens" | "max_tokens" | undefined = "max_completion_tokens";
  let sendsSchema = true;

  /** Drops or renames a request field that the server refused, for later packs too. True if a retry may now work. */
  const adapt = (error: unknown): boolean => {
    if (!(error instanceof OpenAI.APIError) || (error.status !== 400 && error.status !== 422)) return false;
    if (limitField && /max_(completion_)?tokens/.test(error.message)) {
      limitField = limitField === "max_completion_tokens" ? "max_tokens" : undefined;
    } else if (sendsSchema && /response_format|json_schema/.test(error.message)) sendsSchema = false;
    else return false;
    return true;
  };

  const ask: Ask = async (prompt, signal) => {
    let completion: OpenAI.ChatCompletion | undefined;
    try {
      completion = await client.chat.completions.create(
        {
          model: settings.model,
          messages: [
            { role: "system", content: prompt.system },
            { role: "user", content: prompt.user },
          ],
          ...(limitField && { [limitField]: settings.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS }),
          ...(sendsSchema && { response_format: FORMAT }),
        },
        { signal },
      );
    } catch (error) {
      if (adapt(error)) return ask(prompt, signal);
      throw error;
    }
    addTokens(usage, completion?.usage?.prompt_tokens, completion?.usage?.completion_tokens);
    const { message, finish_reason: reason } = completion?.choices?.[0] ?? {};
    if (message?.refusal) throw stoppedEarly("refusal");
    if (reason === "length" || reason === "content_filter") throw stoppedEarly(reason);
    return typeof message?.content === "string" ? message.content : "";
  };
  return ask;
}
