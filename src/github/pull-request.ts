// Reads a pull request from GitHub: its commits and state, and files such as the config on its base branch.

import { DiffhaloError } from "../errors.ts";
import { failedTo, type GitHub, inRepository, type RepositoryAddress, statusOf } from "./api.ts";

export interface PullAddress extends RepositoryAddress {
  number: number;
}

/** A pull request, pinned to the commits it had when it was resolved. */
export interface PullRequest extends PullAddress {
  title: string;
  description?: string;
  isOpen: boolean;
  isDraft: boolean;
  /** Its branch lies in another repository, so anyone may have pushed it. */
  isFork: boolean;
  /** Who opened it. Unset if that account is gone. */
  author?: { login: string; isApp: boolean };
  labels: string[];
  head: string;
  mergeBase: string;
  /** Names the newest commit of the branch that it would merge into. */
  baseTip: string;
  /** False when the base branch shows no sign of taking pull requests as merge commits. */
  hasMerges: boolean;
  /** Of the base repository, which also holds the commits of forks. */
  cloneUrl: string;
  repositoryUrl: string;
}

/** Where the base branch's files are read. */
export type BaseBranch = RepositoryAddress & Pick<PullRequest, "baseTip">;

/**
 * With `merge`, its commits are those that the merge queue made of it. `onBase` is told of the base branch a round trip
 * before the commits are known.
 */
export async function resolvePullRequest(
  github: GitHub,
  address: PullAddress,
  merge?: { head: string; base: string; branch: string },
  onBase?: (branch: BaseBranch) => void,
): Promise<PullRequest> {
  const { title, body, state, draft, labels, user, base, head } = await readPullRequest(github, address);
  // `base.sha` lags behind the branch. Once closed, though, the branch may be gone or may contain the head.
  const target = state === "open" ? base.ref : base.sha;
  const baseTip = merge || state === "open" ? `refs/heads/${merge?.branch ?? base.ref}` : base.sha;
  onBase?.({ owner: address.owner, repo: address.repo, baseTip });
  const commits = merge
    ? { head: merge.head, mergeBase: merge.base, baseTip, hasMerges: true }
    : await compareCommits(github, address, target, head.sha).catch(failedTo(`find the merge base with ${base.ref}`));
  return {
    owner: address.owner,
    repo: address.repo,
    number: address.number,
    title,
    description: body ?? undefined,
    isOpen: state === "open",
    isDraft: draft ?? false,
    isFork: head.repo?.full_name !== base.repo.full_name,
    author: user ? { login: user.login, isApp: user.type === "Bot" } : undefined,
    labels: labels.map(({ name }) => name),
    ...commits,
    cloneUrl: base.repo.clone_url,
    repositoryUrl: base.repo.html_url,
  };
}

/** The same pull request as it was, or will be, with another head. */
export async function withHead(github: GitHub, pull: PullRequest, head: string): Promise<PullRequest> {
  if (head === pull.head) return pull;
  const commits = await compareCommits(github, pull, pull.baseTip, head).catch(
    failedTo(`find the merge base of ${head}`),
  );
  return { ...pull, ...commits };
}

async function compareCommits(github: GitHub, repository: RepositoryAddress, base: string, head: string) {
  const query = { ...inRepository(repository), basehead: `${base}...${head}`, per_page: 1 };
  const read = (page: number) => github.rest.repos.compareCommitsWithBasehead({ ...query, page });
  // Every page names the merge base, but the first also carries up to 300 patches. GitHub does not promise a second
  // page for a single commit.
  const { data } = await read(2).catch((error) => (statusOf(error) === 404 ? read(1) : Promise.reject(error)));
  const { merge_base_commit: fork, base_commit: tip } = data;
  const hasMerges = [fork, tip].some(({ parents }) => parents?.length > 1);
  return { head, mergeBase: fork.sha, baseTip: tip.sha, hasMerges };
}

const MAX_PAGES = 10;
const OPEN_NEWEST_FIRST = { state: "open", sort: "updated", direction: "desc" } as const;

/** The open pull request with this head commit. `headLabel`, "owner:branch", spares listing them all. */
export async function findPullRequest(
  github: GitHub,
  sought: RepositoryAddress & { head: string; headLabel?: string },
): Promise<PullAddress | undefined> {
  const { owner, repo, head, headLabel } = sought;
  const search = async (filter: { head?: string }) => {
    for (let page = 1; page <= MAX_PAGES; page++) {
      const { data } = await github.rest.pulls
        .list({ ...inRepository(sought), ...filter, ...OPEN_NEWEST_FIRST, per_page: 100, page })
        .catch(failedTo("list the open pull requests"));
      const found = data.find((pull) => pull.head.sha === head);
      if (found || data.length < 100) return found;
    }
    return undefined;
  };
  const found = (headLabel ? await search({ head: headLabel }) : undefined) ?? (await search({}));
  return found && { owner, repo, number: found.number };
}

export async function headHasMoved(github: GitHub, pull: PullRequest): Promise<boolean> {
  return (await readPullRequest(github, pull)).head.sha !== pull.head;
}

export async function readPullRequest(github: GitHub, address: PullAddress) {
  const { data } = await github.rest.pulls
    .get({ ...inRepository(address), pull_number: address.number })
    .catch(failedTo(`read pull request ${address.number} of ${address.owner}/${address.repo}`));
  return data;
}

/** Undefined when the base branch has no such file. */
export async function readBaseFile(github: GitHub, branch: BaseBranch, path: string): Promise<Buffer | undefined> {
  const source = `${path} on the base branch`;
  const response = await github.rest.repos
    .getContent({ ...inRepository(branch), path, ref: branch.baseTip })
    .catch((error) => (statusOf(error) === 404 ? undefined : failedTo(`read ${source}`)(error)));
  if (!response) return undefined;
  const { data } = response;
  if (Array.isArray(data) || data.type !== "file" || data.encoding !== "base64") {
    throw new DiffhaloError("bad-config", `${source} is not a file of at most 1 MB`);
  }
  return Buffer.from(data.content, "base64");
}
