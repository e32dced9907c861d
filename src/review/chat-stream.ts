// Joins the chunks of a streamed chat completion. The SDK's helper suits OpenAI alone: it loses Gemini's tool calls,
// which have no index, and all but the last piece of the reasoning that other servers want back.

import type OpenAI from "openai";
import { isRecord } from "./protocol.ts";

type Fields = Record<string, unknown>;

/** A delta's other fields, such as Groq's `channel`, are refused when the message is sent back. */
const OF_A_MESSAGE = /content|refusal|tool_calls|reasoning|thinking|provider/;
/** Text that comes in pieces. Other text, such as an id, is whole and may be repeated. */
const IN_PIECES = /content|refusal|reasoning|thinking|text|summary|arguments/;

export async function completionFrom(
  chunks: AsyncIterable<Partial<OpenAI.ChatCompletionChunk>>,
): Promise<Partial<OpenAI.ChatCompletion>> {
  const message: Fields & { tool_calls?: Fields[] } = { role: "assistant", content: null };
  const choice: Fields = { message };
  let usage: OpenAI.CompletionUsage | undefined;
  for await (const chunk of chunks) {
    const { delta, ...rest } = chunk.choices?.[0] ?? {};
    extend(message, Object.fromEntries(Object.entries(delta ?? {}).filter(([name]) => OF_A_MESSAGE.test(name))));
    extend(choice, rest);
    usage = chunk.usage ?? usage;
  }
  message.tool_calls &&= message.tool_calls.map(({ index: _, ...call }) => ({ ...call, type: "function" }));
  return { choices: [choice as unknown as OpenAI.ChatCompletion.Choice], usage };
}

function extend(whole: Fields, piece: Fields): void {
  for (const [name, value] of Object.entries(piece)) {
    const old = Object.hasOwn(whole, name) ? whole[name] : undefined;
    if (value === null || value === "" || (Array.isArray(value) && value.length === 0)) continue;
    if (Array.isArray(value) || Array.isArray(old)) whole[name] = partsOf(value).reduce(append, partsOf(old));
    else if (isRecord(value) && isRecord(old)) extend(old, value);
    else whole[name] = typeof old === "string" && IN_PIECES.test(name) ? old + value : value;
  }
}

/** Mistral's content changes from a list of parts to plain text midway. */
function partsOf(value: unknown): Fields[] {
  return typeof value === "string" ? [{ type: "text", text: value }] : [value].flat().filter(isRecord);
}

function append(parts: Fields[], piece: Fields): Fields[] {
  const hasIndex = typeof piece.index === "number";
  const last = parts.findLast(({ index }) => !hasIndex || index === piece.index);
  const differs = (name: string) => piece[name] && last?.[name] && piece[name] !== last[name];
  const startsCall = !hasIndex && !piece.id && isRecord(piece.function) && piece.function.name;
  if (!last || differs("id") || differs("type") || startsCall) return [...parts, piece];
  extend(last, piece);
  return parts;
}
