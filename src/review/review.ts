// Has a model review a change pack by pack, and gathers its comments, failures and token usage.

import { unique } from "../collections.ts";
import { describeError } from "../errors.ts";
import type { Context } from "../render/formats.ts";
import { unreadFiles } from "../report/omissions.ts";
import { redactText } from "../text/redact.ts";
import { clip, plural } from "../text/wording.ts";
import { parseAnswer, SEVERITIES } from "./answer.ts";
import { commentFrom, type ReviewComment } from "./citations.ts";
import { type Background, promptFor } from "./prompt.ts";
import type { ModelSettings } from "./settings.ts";
import type { Ask, Usage } from "./transport.ts";

export type { ReviewComment };

export const INSTRUCTIONS_PATH = ".github/diffhalo-review.md";
const MAX_ERROR_LENGTH = 300;

export interface ReviewInput extends Background {
  packs: Context[];
}

export interface Review {
  /** "partial": some of the change was reviewed, and `error` says what was not. */
  status: "done" | "partial" | "failed";
  error?: string;
  model: string;
  comments: ReviewComment[];
  /** Findings that cite code which the model was not shown. */
  dropped: number;
  usage: Usage;
}

/** One request for each pack, in turn. A fault of the model or its server is reported; only `signal` makes it throw. */
export async function reviewPacks(input: ReviewInput, settings: ModelSettings, signal?: AbortSignal): Promise<Review> {
  const usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  const packs = input.packs.filter(({ result }) => result.fragments.length > 0);
  const comments = new Map<string, ReviewComment>();
  const problems: string[] = [];
  let [answered, dropped] = [0, 0];
  let ask: Ask | undefined;

  for (const { markdown, result } of packs.slice(0, settings.maxRequests)) {
    try {
      ask ??= await connect(settings, usage);
      for (const finding of parseAnswer(await ask(promptFor(markdown, input), signal))) {
        const comment = commentFrom(finding, result);
        if (comment) comments.set(JSON.stringify([comment.path, comment.side, comment.line, comment.title]), comment);
        else dropped++;
      }
      answered++;
    } catch (error) {
      signal?.throwIfAborted();
      problems.push(explain(error, settings));
      if (wouldRecur(error)) break;
    }
  }

  if (packs.length > settings.maxRequests) problems.push(`the cap is ${plural(settings.maxRequests, "request")}`);
  if (answered > 0 && answered < packs.length) problems.unshift(`${answered} of ${packs.length} packs were reviewed`);
  const unread = unreadFiles(input.packs.map(({ result }) => result));
  if (unread.length > 0) problems.push(`${plural(unread.length, "changed file")} did not fit in full`);
  return {
    status: problems.length === 0 ? "done" : answered > 0 ? "partial" : "failed",
    ...(problems.length > 0 && { error: unique(problems).join("; ") }),
    model: settings.model,
    comments: SEVERITIES.flatMap((level) => [...comments.values()].filter(({ severity }) => severity === level)),
    dropped,
    usage,
  };
}

async function connect(settings: ModelSettings, usage: Usage): Promise<Ask> {
  if (!settings.apiKey && !settings.baseUrl) throw new Error("the model has no key");
  const provider = await (settings.provider === "anthropic" ? import("./anthropic.ts") : import("./openai.ts"));
  return provider.connect(settings, usage);
}

/** A bad key, a rate limit or a dead server would meet the next pack too. The SDKs' errors all have a `status`. */
function wouldRecur(error: unknown): boolean {
  return error instanceof Error && "status" in error && error.status !== 400 && error.status !== 413;
}

/** Servers quote the key that they refuse. */
function explain(error: unknown, { apiKey }: ModelSettings): string {
  const text = describeError(error);
  return clip(redactText(apiKey ? text.replaceAll(apiKey, "[key]") : text), MAX_ERROR_LENGTH).replace(/\.$/, "");
}
