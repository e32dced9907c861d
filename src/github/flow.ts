import { join } from "node:path";
import { type Options, type OptionsInput, resolveOptions } from "../config.ts";
import type { Context } from "../render/formats.ts";
import { plural } from "../render/markup.ts";
import { fetchCommits, fetchHistory } from "../repo/fetch.ts";
import type { FailingTest } from "../signals/test-report.ts";
import type { GitHub } from "./api.ts";
import { readBaseConfig } from "./base-config.ts";
import { type Command, parseCommand, USAGE } from "./command.ts";
import { mayCommand, react } from "./commanders.ts";
import { findPullRequest, type PullAddress, type PullRequest, resolvePullRequest } from "./pull-request.ts";
import { inertName, inertSpan } from "./report/inert-text.ts";
import { addsToDiff, COMMENT_LIMIT, renderReport } from "./report/report.ts";
import { type CommentOutcome, writeReply, writeStickyComment } from "./sticky-comment.ts";
import type { CommandTrigger, Trigger } from "./triggers.ts";

export interface Analysis {
  pull: PullRequest;
  context: Context;
}

/** What a shell brings to the flow. */
export interface Host {
  /** For git, which cannot borrow the Octokit's. */
  token?: string;
  /** Where the bare repository goes. The caller keeps or removes it. */
  gitDir: string;
  cacheDir?: string;
  /** These win over the base branch's config. */
  options?: OptionsInput;
  failingTests?: FailingTest[];
  signal?: AbortSignal;
  /** False writes no context comment. A command that needs a reply still gets it. */
  comment?: boolean;
  /** Delivers the whole result before the comment is written, and says where a reader finds it. */
  publish?(analysis: Analysis): Promise<string | undefined>;
}

export type Outcome =
  | { status: "skipped"; reason: string }
  | { status: "answered"; comment: CommentOutcome }
  | { status: "analysed"; analysis: Analysis; comment?: CommentOutcome };

/** The one flow of the Action, the app and the terminal: resolve, fetch, compute, deliver. */
export async function handleTrigger(github: GitHub, trigger: Trigger, host: Host): Promise<Outcome> {
  if (trigger.kind === "command") return handleCommand(github, trigger, host);
  const address = trigger.kind === "run" ? await findPullRequest(github, trigger) : trigger;
  if (!address) return { status: "skipped", reason: "no open pull request has that head commit" };
  const { pull, options } = await prepare(github, address, host);
  const reason = trigger.kind === "manual" ? undefined : reasonToSkip(pull, options);
  return reason ? { status: "skipped", reason } : refresh(github, await analyse(pull, options, host), host, false);
}

async function handleCommand(github: GitHub, trigger: CommandTrigger, host: Host): Promise<Outcome> {
  if (!(await mayCommand(github, trigger))) return { status: "skipped", reason: "only writers may run /context" };
  const command = parseCommand(trigger.text);
  await react(github, trigger, command.is === "mistake" ? "confused" : "eyes");
  if (command.is === "help" || command.is === "mistake") {
    return { status: "answered", comment: await writeReply(github, trigger, usageFor(command)) };
  }
  const { pull, options } = await prepare(github, trigger, host, command.is === "focused" ? command.options : {});
  const analysis = await analyse(pull, options, host);
  if (command.is === "refresh") return refresh(github, analysis, host, true);
  const note = focusNote(analysis);
  const limit = { ...COMMENT_LIMIT, most: COMMENT_LIMIT.most - note.length };
  const text = renderReport(analysis.context.result, pull, limit, await host.publish?.(analysis));
  return { status: "analysed", analysis, comment: await writeReply(github, trigger, note + text) };
}

function focusNote({ context: { result } }: Analysis): string {
  const { asked = [], unmatched = [] } = result.focus ?? {};
  const list = (words: string[]) => words.map((word) => inertName(word)).join(", ");
  const found = asked.filter((word) => !unmatched.includes(word));
  const notes = [
    found.length > 0 && `Focus: ${list(found)}.`,
    unmatched.length > 0 && `No path or symbol matches ${list(unmatched)}.`,
  ];
  return `> ${[...notes, `Budget: ${plural(result.budget, "token")}.`].filter(Boolean).join(" ")}\n\n`;
}

function usageFor(command: Command): string {
  return command.is === "mistake" ? `**diffhalo** did not run: ${inertSpan(command.cause)}\n\n${USAGE}` : USAGE;
}

async function prepare(github: GitHub, address: PullAddress, host: Host, asked: OptionsInput = {}) {
  const pull = await resolvePullRequest(github, address);
  return { pull, options: resolveOptions(await readBaseConfig(github, pull), host.options ?? {}, asked) };
}

function reasonToSkip({ isOpen, isDraft, labels }: PullRequest, options: Options): string | undefined {
  if (!isOpen) return "the pull request is closed";
  if (isDraft && !options.drafts) return "the pull request is a draft";
  const isLabelled = labels.some((label) => label.toLowerCase() === options["skip-label"].toLowerCase());
  return isLabelled ? "the pull request has the skip label" : undefined;
}

async function analyse(pull: PullRequest, options: Options, host: Host): Promise<Analysis> {
  const { token, gitDir, cacheDir, failingTests, signal } = host;
  const authorization = token && `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  // The engine loads while git waits for the network, and not at all for a run that is skipped.
  const remote = { url: pull.cloneUrl, authorization };
  const [, historyClone, { diffContext }] = await Promise.all([
    fetchCommits(gitDir, remote, [pull.mergeBase, pull.head], signal),
    fetchHistory(join(gitDir, "history"), remote, pull.mergeBase, options.history, signal),
    import("../engine.ts"),
  ]);
  const range = `${pull.mergeBase}..${pull.head}`;
  return {
    pull,
    context: await diffContext({
      repo: gitDir,
      range,
      options,
      useRepositoryConfig: false,
      historyClone,
      cacheDir,
      failingTests,
      signal,
    }),
  };
}

/** Someone who asked gets a comment even when it has nothing to add: silence would look like failure. */
async function refresh(github: GitHub, analysis: Analysis, host: Host, wasAsked: boolean): Promise<Outcome> {
  const { pull, context } = analysis;
  const moreUrl = await host.publish?.(analysis);
  if (host.comment === false) return { status: "analysed", analysis };
  const text = renderReport(context.result, pull, COMMENT_LIMIT, moreUrl);
  const comment = await writeStickyComment(github, pull, text, { create: wasAsked || addsToDiff(context.result) });
  return { status: "analysed", analysis, comment };
}
