// What each model API is reduced to: a conversation goes in, and a reply comes out. A protocol's file only translates;
// transport.ts sends, and conversation.ts judges the reply.

import type { Prompt } from "./prompt.ts";

/** One request to the model. Throws only when the server gives no reply. */
export type Ask = (turn: Turn, signal?: AbortSignal) => Promise<Reply>;

/** A conversation so far. */
export interface Turn extends Prompt {
  tools: { name: string; description: string; parameters: Record<string, unknown> }[];
  /** False when the model must answer. The tools stay listed, since the rounds refer to them. */
  mayCall: boolean;
  rounds: Round[];
  /** Whether a later request may start as this one does. Anthropic charges for caching. */
  isReused: boolean;
}

/** A reply that called tools, and what they gave. */
export interface Round {
  said: Reply["said"];
  results: { id: string; text: string; isError: boolean }[];
}

export interface ToolCall {
  id: string;
  name: string;
  /** A value, or its JSON. */
  input: unknown;
}

export interface Reply {
  text: string;
  calls: ToolCall[];
  /** The reply in its protocol's own form. It is sent back whole, since it may hold signed reasoning. */
  said: unknown;
  /** Why the model did not finish, in the server's words. */
  stopped?: string;
  /** With those read from a cache. 0 if the server does not count. */
  inputTokens: number;
  outputTokens: number;
}

/** The optional parts of a request to an OpenAI-compatible server, as far as it has not refused them. */
export interface Dialect {
  api: "chat" | "responses";
  limitField?: "max_completion_tokens" | "max_tokens";
  sendsSchema: boolean;
  streams: boolean;
  /** These two are for `chat` alone. */
  sendsStreamOptions: boolean;
  sendsStore: boolean;
}

/** The statuses with which servers refuse a part of a request. llama.cpp does so with a 500. */
export const REFUSALS = [400, 404, 422, 500, 501];

export const DEFAULT_OUTPUT_TOKENS = 16_000;

/** Content is a string, or a list of parts among which may be the model's reasoning. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part) => textOf(/^(output_)?text$/.test(part?.type) ? part.text : part)).join("");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Adds up counts that a server may have left out. */
export function tokensIn(...counts: unknown[]): number {
  return counts.reduce<number>((total, count) => total + (Number(count) || 0), 0);
}
