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
  const { status, stdout, stderr } = await git.attempt(["rev-parse", "--is-inside-work-tree"]);
  if (stderr.includes("dubious ownership")) {
    throw new DiffhaloError("untrusted-repository", `git will not read ${git.dir}, which another user owns`);
  }
  if (status !== 0) throw new DiffhaloError("not-a-repository", `${git.dir} is not a git repository`);
  if (stdout.toString().trim() !== "true") return { git };
  const workTree = await git.text(["rev-parse", "--show-toplevel"]);
  return { git: git.at(workTree), workTree };
}
