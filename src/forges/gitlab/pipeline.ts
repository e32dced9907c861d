// Reads the merge request that a GitLab pipeline runs for from the job's variables.

import * as z from "zod";
import { DiffhaloError } from "../../errors.ts";
import type { PullState } from "../../pull/forge.ts";
import { urlsOf } from "./merge-requests.ts";

const commit = z.string().regex(/^[\da-f]{40,64}$/);
const variables = z.object({
  // Without it, the token would go to gitlab.com.
  CI_API_V4_URL: z.url(),
  CI_COMMIT_SHA: commit,
  CI_JOB_TOKEN: z.string().optional(),
  CI_JOB_URL: z.url().optional(),
  CI_PROJECT_URL: z.url(),
  CI_MERGE_REQUEST_IID: z.string().regex(/^\d+$/),
  CI_MERGE_REQUEST_PROJECT_PATH: z.string().includes("/"),
  CI_MERGE_REQUEST_PROJECT_URL: z.url(),
  CI_MERGE_REQUEST_SOURCE_PROJECT_PATH: z.string().optional(),
  CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: commit.or(z.literal("")).optional(),
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME: z.string().min(1),
  CI_MERGE_REQUEST_DIFF_BASE_SHA: commit,
  CI_MERGE_REQUEST_TITLE: z.string().default(""),
  CI_MERGE_REQUEST_DESCRIPTION: z.string().optional(),
  CI_MERGE_REQUEST_LABELS: z.string().optional(),
  CI_MERGE_REQUEST_DRAFT: z.string().optional(),
});
// Before version 17.10, only the title tells.
const DRAFT_TITLE = /^\s*(draft:|\[draft\]|\(draft\))/i;

export interface Pipeline {
  pull: PullState;
  mergeBase: string;
  /** Of the project that the job runs in, which may be a fork. */
  cloneUrl: string;
  /** It lets git fetch, and may write nothing. */
  jobToken?: string;
  /** The page with the job's log and artifact. */
  jobUrl?: string;
}

export function readPipeline(env: Record<string, string | undefined>): Pipeline {
  const { data: job, error } = variables.safeParse(env);
  if (!job) {
    const cause = env.CI_MERGE_REQUEST_IID
      ? `the pipeline has no valid ${String(error.issues[0]?.path[0])}`
      : "no pull request was named, and this is no GitLab merge request pipeline";
    throw new DiffhaloError("no-pull", cause);
  }
  const path = job.CI_MERGE_REQUEST_PROJECT_PATH;
  const slash = path.lastIndexOf("/");
  const pull = {
    owner: path.slice(0, slash),
    repo: path.slice(slash + 1),
    number: Number(job.CI_MERGE_REQUEST_IID),
    title: job.CI_MERGE_REQUEST_TITLE,
    description: job.CI_MERGE_REQUEST_DESCRIPTION,
    isOpen: true,
    isDraft: job.CI_MERGE_REQUEST_DRAFT === "true" || DRAFT_TITLE.test(job.CI_MERGE_REQUEST_TITLE),
    isFork: job.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH !== path,
    labels: job.CI_MERGE_REQUEST_LABELS?.split(",") ?? [],
    // In a merged-result pipeline, the commit is a temporary merge. In a detached one, the source's is not given.
    head: job.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || job.CI_COMMIT_SHA,
    baseTip: `refs/heads/${job.CI_MERGE_REQUEST_TARGET_BRANCH_NAME}`,
    ...urlsOf(job.CI_MERGE_REQUEST_PROJECT_URL),
  };
  const { cloneUrl } = urlsOf(job.CI_PROJECT_URL);
  const { CI_MERGE_REQUEST_DIFF_BASE_SHA: mergeBase, CI_JOB_TOKEN: jobToken, CI_JOB_URL: jobUrl } = job;
  return { pull, mergeBase, cloneUrl, jobToken, jobUrl };
}
