// Turns a case into a bare repository that holds the question and no path to the answer.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findClone } from "../clones.ts";
import { type Case, CODE } from "./cases.ts";

const ANY_SOURCE = /\.([jt]sx?|mjs|vue|py|go|java|rs|rb|php|html|erb|haml|tmpl|sql|s?css|ya?ml|toml)$/;

export interface Hunk {
  path: string;
  /** The added lines; `end` is before `start` where lines were only removed. */
  start: number;
  end: number;
  heading: string;
}

export interface Staged {
  dir: string;
  base: string;
  head: string;
  patch: string;
  hunks: Hunk[];
  /** The commit message, for a `task` case. */
  query?: string;
  /** The files in which a baseline looks for the answer. */
  searched: RegExp;
  git: Git;
  /** A file's lines at head. */
  lines(path: string): string[];
  /** The files read so far. A caller that reads many at once may add them. */
  texts: Map<string, string[]>;
}

interface GitOptions {
  env?: Record<string, string>;
  input?: string;
}

class Git {
  constructor(readonly dir: string) {}

  bytes(args: string[], { env, input }: GitOptions = {}): Buffer {
    const options = { env: { ...process.env, ...env }, input, maxBuffer: 1 << 30, stdio: "pipe" } as const;
    return execFileSync("git", ["--git-dir", this.dir, "-c", "core.quotepath=off", ...args], options);
  }

  text(args: string[], options?: GitOptions): string {
    return this.bytes(args, options).toString();
  }
}

export function stage(item: Case, repos: string, dir: string): Staged {
  const objects = join(findClone(repos, item.repo), "objects");
  const git = new Git(dir);
  git.text(["init", "--bare", "--quiet", "--template=", "--initial-branch=main"]);
  writeFileSync(join(dir, "objects/info/alternates"), `${objects}\n`);
  const head = item.task === "task" ? item.base : commitWithoutHidden(item, git);
  git.text(["update-ref", "refs/heads/main", head]);

  const patch = git.text(["diff", "-U0", "--no-renames", "--ignore-submodules", item.base, head]);
  const texts = new Map<string, string[]>();
  const lines = (path: string) => {
    const known = texts.get(path) ?? git.text(["cat-file", "blob", `${head}:${path}`]).split("\n");
    texts.set(path, known);
    return known;
  };
  const query = item.task === "task" ? messageOf(item.head, git) : undefined;
  const searched = item.task === "regression" ? ANY_SOURCE : CODE;
  return { dir, base: item.base, head, patch, hunks: hunksOf(patch), query, searched, git, lines, texts };
}

/** The case's commit again, with the hidden files as they were and a message that gives nothing away. */
function commitWithoutHidden({ base, head, hide = [] }: Case, git: Git): string {
  const date = git.text(["log", "-1", "--format=%cI", head]).trim();
  const identity = ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "yardstick"],
    [`GIT_${who}_EMAIL`, "yardstick@example.invalid"],
    [`GIT_${who}_DATE`, date],
  ]);
  const env = { ...Object.fromEntries(identity), GIT_INDEX_FILE: join(git.dir, "staged") };
  git.text(["read-tree", head], { env });
  const restored = hide.map((path) => git.text(["ls-tree", base, "--", path]) || `0 ${"0".repeat(40)}\t${path}\n`);
  git.text(["update-index", "--index-info"], { env, input: restored.join("") });
  const tree = git.text(["write-tree", "--missing-ok"], { env }).trim();
  return git.text(["commit-tree", "-p", base, "-m", "change", tree], { env }).trim();
}

function messageOf(commit: string, git: Git): string {
  return git
    .text(["log", "-1", "--format=%B", commit])
    .replace(/^(co-authored|signed-off)-by:.*$/gim, "")
    .replace(/^[\s-]+/, "")
    .trim()
    .slice(0, 800);
}

function hunksOf(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let path = "";
  for (const line of patch.split("\n")) {
    path = /^diff --git .* b\/(.*)/.exec(line)?.[1] ?? path;
    const [, start, count = "1", heading = ""] = /^@@ \S+ \+(\d+)(?:,(\d+))? @@(.*)/.exec(line) ?? [];
    if (start) hunks.push({ path, start: Number(start), end: Number(start) + Number(count) - 1, heading });
  }
  return hunks;
}
