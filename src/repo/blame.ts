// Finds, with `git blame`, the recent commits that wrote the lines that a change edits.

import { LRUCache } from "lru-cache";
import { sum } from "../collections.ts";
import type { FileChange } from "./file-change.ts";
import type { Git } from "./git.ts";
import type { Commit, Past } from "./history.ts";

// Blame reads every version that it passes, so it looks back over only a few changes of each file.
const MAX_VERSIONS = 12;
const MAX_RANGES = 20;
const MOST_CACHED_BLAMES = 50;
const BLAME = ["blame", "--first-parent", "--incremental", "--no-textconv", "--ignore-revs-file="];

// Blame between two commits never changes, so its cache lives as long as the history that it belongs to.
const blameCaches = new WeakMap<Past, LRUCache<string, string>>();

/** A separate clone that holds the history, when the repository itself was fetched without any. */
export interface HistoryClone {
  repo: string;
  /** The clone has commits and trees. This brings it these blobs, in one request. */
  fetchBlobs(oids: string[]): Promise<void>;
}

export interface Touch {
  commit: Commit;
  /** As head names it. */
  path: string;
  /** How many of the edited lines it wrote. */
  lines: number;
}

/** The commits of `past` that last wrote the lines that these changes replace, or insert after. */
export async function lastTouches(git: Git, past: Past, changes: FileChange[], clone?: HistoryClone): Promise<Touch[]> {
  const [base] = past.commits;
  const plans = changes.flatMap((change) => {
    const { basePath } = change;
    const versions = past.commits
      .filter(({ blobs }) => basePath !== undefined && blobs.has(basePath))
      .slice(0, MAX_VERSIONS);
    return basePath !== undefined && versions.length > 0 ? { change, basePath, versions } : [];
  });
  if (!base || plans.length === 0) return [];
  const oids = plans.flatMap(({ versions, basePath }) => versions.flatMap(({ blobs }) => blobs.get(basePath) ?? []));
  if (clone) await clone.fetchBlobs([...new Set(oids)].filter((oid) => !/^0+$/.test(oid)));

  const cache = blameCaches.get(past) ?? new LRUCache({ max: MOST_CACHED_BLAMES });
  blameCaches.set(past, cache);
  const blamed = plans.map(async ({ change, basePath, versions }) => {
    const ranges = change.hunks
      .slice(0, MAX_RANGES)
      .map(({ baseStart, removed }) =>
        removed > 0 ? `-L${baseStart},+${removed}` : `-L${Math.max(1, baseStart - 1)},+1`,
      );
    const args = [...BLAME, ...ranges, `${versions.at(-1)?.id}^..${base.id}`, "--", basePath];
    const key = args.join(" ");
    const output = cache.get(key) ?? (await git.ask(args));
    cache.set(key, output);
    const entries = [...(output ?? "").matchAll(/^([0-9a-f]{40,}) \d+ \d+ (\d+)$/gm)];
    return versions.flatMap((commit): Touch[] => {
      const lines = sum(entries, ([, id, count]) => (id === commit.id ? Number(count) : 0));
      return lines > 0 ? [{ commit, path: change.path, lines }] : [];
    });
  });
  return (await Promise.all(blamed)).flat();
}
