// Reads pull requests and their files from Gitea.

import { DiffhaloError } from "../../errors.ts";
import { unlessAbsent } from "../../pull/failures.ts";
import type { FileDiff, PullAddress, PullState, RepositoryAddress } from "../../pull/forge.ts";
import { unquoted } from "../../render/read-patch.ts";
import { type Client, projectUrl } from "../client.ts";
import { BARE_COMMITS } from "./ancestry.ts";
import { call, list } from "./api.ts";

interface PullData {
  id: number;
  number: number;
  title: string;
  body: string;
  state: string;
  draft?: boolean;
  merged: boolean;
  merge_base: string;
  labels: { name: string }[] | null;
  user: { id: number; login: string } | null;
  head: { sha: string; repo_id: number };
  base: { sha: string; repo_id: number; repo: { html_url: string } };
}

// Gitea's own accounts have ids below zero.
const [DELETED_USER, JOB_USER] = [-1, -2];

export async function readPull(gitea: Client, address: PullAddress): Promise<PullState> {
  const pull = await call<PullData>(gitea, address, "GET /pulls/{number}", { number: address.number });
  const { user, base, head } = pull;
  return {
    ...address,
    title: pull.title,
    description: pull.body || undefined,
    isOpen: pull.state === "open",
    isDraft: pull.draft ?? false,
    isFork: head.repo_id !== base.repo_id,
    author: user && user.id !== DELETED_USER ? { login: user.login, isApp: user.id === JOB_USER } : undefined,
    labels: (pull.labels ?? []).map(({ name }) => name),
    head: head.sha,
    // An id, since Gitea takes no `refs/heads/NAME`, and a tag may share the bare name. `base.sha` follows the branch,
    // which may be gone, and which contains the head once that is merged.
    baseTip: pull.merged || !base.sha ? pull.merge_base : base.sha,
    cloneUrl: `${projectUrl(gitea, address)}.git`,
    repositoryUrl: base.repo.html_url,
    fileLinks: { route: "src/commit", sourceQuery: "display=source" },
  };
}

export async function findPull(gitea: Client, repository: RepositoryAddress, head: string) {
  const open = await list<PullData>(gitea, repository, "GET /pulls", { state: "open" });
  return open.find((pull) => pull.head.sha === head)?.number;
}

export async function readFile(gitea: Client, repository: RepositoryAddress, ref: string, path: string) {
  type Entry = { type?: string; content?: string | null };
  const entry = await call<Entry>(gitea, repository, "GET /contents/{path}", { path, ref }).catch(unlessAbsent);
  if (!entry) {
    // An unknown commit is a 404 too, and must not pass for one with no config.
    await call(gitea, repository, "GET /git/commits/{ref}", { ...BARE_COMMITS, ref });
    return undefined;
  }
  if (entry.type !== "file" || typeof entry.content !== "string")
    throw new DiffhaloError("bad-config", `${path} on the base branch is not a file, or is too large`);
  return Buffer.from(entry.content, "base64");
}

// Not `^` or `.`, to which a carriage return within a row ends a line too. Git puts a tab after a name with a space.
const FILE_START = /(?<![^\n])diff --git /;
const NAMES_AND_HUNKS = /\n--- ([^\n\t]+)\t?\n\+\+\+ ([^\n\t]+)\t?\n(.*)/s;

/** The list of files has no patches, so this cuts up the whole diff. A file with no hunks is left out. */
export async function readDiff(gitea: Client, pull: PullAddress): Promise<FileDiff[]> {
  const diff = await call<string>(gitea, pull, "GET /pulls/{number}.diff", { number: pull.number });
  return diff.split(FILE_START).flatMap((file) => {
    const [, before = "", after = "", patch] = NAMES_AND_HUNKS.exec(file) ?? [];
    const paths = [before, after].filter((name) => name !== "/dev/null").map((name) => unquoted(name).slice(2));
    const [oldPath = "", path = oldPath] = paths;
    return patch ? { path, oldPath, patch } : [];
  });
}
