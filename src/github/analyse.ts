import { join } from "node:path";
import type { Options } from "../config/options.ts";
import type { Context } from "../render/formats.ts";
import { fetchCommits, fetchHistory } from "../repo/fetch.ts";
import type { Analysis, Host } from "./host.ts";
import type { PullRequest } from "./pull-request.ts";

export interface Analysed {
  analysis: Analysis;
  /** What a model is given to review. */
  packs: Context[];
}

/** Fetches the pull request's commits. One run of the engine then gives the context and any packs. */
export async function analyse(
  pull: PullRequest,
  options: Options,
  host: Host,
  { question, willReview }: { question?: string; willReview: boolean },
): Promise<Analysed> {
  const { token, gitDir, cacheDir, failingTests, signal, split, review } = host;
  const authorization = token && `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  // The engine loads while git waits for the network, and not at all for a run that is skipped.
  const remote = { url: pull.cloneUrl, authorization };
  const [, historyClone, { diffPacks }] = await Promise.all([
    fetchCommits(gitDir, remote, [pull.mergeBase, pull.head], signal),
    fetchHistory(join(gitDir, "history"), remote, pull.mergeBase, options.history, signal),
    import("../engine.ts"),
  ]);
  const range = `${pull.mergeBase}..${pull.head}`;
  const { whole, packs } = await diffPacks(
    {
      repo: gitDir,
      range,
      options,
      useRepositoryConfig: false,
      historyClone,
      cacheDir,
      failingTests,
      question,
      signal,
    },
    split ?? (willReview && review ? review.settings.maxRequests : 1),
  );
  return { analysis: { pull, context: whole, ...(split && { packs }) }, packs };
}
