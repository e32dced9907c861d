// The pull request flow that the Action, the app and the CLI share: resolve the pull request, fetch its commits,
// compute the context, comment, and then review.

import { setTimeout as pause } from "node:timers/promises";
import { type Options, type OptionsInput, resolveOptions } from "../config/options.ts";
import type { StoredConfig } from "../config/read.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import { earnsComment } from "../report/earns-comment.ts";
import { analyse, fetchChangedPaths, type Material } from "./analyse.ts";
import { configWhileMending, readBaseConfig } from "./base-config.ts";
import { parseCommand } from "./command.ts";
import { commentText } from "./comment.ts";
import type { Forge, PullAddress, PullRequest } from "./forge.ts";
import type { Host, PullContext } from "./host.ts";
import { leadsNamed, recordIn } from "./lead-record.ts";
import { findPullRequest, resolvePullRequest, withHead } from "./pull-request.ts";
import { focusNote, NO_MODEL, noSuchLead, usageFor } from "./report/replies.ts";
import { COMMENT_LIMIT, renderReport } from "./report/report.ts";
import type { ReviewOutcome } from "./review/post.ts";
import { type CommentOutcome, readStickyComment, writeReply, writeStickyComment } from "./sticky-comment.ts";
import { offerSuggestions } from "./suggestions.ts";
import type { CommandTrigger, MergeTrigger, Trigger } from "./trigger.ts";
import { mayWrite } from "./trust.ts";

// A comment that takes longer is waiting out a rate limit or an outage, which must not hold up the rest.
const HEAD_START_MS = 2000;

export type Outcome =
  /** `exempt` is an open pull request on which nothing is to be said, and for which no `fail-on` asks a verdict. */
  | { status: "skipped"; reason: string; exempt?: PullRequest }
  | { status: "answered"; comment: CommentOutcome; review?: ReviewOutcome }
  | Delivered;

type Delivered = { status: "analysed"; analysis: PullContext; comment?: CommentOutcome; review?: ReviewOutcome };

/** The one flow of the Action, the app and the terminal: resolve, fetch, compute, deliver. */
export async function handleTrigger(forge: Forge, trigger: Trigger, host: Host): Promise<Outcome> {
  if (trigger.kind === "command") return handleCommand(forge, trigger, host);
  const address = trigger.kind === "run" ? await findPullRequest(forge, trigger) : trigger;
  if (!address) return { status: "skipped", reason: "no open pull request has that head commit" };
  const merge = trigger.kind === "merge" ? trigger : undefined;
  const { pull: current, options, warnings, comment } = await prepare(forge, address, host, { merge });
  const reason = trigger.kind === "manual" ? undefined : reasonForSilence(current, options);
  const needsVerdict = options["fail-on"].length > 0;
  if (reason && !needsVerdict) return { status: "skipped", reason, exempt: current.isOpen ? current : undefined };
  const pull = needsVerdict && host.verdictHead ? await withHead(forge, current, host.verdictHead) : current;
  const { analysis, material, dismissing } = await analyse(forge, pull, options, host, { comment, warnings });
  if (reason || merge) {
    await host.publish?.(analysis);
    return { status: "analysed", analysis };
  }
  const delivered = await refresh(forge, analysis, material.analysis, host, { dismissing });
  if (!host.review || host.review.always === false) return delivered;
  return addReview(forge, delivered, material, host);
}

async function handleCommand(forge: Forge, trigger: CommandTrigger, host: Host): Promise<Outcome> {
  if (!(await mayWrite(forge, trigger, trigger.login)))
    return { status: "skipped", reason: "only writers may run /context" };
  const command = parseCommand(trigger.text);
  // This only shows that the command was seen, so a failure is ignored.
  await forge.react?.(trigger, trigger.commentId, command.is === "mistake" ? "confused" : "eyes").catch(() => {});
  if (command.is === "help" || command.is === "mistake") {
    return { status: "answered", comment: await writeReply(forge, trigger, usageFor(command)) };
  }
  if (command.is === "review" && !host.review) {
    const comment = await writeReply(forge, trigger, NO_MODEL);
    return { status: "answered", comment, review: { status: "not-configured" } };
  }
  const asked = command.is === "focused" ? command.options : {};
  const { pull, options, warnings, comment } = await prepare(forge, trigger, host, { asked });
  const { ids: named, unknown } =
    command.is === "dismiss" ? leadsNamed(recordIn(await comment), command.leads) : { ids: [], unknown: [] };
  if (command.is === "dismiss" && (unknown.length > 0 || named.length === 0))
    return { status: "answered", comment: await writeReply(forge, trigger, noSuchLead(unknown)) };
  const question = command.is === "focused" ? command.question : undefined;
  const { analysis, material, dismissing } = await analyse(forge, pull, options, host, {
    question,
    warnings,
    comment,
    named,
  });
  if (command.is === "review") {
    const delivered = await refresh(forge, analysis, material.analysis, host, { dismissing });
    return addReview(forge, delivered, material, host, trigger.commentId);
  }
  if (command.is !== "focused")
    return refresh(forge, analysis, material.analysis, host, { dismissing, isAsked: command.is !== "dismiss" });
  const note = focusNote(analysis.context.result, question);
  const limit = { ...COMMENT_LIMIT, most: COMMENT_LIMIT.most - note.length };
  const text = renderReport(analysis.context.result, pull, limit, { moreUrl: await host.publish?.(analysis) });
  return { status: "analysed", analysis, comment: await writeReply(forge, trigger, note + text) };
}

