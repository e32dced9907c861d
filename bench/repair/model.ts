// Asks an OpenAI-compatible endpoint for one corrected line.
import OpenAI from "openai";
import { z } from "zod";
import { Meter } from "../../src/review/meter.ts";
import type { ModelSettings } from "../../src/review/settings.ts";
import { clientOptions } from "../../src/review/transport.ts";
import type { Edit } from "./mutations.ts";

const SYSTEM = `One line of this project's source is wrong, and a test fails because of it. Leave the tests as they are.
Answer with JSON only: {"path": "the file", "line": its line number, "text": "the whole corrected line, indented"}`;
const ANSWER = z.object({ path: z.string(), line: z.int().min(1), text: z.string().regex(/^.*$/) });

/** An unusable answer gives undefined. A failed request throws, as it says nothing about the context. */
export function repairer(settings: ModelSettings): (failure: string, context: string) => Promise<Edit | undefined> {
  if (settings.provider !== "openai") throw new Error("the repair experiment needs an OpenAI-compatible endpoint");
  const client = new OpenAI(clientOptions(settings, "https://api.openai.com/v1", new Meter()));
  return async (failure, context) => {
    const { choices } = await client.chat.completions.create({
      model: settings.model,
      max_completion_tokens: settings.maxOutputTokens,
      messages: [
        { role: "system", content: SYSTEM },
        { role: "user", content: `# The failure\n\n${failure}\n\n${context}` },
      ],
    });
    const [json = ""] = choices[0]?.message.content?.match(/\{[\s\S]*\}/) ?? [];
    try {
      return ANSWER.parse(JSON.parse(json));
    } catch {
      return undefined;
    }
  };
}
