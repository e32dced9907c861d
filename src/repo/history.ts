// Reads the commits before the base, with their messages and the paths that they changed.

import type { Git } from "./git.ts";

export interface Commit {
  id: string;
  /** YYYY-MM-DD. */
  date: string;
  message: string;
  /** The paths that it changed, against its first parent. */
  paths: string[];
  /** For each of them, the blob before and after. */
  blobs: Map<string, string[]>;
}

export interface Past {
  /** Newest first. */
  commits: Commit[];
  /** The clone is shallow, and has fewer commits than were asked for. */
  isShallow: boolean;
}

const MAX_MESSAGE_LENGTH = 4000;

// Names of changed files come from trees alone, so this reads no blob and works in a partial clone.
const LOG = `-c log.showRoot=false log --first-parent --diff-merges=first-parent --raw -z --no-renames --no-abbrev
  --no-color --no-show-signature --no-ext-diff --no-relative --encoding=UTF-8`.split(/\s+/);
const FORMAT = "--format=%x00commit %H %cs %P%n%B";

/**
 * The last `count` first-parent commits up to the base, so a merge stands for its whole pull request.
 * It never fails: a run can do without history.
 */
export async function readHistory(git: Git, base: string, count: number): Promise<Past> {
  if (count === 0) return { commits: [], isShallow: false };
  const log = await git.attempt([...LOG, FORMAT, `--max-count=${count}`, base, "--"]).catch(() => undefined);
  const commits = parseLog(log?.stdout.toString() ?? "");
  if (commits.length >= count) return { commits, isShallow: false };
  const shallow = await git.ask(["rev-parse", "--is-shallow-repository"]).catch(() => undefined);
  return { commits, isShallow: shallow === "true" };
}

export function parseLog(output: string): Commit[] {
  const commits: Commit[] = [];
  const fields = output.split("\0");
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? "";
    const [header, id = "", date = ""] = /^commit (\w+) (\S*) .*\n?/.exec(field) ?? [];
    if (header)
      commits.push({ id, date, message: field.slice(header.length, MAX_MESSAGE_LENGTH), paths: [], blobs: new Map() });
    // A status always has its path next, so no path is ever taken for a header.
    else if (/^\n?:\d{6} /.test(field)) {
      const path = fields[++at] ?? "";
      commits.at(-1)?.paths.push(path);
      commits.at(-1)?.blobs.set(path, field.split(" ").slice(2, 4));
    }
  }
  return commits;
}
