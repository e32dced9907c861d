// Finds the git repository that a folder belongs to.

import { resolve } from "node:path";
import { DiffhaloError } from "../errors.ts";
import { Git } from "./git.ts";
import { PartialClone, promisorRemotes } from "./partial-clone.ts";

export interface Repository {
  /** Runs at the top of the working tree, so paths are the same from any subfolder. */
  git: Git;
  /** Absent in a bare repository. */
  workTree?: string;
  /** Present when the clone was made with a filter. */
  partial?: PartialClone;
}

// Older versions of git do not know GIT_NO_LAZY_FETCH, and would fetch each absent object by itself.
const OFFLINE = { GIT_ALLOW_PROTOCOL: "none" };

/** One that `isOffline` is taken as it is, and nothing is fetched into it. */
export async function openRepository(dir: string, signal?: AbortSignal, isOffline = false): Promise<Repository> {
  const git = new Git(resolve(dir), signal, OFFLINE);
  const [{ status, stdout, stderr }, remotes] = await Promise.all([
    git.attempt(["rev-parse", "--is-inside-work-tree", "--show-toplevel"]),
    isOffline ? [] : promisorRemotes(git),
  ]);
  if (stderr.includes("dubious ownership")) {
    throw new DiffhaloError("untrusted-repository", `git will not read ${git.dir}, which another user owns`);
  }
  // With no working tree, git answers the first question and fails on the second.
  const [, isInside, workTree] = /^(true|false)\r?\n(?:(.+?)\r?\n)?$/s.exec(stdout.toString()) ?? [];
  if (isInside !== "false" && (status !== 0 || !workTree))
    throw new DiffhaloError("not-a-repository", `${git.dir} is not a git repository`);
  const top = workTree ? git.at(workTree) : git;
  return { git: top, workTree, partial: remotes.length > 0 ? new PartialClone(top, remotes, signal) : undefined };
}
