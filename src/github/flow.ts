// The pull request flow that the Action, the app and the CLI share: resolve the pull request, fetch its commits,
// compute the context, comment, and then review.

import { join } from "node:path";
import { type Options, type OptionsInput, resolveOptions } from "../config/options.ts";
import type { Context } from "../render/formats.ts";
import { fetchCommits, fetchHistory } from "../repo/fetch.ts";
import type { GitHub } from "./api.ts";
import { parseCommand } from "./command.ts";
import type { Analysis, Host } from "./host.ts";
import { mayCommand } from "./identity.ts";
import {
  findPullRequest,
  type PullAddress,
  type PullRequest,
  readBaseConfig,
  resolvePullRequest,
} from "./pull-request.ts";
import { focusNote, NO_MODEL, usageFor } from "./report/replies.ts";
import { addsToDiff, COMMENT_LIMIT, renderReport } from "./report/report.ts";
import type { ReviewOutcome } from "./review/post.ts";
import { type CommentOutcome, react, writeReply, writeStickyComment } from "./sticky-comment.ts";
import type { CommandTrigger, Trigger } from "./triggers.ts";

export type Outcome =
  | { status: "skipped"; reason: string }
  | { status: "answered"; comment: CommentOutcome; review?: ReviewOutcome }
  | Delivered;

type Delivered = { status: "analysed"; analysis: Analysis; comment?: CommentOutcome; review?: ReviewOutcome };

/** The one flow of the Action, the app and the terminal: resolve, fetch, compute, deliver. */
export async function handleTrigger(github: GitHub, trigger: Trigger, host: Host): Promise<Outcome> {
  if (trigger.kind === "command") return handleCommand(github, trigger, host);
  const address = trigger.kind === "run" ? await findPullRequest(github, trigger) : trigger;
  if (!address) return { status: "skipped", reason: "no open pull request has that head commit" };
  const { pull, options } = await prepare(github, address, host);
  const reason = trigger.kind === "manual" ? undefined : reasonToSkip(pull, options);
  if (reason) return { status: "skipped", reason };
  const { analysis, packs } = await analyse(pull, options, host);
  const delivered = await refresh(github, analysis, host, false);
  return host.review?.always === false ? delivered : addReview(github, delivered, packs, host);
}

async function handleCommand(github: GitHub, trigger: CommandTrigger, host: Host): Promise<Outcome> {
  if (!(await mayCommand(github, trigger))) return { status: "skipped", reason: "only writers may run /context" };
  const command = parseCommand(trigger.text);
  await react(github, trigger, command.is === "mistake" ? "confused" : "eyes");
  if (command.is === "help" || command.is === "mistake") {
    return { status: "answered", comment: await writeReply(github, trigger, usageFor(command)) };
  }
  if (command.is === "review" && !host.review) {
    const comment = await writeReply(github, trigger, NO_MODEL);
    return { status: "answered", comment, review: { status: "not-configured" } };
  }
  const { pull, options } = await prepare(github, trigger, host, command.is === "focused" ? command.options : {});
  const question = command.is === "focused" ? command.question : undefined;
  const { analysis, packs } = await analyse(pull, options, host, question);
  if (command.is === "review") {
    return addReview(github, await refresh(github, analysis, host, false), packs, host, trigger.commentId);
  }
  if (command.is === "refresh") return refresh(github, analysis, host, true);
  const note = focusNote(analysis.context.result, question);
  const limit = { ...COMMENT_LIMIT, most: COMMENT_LIMIT.most - note.length };
  const text = renderReport(analysis.context.result, pull, limit, await host.publish?.(analysis));
  return { status: "analysed", analysis, comment: await writeReply(github, trigger, note + text) };
}

async function prepare(github: GitHub, address: PullAddress, host: Host, asked: OptionsInput = {}) {
  const pull = await resolvePullRequest(github, address);
  const stored = host.useRepositoryConfig === false ? {} : await readBaseConfig(github, pull);
  return { pull, options: resolveOptions(stored, host.options ?? {}, asked) };
}

function reasonToSkip({ isOpen, isDraft, labels }: PullRequest, options: Options): string | undefined {
  if (!isOpen) return "the pull request is closed";
  if (isDraft && !options.drafts) return "the pull request is a draft";
  const isLabelled = labels.some((label) => label.toLowerCase() === options["skip-label"].toLowerCase());
  return isLabelled ? "the pull request has the skip label" : undefined;
}

/** Someone who asked gets a comment even when it has nothing to add: silence would look like failure. */
async function refresh(github: GitHub, analysis: Analysis, host: Host, wasAsked: boolean): Promise<Delivered> {
  const { pull, context } = analysis;
  const moreUrl = await host.publish?.(analysis);
  if (host.comment === false) return { status: "analysed", analysis };
  const text = renderReport(context.result, pull, COMMENT_LIMIT, moreUrl);
  const comment = await writeStickyComment(github, pull, text, { create: wasAsked || addsToDiff(context.result) });
  return { status: "analysed", analysis, comment };
}

/** Comes last, so that the context neither waits for a model nor depends on it. */
async function addReview(
  github: GitHub,
  delivered: Delivered,
  packs: (most: number) => Context[],
  host: Host,
  commandId = 0,
): Promise<Delivered> {
  if (!host.review) return delivered;
  const { analysis, comment } = delivered;
  // No tokens are spent on a review that could not be posted.
  if (comment?.status === "forbidden")
    return { ...delivered, review: { status: "not-posted", reason: comment.reason } };
  if (comment?.status === "superseded" && !commandId) return { ...delivered, review: { status: "superseded" } };
  const { settings, post = host.comment !== false, signal = host.signal } = host.review;
  const { runReview } = await import("./review/run.ts");
  const job = {
    pull: analysis.pull,
    packs: analysis.packs ?? packs(settings.maxRequests),
    settings,
    signal,
    commandId,
    post: post || commandId > 0,
  };
  const { review, outcome } = await runReview(github, job);
  return { ...delivered, analysis: { ...analysis, review }, review: outcome };
}

/** Fetches the pull request's commits. One run of the engine then gives the context and any packs. */
async function analyse(
  pull: PullRequest,
  options: Options,
  host: Host,
  question?: string,
): Promise<{ analysis: Analysis; packs(most: number): Context[] }> {
  const { token, gitDir, cacheDir, failingTests, signal, split } = host;
  const authorization = token && `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  // The engine loads while git waits for the network, and not at all for a run that is skipped.
  const remote = { url: pull.cloneUrl, authorization };
  const [, historyClone, { diffAnswer }] = await Promise.all([
    fetchCommits(gitDir, remote, [pull.mergeBase, pull.head], signal),
    fetchHistory(join(gitDir, "history"), remote, pull.mergeBase, options.history, signal),
    import("../engine.ts"),
  ]);
  const range = `${pull.mergeBase}..${pull.head}`;
  const { whole, packs } = await diffAnswer({
    repo: gitDir,
    range,
    options,
    useRepositoryConfig: false,
    historyClone,
    cacheDir,
    failingTests,
    question,
    signal,
  });
  return { analysis: { pull, context: whole, ...(split && { packs: packs(split) }) }, packs };
}
