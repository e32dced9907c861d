// Fetches what a run reads and a partial clone lacks. Git would ask its remote once for each object; this asks once for
// each kind: trees, the config file, the other files, and then the same for history.

import { unique } from "../collections.ts";
import { DiffhaloError } from "../errors.ts";
import type { HistoryClone } from "./blame.ts";
import { blobSizes } from "./blobs.ts";
import type { Endpoints, Exclusion } from "./comparison.ts";
import { Git } from "./git.ts";
import { type Entry, listTree } from "./tree.ts";

// As git's own lazy fetch does, this names no commit that it has: the remote would take all of its files for present.
const FETCH = `-c fetch.negotiationAlgorithm=noop -c maintenance.auto=false
  fetch --quiet --no-tags --no-write-fetch-head --no-recurse-submodules --filter=blob:none --stdin`.split(/\s+/);

/** The remotes that have promised the objects which the clone lacks. A whole clone has none. */
export async function promisorRemotes(git: Git): Promise<string[]> {
  const rows = await git.ask(["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"]);
  const named = (rows ?? "").matchAll(/^remote\.(.+)\.promisor true$|^extensions\.partialclone (.+)$/gm);
  return unique(Array.from(named, ([, remote, legacy = ""]) => remote ?? legacy));
}

export class PartialClone implements HistoryClone {
  constructor(
    private readonly git: Git,
    private readonly remotes: string[],
    private readonly signal?: AbortSignal,
  ) {}

  get repo(): string {
    return this.git.dir;
  }

  /** A tree comes with all the trees in it. */
  async fetchTrees(endpoints: Endpoints): Promise<void> {
    await this.require(await this.missing(["--no-walk", "--filter=blob:none", ...sidesOf(endpoints)]));
  }

  /** Every changed file, since git reads them to pair renames, and the others unless they are excluded. */
  async fetchFiles(endpoints: Endpoints, exclude: Exclusion): Promise<void> {
    const sides = sidesOf(endpoints);
    const missing = new Set(await this.missing(["--no-walk", ...sides]));
    if (missing.size === 0) return;
    const trees = await Promise.all(sides.map((side) => listTree(this.git, side).catch((): Entry[] => [])));
    const blobsByPath = trees.map((entries) => new Map(entries.map(({ path, oid }) => [path, oid])));
    const isChanged = ({ path, oid }: Entry) => blobsByPath.some((blobs) => blobs.get(path) !== oid);
    const wanted = trees.flat().filter((entry) => missing.has(entry.oid) && (isChanged(entry) || !exclude(entry.path)));
    await this.require(wanted.map(({ oid }) => oid));
  }

  async fetchFile(oid: string): Promise<void> {
    await this.require(await this.absentBlobs([oid]));
  }

  /** The trees of `count` commits up to the base. A failure only leaves less history. */
  async fetchHistory(base: string, count: number): Promise<void> {
    if (count === 0) return;
    await this.fetch(await this.missing(["--first-parent", `--max-count=${count + 1}`, "--filter=tree:1", base]));
  }

  /** For blame, which a run can do without. */
  async fetchBlobs(oids: string[]): Promise<void> {
    await this.fetch(await this.absentBlobs(oids));
  }

  private async absentBlobs(oids: string[]): Promise<string[]> {
    const present = await blobSizes(this.git, oids);
    return oids.filter((oid) => !present.has(oid));
  }

  private async missing(walk: string[]): Promise<string[]> {
    const rows = await this.git.text([
      "rev-list",
      "--objects",
      "--quiet",
      "--missing=print",
      "--ignore-missing",
      ...walk,
    ]);
    return rows.match(/(?<=^\?)\w+/gm) ?? [];
  }

  private async require(oids: string[]): Promise<void> {
    const failure = await this.fetch(oids);
    if (failure === undefined) return;
    const cause = `this partial clone lacks files that the run must read, and they could not be fetched (${failure})`;
    const remedy = `Run \`git fetch --refetch --no-filter ${this.remotes[0]}\`, then try again.`;
    throw new DiffhaloError("incomplete-clone", cause, { remedy });
  }

  /** Says why, if it fails. */
  private async fetch(oids: string[]): Promise<string | undefined> {
    if (oids.length === 0) return undefined;
    if (/^(1|true|yes|on)$/i.test(process.env.GIT_NO_LAZY_FETCH ?? "")) return "GIT_NO_LAZY_FETCH is set";
    const online = await new Git(this.git.dir, this.signal).forWriting();
    const input = `${unique(oids).join("\n")}\n`;
    let failure: string | undefined;
    for (const remote of this.remotes) {
      const { status, stderr } = await online.attempt([...FETCH, "--", remote], { input });
      if (status === 0) return undefined;
      failure ??= stderr.trim().split("\n")[0] || `git fetch ended with status ${status}`;
    }
    return failure;
  }
}

/** The working tree needs HEAD's files where a sparse checkout leaves them out. */
function sidesOf({ base, head }: Endpoints): string[] {
  return [base, head ?? "HEAD"];
}
