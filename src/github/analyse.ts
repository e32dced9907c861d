import { join } from "node:path";
import type { Options } from "../config/options.ts";
import type { Context } from "../render/formats.ts";
import { fetchCommits, fetchHistory } from "../repo/fetch.ts";
import type { Analysis, Host } from "./host.ts";
import type { PullRequest } from "./pull-request.ts";

export interface Analysed {
  analysis: Analysis;
  /** The change in at most `most` packs. Put off until asked for, so that the context does not wait for them. */
  packs(most: number): Promise<Context[]>;
}

/** Fetches the pull request's commits, and computes their context. */
export async function analyse(pull: PullRequest, options: Options, host: Host, question?: string): Promise<Analysed> {
  const { token, gitDir, cacheDir, failingTests, signal, split } = host;
  const authorization = token && `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  // The engine loads while git waits for the network, and not at all for a run that is skipped.
  const remote = { url: pull.cloneUrl, authorization };
  const [, historyClone, { diffContext, diffPacks }] = await Promise.all([
    fetchCommits(gitDir, remote, [pull.mergeBase, pull.head], signal),
    fetchHistory(join(gitDir, "history"), remote, pull.mergeBase, options.history, signal),
    import("../engine.ts"),
  ]);
  const request = {
    ...{ repo: gitDir, range: `${pull.mergeBase}..${pull.head}`, options, useRepositoryConfig: false },
    ...{ historyClone, cacheDir, failingTests, question, signal },
  };
  const { whole, packs } = split
    ? await diffPacks(request, split)
    : { whole: await diffContext(request), packs: undefined };
  return {
    analysis: { pull, context: whole, ...(packs && { packs }) },
    packs: async (most) => (packs && packs.length <= most ? packs : (await diffPacks(request, most)).packs),
  };
}
