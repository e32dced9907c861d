// Reads pull requests, their commits and their files from GitHub.

import { DiffhaloError } from "../../errors.ts";
import { unlessAbsent } from "../../pull/failures.ts";
import type { Ancestry, FileDiff, PullAddress, PullState, RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { inPull, inRepository } from "./api.ts";

const MAX_PAGES = 10;
const OPEN_NEWEST_FIRST = { state: "open", sort: "updated", direction: "desc" } as const;

export async function readPull(github: Client, address: PullAddress): Promise<PullState> {
  const { title, body, state, draft, labels, user, base, head } = (await github.rest.pulls.get(inPull(address))).data;
  return {
    ...address,
    title,
    description: body ?? undefined,
    isOpen: state === "open",
    isDraft: draft ?? false,
    isFork: head.repo?.full_name !== base.repo.full_name,
    author: user ? { login: user.login, isApp: user.type === "Bot" } : undefined,
    labels: labels.map(({ name }) => name),
    head: head.sha,
    // `base.sha` lags behind the branch. Once closed, though, the branch may be gone or may contain the head.
    baseTip: state === "open" ? `refs/heads/${base.ref}` : base.sha,
    cloneUrl: base.repo.clone_url,
    repositoryUrl: base.repo.html_url,
  };
}

export async function readAncestry(github: Client, pull: PullState, head: string): Promise<Ancestry> {
  const query = {
    ...inRepository(pull),
    basehead: `${pull.baseTip.replace("refs/heads/", "")}...${head}`,
    per_page: 1,
  };
  const read = (page: number) => github.rest.repos.compareCommitsWithBasehead({ ...query, page });
  // Every page names the merge base, but the first also carries up to 300 patches. GitHub does not promise a second
  // page for a single commit.
  const { data } = (await read(2).catch(unlessAbsent)) ?? (await read(1));
  const { merge_base_commit: fork, base_commit: tip } = data;
  const hasMerges = [fork, tip].some(({ parents }) => parents?.length > 1);
  return { mergeBase: fork.sha, baseTip: tip.sha, hasMerges };
}

export async function findPull(github: Client, repository: RepositoryAddress, head: string, headLabel?: string) {
  const search = async (filter: { head?: string }) => {
    for (let page = 1; page <= MAX_PAGES; page++) {
      const query = { ...inRepository(repository), ...filter, ...OPEN_NEWEST_FIRST, per_page: 100, page };
      const { data } = await github.rest.pulls.list(query);
      const found = data.find((pull) => pull.head.sha === head);
      if (found || data.length < 100) return found?.number;
    }
    return undefined;
  };
  return (headLabel ? await search({ head: headLabel }) : undefined) ?? (await search({}));
}

export async function readFile(github: Client, repository: RepositoryAddress, ref: string, path: string) {
  const response = await github.rest.repos.getContent({ ...inRepository(repository), path, ref }).catch(unlessAbsent);
  if (!response) return undefined;
  const { data } = response;
  if (Array.isArray(data) || data.type !== "file" || data.encoding !== "base64") {
    throw new DiffhaloError("bad-config", `${path} on the base branch is not a file of at most 1 MB`);
  }
  return Buffer.from(data.content, "base64");
}

export async function readDiff(github: Client, pull: PullAddress): Promise<FileDiff[]> {
  const files = await github.paginate(github.rest.pulls.listFiles, { ...inPull(pull), per_page: 100 });
  return files.map(({ filename, previous_filename, patch }) => ({
    path: filename,
    oldPath: previous_filename ?? filename,
    patch: patch ?? "",
  }));
}
