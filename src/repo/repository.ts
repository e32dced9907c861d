// Finds the git repository that a folder belongs to.

import { resolve } from "node:path";
import { DiffhaloError } from "../errors.ts";
import { Git } from "./git.ts";

export interface Repository {
  /** Runs at the top of the working tree, so paths are the same from any subfolder. */
  git: Git;
  /** Absent in a bare repository. */
  workTree?: string;
}

export async function openRepository(dir: string, signal?: AbortSignal): Promise<Repository> {
  const git = new Git(resolve(dir), signal);
  const { status, stdout, stderr } = await git.attempt(["rev-parse", "--is-inside-work-tree", "--show-toplevel"]);
  if (stderr.includes("dubious ownership")) {
    throw new DiffhaloError("untrusted-repository", `git will not read ${git.dir}, which another user owns`);
  }
  // With no working tree, git answers the first question and fails on the second.
  const [, isInside, workTree] = /^(true|false)\r?\n(?:(.+?)\r?\n)?$/s.exec(stdout.toString()) ?? [];
  if (isInside === "false") return { git };
  if (status !== 0 || !workTree) throw new DiffhaloError("not-a-repository", `${git.dir} is not a git repository`);
  return { git: git.at(workTree), workTree };
}