async function prepare(
  forge: Forge,
  address: PullAddress,
  host: Host,
  { asked = {}, merge }: { asked?: OptionsInput; merge?: MergeTrigger },
) {
  // Whatever keeps us from reading the comment is reported when it is written.
  const comment = host.comment === false ? undefined : readStickyComment(forge, address).catch(() => undefined);
  const optionsWith = (stored: StoredConfig) => resolveOptions(stored.options, host.options ?? {}, asked);
  let config = Promise.resolve<StoredConfig>({ options: {}, warnings: [] });
  let told: Promise<unknown> | undefined;
  const pull = await resolvePullRequest(forge, address, merge, (branch) => {
    if (host.useRepositoryConfig !== false) config = readBaseConfig(forge, branch);
    // A failure to read it is reported below.
    told = config.then((stored) => host.onOptions?.(optionsWith(stored))).catch(() => {});
  }).finally(() => told);
  const stored = await config.catch((error) =>
    configWhileMending(forge, pull, error, () => fetchChangedPaths(forge, pull, host)),
  );
  // The comment takes a round trip more, which the fetch need not wait for.
  return {
    pull,
    options: optionsWith(stored),
    warnings: stored.warnings,
    comment,
  };
}

/** These spare a pull request the comment and the review, and never the verdict. */
function reasonForSilence({ isOpen, isDraft, labels }: PullRequest, options: Options): string | undefined {
  if (!isOpen) return "the pull request is closed";
  if (isDraft && !options.drafts) return "the pull request is a draft";
  const isLabelled = labels.some((label) => label.toLowerCase() === options["skip-label"].toLowerCase());
  return isLabelled ? "the pull request has the skip label" : undefined;
}

interface Refresh {
  /** Someone asked for the full report. They get a comment even when it has nothing to add: silence would look like failure. */
  isAsked?: boolean;
  /** The ids to add to the record's dismissals. */
  dismissing: string[];
}

/** A comment that exists is always brought up to date, so that it shows no stale lead. */
async function refresh(
  forge: Forge,
  analysis: PullContext,
  checked: CheckedChange,
  host: Host,
  { isAsked, dismissing }: Refresh,
): Promise<Delivered> {
  const {
    pull,
    context: { result },
  } = analysis;
  const commentsFirst = host.reportUrl !== undefined && host.comment !== false;
  const moreUrl = commentsFirst ? host.reportUrl : await host.publish?.(analysis);
  if (host.comment === false) return { status: "analysed", analysis };
  const occasion = { dismissing, moreUrl, isAsked, hasCommands: forge.hasCommands };
  const text = (earlier?: string) => commentText(result, checked, pull, { ...occasion, earlier });
  const create = (isAsked || earnsComment(checked)) && host.opensComment !== false;
  const writing = writeStickyComment(forge, pull, text, { create });
  if (commentsFirst) {
    // Side by side, rendering the files would keep the thread from the comment's requests.
    await Promise.race([writing.catch(() => {}), pause(HEAD_START_MS, undefined, { ref: false })]);
    await host.publish?.(analysis);
  }
  const comment = await writing;
  if (create && "url" in comment) await offerSuggestions(forge, pull, result);
  return { status: "analysed", analysis, comment };
}

/** Comes last, so that the context neither waits for a model nor depends on it. */
async function addReview(
  forge: Forge,
  delivered: Delivered,
  material: Material,
  host: Host,
  commandId = 0,
): Promise<Delivered> {
  if (!host.review) return delivered;
  const { analysis, comment } = delivered;
  // No tokens are spent on a review that could not be posted.
  if (comment?.status === "forbidden")
    return { ...delivered, review: { status: "not-posted", reason: comment.reason } };
  if (comment?.status === "superseded" && !commandId) return { ...delivered, review: { status: "superseded" } };
  const { settings, forks = false, post = host.comment !== false, signal = host.signal } = host.review;
  const { runReview } = await import("./review/run.ts");
  const job = {
    ...material,
    pull: analysis.pull,
    packs: analysis.packs ?? material.packs(settings.maxRequests),
    settings,
    signal,
    commandId,
    forStrangers: forks || commandId > 0,
    post: post || commandId > 0,
  };
  const { review, outcome } = await runReview(forge, job);
  return { ...delivered, analysis: { ...analysis, review }, review: outcome };
}
