// GitLab for a job with no access token. The job's own opens too little of the API, so its variables and git stand in.

import { DiffhaloError } from "../../errors.ts";
import type { Forge, PullState } from "../../pull/forge.ts";
import { fetchCommits, remoteWith } from "../../repo/fetch.ts";
import { Git } from "../../repo/git.ts";
import { isRegularFile, listTree } from "../../repo/tree.ts";
import type { Pipeline } from "./pipeline.ts";

const GIT_USER = "gitlab-ci-token";
const TARGET = "refs/target";

/** `forge` with other ways to read. It fetches into `gitDir`, so the depth of the job's own clone does not matter. */
export async function jobForge(
  forge: Forge,
  pipeline: Pipeline,
  gitDir: string,
): Promise<{ forge: Forge; warnings: string[] }> {
  const { pull, mergeBase, cloneUrl, jobToken } = pipeline;
  const git = new Git(gitDir);
  const fetchFrom = (url: string, ...more: string[]) =>
    fetchCommits(gitDir, remoteWith(url, GIT_USER, jobToken), [mergeBase, pull.head, ...more]);
  const warnings: string[] = [];
  let state: PullState;
  try {
    await fetchFrom(pull.cloneUrl, `${pull.baseTip}:${TARGET}`);
    state = { ...pull, baseTip: await git.text(["rev-parse", TARGET]) };
  } catch (error) {
    const isRefused = error instanceof DiffhaloError && error.code === "fetch-failed";
    if (!isRefused || cloneUrl === pull.cloneUrl) throw error;
    await fetchFrom(cloneUrl);
    state = { ...pull, cloneUrl, baseTip: mergeBase };
    warnings.push(`This fork's job may not read ${pull.owner}/${pull.repo}, so the config is that of the merge base.`);
  }
  const reads: Partial<Forge> = {
    gitUser: GIT_USER,
    readPull: async () => state,
    readAncestry: async () => ({ mergeBase, baseTip: state.baseTip, hasMerges: true }),
    async readFile(_repository, revision, path) {
      const entry = (await listTree(git, revision, [path])).find((one) => one.path === path);
      // A link must not pass for no config.
      if (entry && !isRegularFile(entry))
        throw new DiffhaloError("bad-config", `${path} on the base branch is not a file`);
      return entry && git.bytes(["cat-file", "blob", entry.oid]);
    },
  };
  return { forge: { ...forge, ...reads }, warnings };
}
