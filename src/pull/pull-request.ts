// Reads a pull request from its forge: its commits and state, and files such as the config on its base branch.

import { failedTo } from "./failures.ts";
import type { Forge, PullAddress, PullRequest, PullState, RepositoryAddress } from "./forge.ts";
import type { MergeTrigger, RunTrigger } from "./trigger.ts";

/** Where the base branch's files are read. */
export type BaseBranch = RepositoryAddress & Pick<PullRequest, "baseTip">;

/**
 * With `merge`, its commits are those that the merge queue made of it. `onBase` is told of the base branch a round trip
 * before the commits are known.
 */
export async function resolvePullRequest(
  forge: Forge,
  address: PullAddress,
  merge?: MergeTrigger,
  onBase?: (branch: BaseBranch) => void,
): Promise<PullRequest> {
  const pull = await readPull(forge, address);
  const baseTip = merge ? `refs/heads/${merge.branch}` : pull.baseTip;
  onBase?.({ ...pull, baseTip });
  if (merge) return { ...pull, baseTip, head: merge.head, mergeBase: merge.base, hasMerges: true };
  return withHead(forge, pull, pull.head);
}

/** The same pull request as it is, was or will be with this head. */
export async function withHead(forge: Forge, pull: PullState | PullRequest, head: string): Promise<PullRequest> {
  if ("mergeBase" in pull && head === pull.head) return pull;
  const ancestry = await forge
    .readAncestry(pull, head)
    .catch(failedTo(`find the merge base with ${pull.baseTip.replace("refs/heads/", "")}`));
  return { ...pull, head, ...ancestry };
}

export async function findPullRequest(forge: Forge, sought: RunTrigger): Promise<PullAddress | undefined> {
  const { owner, repo, head, headLabel } = sought;
  const number = await forge.findPull?.(sought, head, headLabel).catch(failedTo("list the open pull requests"));
  return number === undefined ? undefined : { owner, repo, number };
}

export async function headHasMoved(forge: Forge, pull: PullRequest): Promise<boolean> {
  return (await readPull(forge, pull)).head !== pull.head;
}

function readPull(forge: Forge, { owner, repo, number }: PullAddress): Promise<PullState> {
  return forge.readPull({ owner, repo, number }).catch(failedTo(`read pull request ${number} of ${owner}/${repo}`));
}

/** Undefined when the base branch has no such file. */
export function readBaseFile(forge: Forge, branch: BaseBranch, path: string): Promise<Buffer | undefined> {
  return forge.readFile(branch, branch.baseTip, path).catch(failedTo(`read ${path} on the base branch`));
}
