// Works out which pull request a URL or number means, and which API and token to use for it.

import { quoted } from "../config/fields.ts";
import { DiffhaloError } from "../errors.ts";
import type { PullAddress } from "../pull/forge.ts";
import { openRepository } from "../repo/repository.ts";

const PUBLIC_API = "https://api.github.com";
const PULL_URL = /^(?:https?:\/\/)?(?:www\.)?([\w.:-]+)\/([\w.-]+)\/([\w.-]+)\/pull\/(\d+)(?:[/?#].*)?$/;
const SHORT = /^([\w.-]+)\/([\w.-]+)#(\d+)$/;
const REMOTE = /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+)?[:/]([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

export interface LocatedPull {
  address: PullAddress;
  baseUrl: string;
  token?: string;
}

/** The API is only ever the one that the environment names, so a pasted link cannot send the token elsewhere. */
export async function locatePullRequest(text: string, repo: string, env: NodeJS.ProcessEnv): Promise<LocatedPull> {
  const { host, ...address } = await parseAddress(text.trim(), repo);
  const baseUrl = env.GITHUB_API_URL || PUBLIC_API;
  if (!URL.canParse(baseUrl)) throw new DiffhaloError("usage", `GITHUB_API_URL is not a URL: ${quoted(baseUrl)}`);
  const served = new URL(baseUrl).hostname.replace(/^api\./, "");
  if (host && host.replace(/:\d+$/, "").toLowerCase() !== served) {
    throw new DiffhaloError("other-host", `the pull request is on ${host}, but the API is that of ${served}`);
  }
  return { address, baseUrl, token: env.GITHUB_TOKEN || env.GH_TOKEN || undefined };
}

async function parseAddress(text: string, dir: string): Promise<PullAddress & { host?: string }> {
  const [, host, ...linked] = PULL_URL.exec(text) ?? [];
  const [owner, repo, number] = host ? linked : (SHORT.exec(text)?.slice(1) ?? []);
  if (owner && repo) return { host, owner, repo, number: Number(number) };
  if (!/^#?\d+$/.test(text)) throw new DiffhaloError("usage", `${quoted(text)} is no pull request URL or number`);

  const { git } = await openRepository(dir);
  const url = (await git.ask(["remote", "get-url", "upstream"])) ?? (await git.ask(["remote", "get-url", "origin"]));
  const [, remoteHost, remoteOwner, remoteRepo] = REMOTE.exec(url ?? "") ?? [];
  if (!remoteOwner || !remoteRepo)
    throw new DiffhaloError("no-remote", `${git.dir} has no GitHub remote named upstream or origin`);
  return { host: remoteHost, owner: remoteOwner, repo: remoteRepo, number: Number(text.replace("#", "")) };
}
