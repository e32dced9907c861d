// Reads merge requests, their commits and their files from GitLab.

import { DiffhaloError, describeError } from "../../errors.ts";
import { statusOf } from "../../pull/failures.ts";
import type { Ancestry, FileDiff, PullAddress, PullState, RepositoryAddress } from "../../pull/forge.ts";
import { type Client, projectUrl } from "../client.ts";
import { call, inMergeRequest, inProject, list, MERGE_REQUEST } from "./api.ts";

// Some versions answer 500 for a page of more diffs.
const DIFFS_A_PAGE = 30;

interface MergeRequestData {
  title: string;
  description: string | null;
  state: "opened" | "closed" | "merged" | "locked";
  draft: boolean;
  labels: string[];
  author: { username: string } | null;
  target_branch: string;
  source_project_id: number | null;
  target_project_id: number;
  /** The commits of its newest diff. `start_sha` was then the tip of the target branch. */
  diff_refs: { base_sha: string; start_sha: string; head_sha: string } | null;
}

interface CommitData {
  id: string;
  parent_ids: string[];
}

export async function readMergeRequest(gitlab: Client, address: PullAddress) {
  const { diff_refs, ...rest } = await call<MergeRequestData>(gitlab, `GET ${MERGE_REQUEST}`, inMergeRequest(address));
  if (!diff_refs?.head_sha)
    throw new DiffhaloError("forge-failed", `GitLab has no diff yet for merge request ${address.number}`);
  return { ...rest, diff_refs };
}

/** GitLab puts `/-/` between a project's path and its pages. */
export function urlsOf(project: string): Pick<PullState, "cloneUrl" | "repositoryUrl"> {
  return { cloneUrl: `${project}.git`, repositoryUrl: `${project}/-` };
}

export async function readPull(gitlab: Client, address: PullAddress): Promise<PullState> {
  const { title, description, state, draft, labels, author, diff_refs, ...ends } = await readMergeRequest(
    gitlab,
    address,
  );
  const isOpen = state === "opened";
  return {
    ...address,
    title,
    description: description ?? undefined,
    isOpen,
    isDraft: draft,
    isFork: ends.source_project_id !== ends.target_project_id,
    // GitLab's bots are members, with a role like anyone's.
    author: author ? { login: author.username, isApp: false } : undefined,
    labels,
    head: diff_refs.head_sha,
    // Once it is closed, the branch may be gone or may contain the head.
    baseTip: isOpen ? `refs/heads/${ends.target_branch}` : diff_refs.start_sha,
    ...urlsOf(projectUrl(gitlab, address)),
  };
}

export async function readAncestry(gitlab: Client, pull: PullState, head: string): Promise<Ancestry> {
  const read = (path: string, parameters: object) =>
    call<CommitData>(gitlab, `GET /projects/{project}/repository/${path}`, { ...inProject(pull), ...parameters });
  const tip = await read("commits/{sha}", { sha: pull.baseTip });
  const fork = await read("merge_base?refs[]={tip}&refs[]={head}", { tip: tip.id, head });
  const hasMerges = [fork, tip].some(({ parent_ids }) => parent_ids.length > 1);
  return { mergeBase: fork.id, baseTip: tip.id, hasMerges };
}

export async function readFile(gitlab: Client, repository: RepositoryAddress, ref: string, path: string) {
  const route = "GET /projects/{project}/repository/files/{path}";
  try {
    const { content } = await call<{ content: string }>(gitlab, route, { ...inProject(repository), path, ref });
    return Buffer.from(content, "base64");
  } catch (error) {
    // A commit or a project that is not found must not pass for one with no config.
    if (statusOf(error) === 404 && /File Not Found/.test(describeError(error))) return undefined;
    throw error;
  }
}

export async function readDiff(gitlab: Client, pull: PullAddress): Promise<FileDiff[]> {
  const query = { ...inMergeRequest(pull), per_page: DIFFS_A_PAGE };
  const files = await list<{ new_path: string; old_path: string; diff: string }>(
    gitlab,
    `${MERGE_REQUEST}/diffs`,
    query,
  );
  return files.map(({ new_path, old_path, diff }) => ({ path: new_path, oldPath: old_path, patch: diff }));
}
