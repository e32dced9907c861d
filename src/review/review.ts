// Has a model review a change pack by pack, and gathers its comments, failures and token usage.

import { sum, unique } from "../collections.ts";
import { describeError } from "../errors.ts";
import type { Context } from "../render/formats.ts";
import { unreadFiles } from "../report/omissions.ts";
import { redactText } from "../text/redact.ts";
import { clip, plural } from "../text/wording.ts";
import type { Tool } from "../tools/tool.ts";
import { SEVERITIES } from "./answer.ts";
import type { ReviewComment } from "./citations.ts";
import { Conversations, OutOfTokens } from "./conversation.ts";
import { isOutOfTime, withDeadline } from "./deadline.ts";
import type { KnownFinding } from "./known.ts";
import { Meter, type Usage } from "./meter.ts";
import { type Findings, reviewPack } from "./passes.ts";
import type { Background } from "./prompt.ts";
import type { ModelSettings } from "./settings.ts";

export type { KnownFinding, ReviewComment };

const MAX_ERROR_LENGTH = 300;
const NO_WORKSPACE = "the key needs DIFFHALO_MODEL_WORKSPACE, or the Action's model-workspace";

export interface ReviewInput extends Background {
  packs: Context[];
  /** What the model may call. */
  tools?: Tool[];
  /** False leaves out the second pass, which tries to refute each finding. */
  verify?: boolean;
}

export interface Review {
  /** "partial": some of the change was reviewed, and `error` says what was not. */
  status: "done" | "partial" | "failed";
  error?: string;
  model: string;
  comments: ReviewComment[];
  /** Findings that cite code which the model was not shown. */
  dropped: number;
  /** Findings that the second pass refuted. Unset: none. */
  refuted?: number;
  /** The open ones of `known`, as the same objects, that are shown to be fixed. Unset: none. */
  fixed?: KnownFinding[];
  /** Unset: none. */
  toolCalls?: number;
  usage: Usage;
}

/**
 * Takes the packs in turn. A fault of the model or its server is reported, and so is a `signal` that times
 * out, with what was answered until then. Only another abort makes it throw, and then `meter` tells what was spent.
 */
export function reviewPacks(
  input: ReviewInput,
  settings: ModelSettings,
  signal?: AbortSignal,
  meter = new Meter(),
): Promise<Review> {
  return withDeadline(settings.deadlineMs, signal, (either) => reviewUntil(either, input, settings, meter));
}

async function reviewUntil(
  signal: AbortSignal,
  input: ReviewInput,
  settings: ModelSettings,
  meter: Meter,
): Promise<Review> {
  const model = new Conversations(settings, input.tools ?? [], signal, meter);
  const isWanted = ({ path }: { path: string }) => input.since?.some((file) => file.path === path) ?? true;
  const packs = input.packs.filter(({ result }) => result.fragments.some(isWanted));
  const sent = packs.slice(0, settings.maxRequests);
  const { problems } = model;
  const answers: Findings[] = [];

  for (const [at, pack] of sent.entries()) {
    try {
      answers.push(await reviewPack(pack, input, model, model.shareOfRest(1 / (sent.length - at))));
    } catch (error) {
      if (isOutOfTime(signal)) {
        problems.push("the review ran out of time");
        break;
      }
      signal.throwIfAborted();
      problems.push(explain(error, settings));
      if (error instanceof OutOfTokens || wouldRecur(error)) break;
    }
  }

  const answered = answers.length;
  if (packs.length > sent.length) problems.push(`the cap is ${plural(settings.maxRequests, "pack")}`);
  if (answered > 0 && answered < packs.length) problems.unshift(`${answered} of ${packs.length} packs were reviewed`);
  const unread = unreadFiles(input.packs.map(({ result }) => result)).filter((path) => isWanted({ path }));
  if (unread.length > 0) problems.push(`${plural(unread.length, "changed file")} did not fit in full`);
  return {
    status: problems.length === 0 ? "done" : answered > 0 ? "partial" : "failed",
    ...(problems.length > 0 && { error: unique(problems).join("; ") }),
    model: settings.model,
    ...gathered(answers),
    ...(model.toolCalls > 0 && { toolCalls: model.toolCalls }),
    usage: meter.usage,
  };
}

function gathered(answers: Findings[]): Pick<Review, "comments" | "dropped" | "refuted" | "fixed"> {
  const keyOf = ({ path, side, line, title }: ReviewComment) => JSON.stringify([path, side, line, title]);
  const comments = [...new Map(answers.flatMap(({ comments }) => comments).map((one) => [keyOf(one), one])).values()];
  const refuted = sum(answers, (answer) => answer.refuted);
  const standing = answers.flatMap((answer) => answer.standing);
  const fixed = unique(answers.flatMap((answer) => answer.fixed)).filter((known) => !standing.includes(known));
  return {
    comments: SEVERITIES.flatMap((level) => comments.filter(({ severity }) => severity === level)),
    dropped: sum(answers, (answer) => answer.dropped),
    ...(refuted > 0 && { refuted }),
    ...(fixed.length > 0 && { fixed }),
  };
}

/** A bad key, a rate limit or a dead server would meet the next pack too. The SDKs' errors all have a `status`. */
function wouldRecur(error: unknown): boolean {
  return error instanceof Error && "status" in error && error.status !== 400 && error.status !== 413;
}

/** Servers quote the key that they refuse. */
function explain(error: unknown, { apiKey, workspace }: ModelSettings): string {
  let text = describeError(error);
  // The SDKs say only "Connection error."
  if (error instanceof Error && error.cause) text = `${text.replace(/\.$/, "")}: ${describeError(error.cause)}`;
  if (!workspace && text.includes("anthropic-workspace-id")) text = `${NO_WORKSPACE}: ${text}`;
  return clip(redactText(apiKey ? text.replaceAll(apiKey, "[key]") : text), MAX_ERROR_LENGTH).replace(/\.$/, "");
}
