// Finds a merge base on Gitea. It states one only for a pull request's present head, and late after a push.

import { DiffhaloError } from "../../errors.ts";
import type { Ancestry, PullState } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { call, list } from "./api.ts";

interface Commit {
  sha: string;
  parents: { sha: string }[];
}

/** Each of these would cost the server a run of git for every commit. */
export const BARE_COMMITS = { stat: false, files: false, verification: false };

export async function readAncestry(gitea: Client, pull: PullState, head: string): Promise<Ancestry> {
  const { baseTip } = pull;
  const [own, [tip]] = await Promise.all([
    list<Commit>(gitea, pull, "GET /commits", { ...BARE_COMMITS, sha: head, not: baseTip }),
    newestCommit(gitea, pull, { sha: baseTip }),
  ]);
  // The parents at which the head's own commits leave the base branch. Each merge of that branch adds one.
  const ids = new Set(own.map(({ sha }) => sha));
  const joints = new Set(own.flatMap(({ parents }) => parents.map(({ sha }) => sha)).filter((sha) => !ids.has(sha)));
  let [mergeBase, ...others] = own.length > 0 ? joints : [head];
  if (!mergeBase) {
    const remedy = "Rebase it on that branch.";
    throw new DiffhaloError("forge-refused", "The pull request shares no commit with its base branch", { remedy });
  }
  for (const other of others) {
    const beyond = await newestCommit(gitea, pull, { sha: mergeBase, not: other });
    if (beyond.length === 0) mergeBase = other;
  }
  return { mergeBase, baseTip, hasMerges: (tip?.parents.length ?? 0) > 1 };
}

function newestCommit(gitea: Client, pull: PullState, range: { sha: string; not?: string }): Promise<Commit[]> {
  return call(gitea, pull, "GET /commits", { ...BARE_COMMITS, ...range, limit: 1 });
}
