// Fetches just the commits and history that a run needs from a remote, into bare repositories.

import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { DiffhaloError } from "../errors.ts";
import type { HistoryClone } from "./blame.ts";
import { Git } from "./git.ts";
import { fetchLineage, type Lineage } from "./lineage.ts";

export interface Remote {
  url: string;
  /** The value of the HTTP Authorization header. */
  authorization?: string;
}

export function remoteWith(url: string, user: string, token?: string): Remote {
  return { url, authorization: token && `Basic ${Buffer.from(`${user}:${token}`).toString("base64")}` };
}

type Setting = [key: string, value: string];

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
export const RETRY_WAITS_MS = [500, 2000];
// Git has one exit status for every failure. After a 401 it asks for a user name, which we forbid.
const REFUSED = /could not read Username|Authentication failed|returned error: 40[134]|repository '.*' not found/;
const REDIRECTED = /returned error: 30\d/;
const SHA256_DIGITS = 64;

/** Fetches commits by id, with their trees but no history, into the bare repository `dir`, which is made if absent. */
export async function fetchCommits(dir: string, remote: Remote, commits: string[], signal?: AbortSignal) {
  await fetchInto(await bareRepository(dir, commits, signal), remote, ["--depth=1"], commits, signal);
}

export interface Wanted extends Lineage {
  head: string;
}

/**
 * Starts to fetch both sides of a change into `dir`, and resolves once git is under way, so that the caller may then keep
 * the thread busy. The history gets a repository of its own, with trees and no blobs: mixed with whole commits, git would
 * take their absent blobs for present. A failure there only leaves less history.
 */
export async function startFetch(
  dir: string,
  remote: Remote,
  wanted: Wanted,
  signal?: AbortSignal,
): Promise<{ fetched: Promise<HistoryClone> }> {
  const sides = [wanted.base, wanted.head];
  const [whole, past] = await Promise.all([
    bareRepository(dir, sides, signal),
    bareRepository(join(dir, "history"), sides, signal),
  ]);
  const fetchPast = (flags: string[], ids: string[]) =>
    fetchInto(past, remote, ["--filter=blob:none", ...flags], ids, signal).then(
      () => true,
      () => {
        signal?.throwIfAborted();
        return false;
      },
    );
  const fetchBlobs = async (oids: string[]) => {
    if (oids.length > 0) await fetchPast([], oids);
  };
  const fetches = Promise.all([
    fetchLineage(past, wanted, (tip, depth) => fetchPast([`--depth=${depth}`], [tip])),
    fetchInto(whole, remote, ["--depth=1"], sides, signal),
  ]);
  return { fetched: fetches.then(() => ({ repo: past.dir, fetchBlobs })) };
}

/** Makes `dir` a repository that can hold these commits. */
export async function bareRepository(dir: string, commits: string[], signal?: AbortSignal): Promise<Git> {
  await mkdir(dir, { recursive: true });
  const git = await new Git(dir, signal).forWriting();
  const hash = commits[0]?.length === SHA256_DIGITS ? "sha256" : "sha1";
  const init = ["init", "--quiet", "--bare", "--template=", `--object-format=${hash}`];
  if ((await git.attempt(init)).status !== 0) {
    // A kept repository may have been made for the other hash. Nothing could be fetched into it, so nothing is lost.
    await rm(join(dir, "config"), { force: true });
    await git.bytes(init);
  }
  // Under `safe.bareRepository=explicit`, git uses a bare repository only where something names it, as this file does.
  await writeFile(join(dir, ".git"), "gitdir: .\n");
  return git;
}

async function fetchInto(git: Git, remote: Remote, flags: string[], wanted: string[], signal?: AbortSignal) {
  // The remote has a name only in the environment, so no stored setting can make git fetch on its own.
  const settings: Setting[] = [["remote.source.url", remote.url], ...fetchSettings(remote)];
  const env = { ...settingsAsEnvironment(settings), GIT_ASKPASS: "", GIT_TRACE_REDACT: "1" };
  for (let retries = 0; ; retries++) {
    const { status, stderr } = await git.attempt([...FETCH, ...flags, "source", ...wanted], { env });
    if (status === 0) return;
    const cause = `Could not fetch from ${remote.url}: ${stderr}`;
    if (REFUSED.test(stderr)) throw new DiffhaloError("fetch-failed", cause);
    if (REDIRECTED.test(stderr)) {
      const remedy = "That address redirects, and a token is not sent on. Use the one that it leads to.";
      throw new DiffhaloError("fetch-failed", cause, { remedy });
    }
    if (retries === RETRY_WAITS_MS.length) throw new DiffhaloError("fetch-interrupted", cause);
    await pause(RETRY_WAITS_MS[retries], undefined, { signal });
  }
}

function fetchSettings({ url, authorization }: Remote): Setting[] {
  const withToken: Setting[] = [
    [`http.${url}.extraHeader`, `Authorization: ${authorization}`],
    // After a redirect, git would send that header to the new host.
    [`http.${url}.followRedirects`, "false"],
  ];
  return [
    // An empty value clears a list, so the machine's own credentials are neither sent nor asked for.
    ["credential.helper", ""],
    [`http.${url}.extraHeader`, ""],
    ...(authorization ? withToken : []),
    // Older protocols may refuse a commit that is not the tip of a ref.
    ["protocol.version", "2"],
    ["maintenance.auto", "false"],
    // Git would otherwise wait for ever on a stalled connection.
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "300"],
  ];
}

// The token goes in the environment: other users can read a process's arguments, and a config file stays on disk.
function settingsAsEnvironment(settings: Setting[]): Record<string, string> {
  const inherited = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const env: Record<string, string> = { GIT_CONFIG_COUNT: String(inherited + settings.length) };
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${inherited + index}`] = key;
    env[`GIT_CONFIG_VALUE_${inherited + index}`] = value;
  });
  return env;
}
