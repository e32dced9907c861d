import { type OptionsInput, resolveOptions } from "../config.ts";
import { diffContext } from "../engine.ts";
import type { Context } from "../render/formats.ts";
import { fetchCommits } from "../repo/fetch.ts";
import type { GitHub } from "./api.ts";
import { readBaseConfig } from "./base-config.ts";
import { type PullAddress, type PullRequest, resolvePullRequest } from "./pull-request.ts";
import { addsToDiff, COMMENT_LIMIT, renderReport } from "./report/report.ts";
import { type CommentOutcome, writeStickyComment } from "./sticky-comment.ts";

export interface Analysis {
  pull: PullRequest;
  context: Context;
}

export interface AnalysisRequest {
  address: PullAddress;
  /** For git, which cannot borrow the Octokit's. */
  token: string;
  /** Where the bare repository goes. The caller keeps or removes it. */
  gitDir: string;
  /** These win over the base branch's config. */
  options?: OptionsInput;
  signal?: AbortSignal;
}

/** Resolves, fetches and computes. It writes nothing to GitHub, so each shell delivers the result as it can. */
export async function analysePullRequest(github: GitHub, request: AnalysisRequest): Promise<Analysis> {
  const { address, token, gitDir, signal } = request;
  const pull = await resolvePullRequest(github, address);
  const options = resolveOptions(await readBaseConfig(github, pull), request.options ?? {});
  const authorization = `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  await fetchCommits(gitDir, { url: pull.cloneUrl, authorization }, [pull.mergeBase, pull.head], signal);
  const range = `${pull.mergeBase}..${pull.head}`;
  return { pull, context: await diffContext({ repo: gitDir, range, options, useRepositoryConfig: false, signal }) };
}

/** `moreUrl` is where a reader finds what a comment that is too long leaves out. */
export function deliverComment(github: GitHub, { pull, context }: Analysis, moreUrl?: string): Promise<CommentOutcome> {
  const text = renderReport(context.result, pull, COMMENT_LIMIT, moreUrl);
  return writeStickyComment(github, pull, text, { create: addsToDiff(context.result) });
}
