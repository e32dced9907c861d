// Fetches a pull request's commits and runs the engine on them, less the leads that our comment records as dismissed.

import type { Options } from "../config/options.ts";
import type { Context } from "../render/formats.ts";
import { changedPaths } from "../repo/changes.ts";
import { fetchCommits, type Remote, remoteWith, startFetch } from "../repo/fetch.ts";
import { Git } from "../repo/git.ts";
import { headConfigWarnings } from "./base-config.ts";
import type { Forge, PullRequest } from "./forge.ts";
import type { Host, PullContext } from "./host.ts";
import { recordIn, wholeIds } from "./lead-record.ts";
import { withHead } from "./pull-request.ts";
import type { ReviewJob } from "./review/run.ts";

/** What a review takes over from the run of the engine that made the context. */
export type Material = Pick<ReviewJob, "request" | "analysis" | "fetchCommit"> & { packs(most: number): Context[] };

interface Asked {
  question?: string;
  warnings: string[];
  /** Our comment as it stands. */
  comment?: Promise<string | undefined>;
  /** The ids of the leads that a command dismisses. */
  named?: string[];
}

/** One run of the engine gives the context and any packs. `dismissing` holds the ids that the record must gain. */
export async function analyse(
  forge: Forge,
  pull: PullRequest,
  options: Options,
  host: Host,
  { question, warnings, comment, named = [] }: Asked,
): Promise<{ analysis: PullContext; material: Material; dismissing: string[] }> {
  const { gitDir, cacheDir, failingTests, signal, split } = host;
  const remote = remoteOf(forge, pull, host);
  const wanted = { base: pull.mergeBase, head: pull.head, count: options.history, hasMerges: pull.hasMerges };
  const { fetched } = await startFetch(gitDir, remote, wanted, signal);
  // The engine loads while git waits for the network, and not at all for a run that is skipped.
  const [historyClone, { diffAnswer }, body] = await Promise.all([fetched, import("../engine.ts"), comment]);
  const recorded = recordIn(body).dismissed;
  const resultAt = async (head: string) => {
    const earlier = await analyse(forge, await withHead(forge, pull, head), options, host, { warnings });
    return earlier.analysis.context.result;
  };
  const dismissing = [...named, ...(await wholeIds(body, [...recorded, ...named], resultAt))];
  const paths = await changedPaths(new Git(gitDir, signal), pull.mergeBase, pull.head);
  const request = {
    repo: gitDir,
    range: `${pull.mergeBase}..${pull.head}`,
    options,
    useRepositoryConfig: false,
    // All that is read has been fetched.
    isOffline: true,
    historyClone,
    cacheDir,
    failingTests,
    question,
    warnings: [...warnings, ...(await headConfigWarnings(forge, pull, paths))],
    dismissed: [...recorded, ...dismissing],
    signal,
  };
  const { whole, packs, analysis } = await diffAnswer(request);
  const fetchCommit = (commit: string) => fetchCommits(gitDir, remote, [commit], signal);
  const material = { request, analysis, packs, fetchCommit };
  return { analysis: { pull, context: whole, ...(split && { packs: packs(split) }) }, material, dismissing };
}

export async function fetchChangedPaths(forge: Forge, pull: PullRequest, host: Host): Promise<string[]> {
  await fetchCommits(host.gitDir, remoteOf(forge, pull, host), [pull.mergeBase, pull.head], host.signal);
  return changedPaths(new Git(host.gitDir, host.signal), pull.mergeBase, pull.head);
}

function remoteOf({ gitUser }: Forge, { cloneUrl }: PullRequest, { token }: Host): Remote {
  return remoteWith(cloneUrl, gitUser, token);
}
