// Turns a range or revision, as a user types it, into the two commits to compare.

import { DiffhaloError } from "../errors.ts";
import type { Endpoints } from "./comparison.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./repository.ts";

const DEFAULT_BRANCHES = [
  ...["HEAD", "main", "master"].map((name) => `refs/remotes/origin/${name}`),
  ...["main", "master", "trunk", "develop"].map((name) => `refs/heads/${name}`),
];

/** Reads `A..B`, `A...B`, `A^!` (that commit), `A` (against the working tree) or nothing (this branch's work). */
export async function resolveRange({ git, workTree }: Repository, range?: string): Promise<Endpoints> {
  const pair = /^(.*?)(\.{2,3})(.*)$/s.exec(range ?? "");
  if (pair) {
    const [from, to] = [pair[1] || "HEAD", pair[3] || "HEAD"];
    const [base = unknownRef(from), head = unknownRef(to)] = await findCommits(git, [from, to]);
    return { base: pair[2] === ".." ? base : await mergeBase(git, base, head, `${from} and ${to}`), head };
  }
  if (range?.endsWith("^!")) {
    const name = range.slice(0, -2);
    const [head = unknownRef(name), parent] = await findCommits(git, [name, `${name}^`]);
    return { base: parent ?? (await parentOf(git, head, name)), head };
  }
  if (!workTree) throw new DiffhaloError("no-working-tree", `${git.dir} has no working tree to compare`);
  // Before the first commit, as in a git hook, all is new.
  if (range === "HEAD") return { base: (await findCommit(git, range)) ?? (await emptyTree(git)), head: null };
  return { base: range ? await commitOf(git, range) : await branchPoint(git), head: null };
}

/** One commit, or with none the working tree. `base` is where its history ends. */
export async function resolveRevision({ git, workTree }: Repository, rev?: string): Promise<Endpoints> {
  if (rev === undefined && workTree)
    return { base: (await findCommit(git, "HEAD")) ?? (await emptyTree(git)), head: null };
  const commit = await commitOf(git, rev ?? "HEAD");
  return { base: commit, head: commit };
}

async function branchPoint(git: Git): Promise<string> {
  const [head, ...tips] = await findCommits(git, ["HEAD", ...DEFAULT_BRANCHES]);
  if (!head) return emptyTree(git);
  for (const [at, branch] of DEFAULT_BRANCHES.entries()) {
    const tip = tips[at];
    if (tip) return mergeBase(git, tip, head, `${branch.replace(/^refs\/\w+\//, "")} and HEAD`);
  }
  throw new DiffhaloError(
    "no-default-branch",
    "No default branch was found (origin/HEAD, main, master, trunk, develop)",
  );
}

// Read from the commit itself: at the edge of a shallow clone, `A^` pretends that there is no parent.
async function parentOf(git: Git, commit: string, name: string): Promise<string> {
  const parent = /^tree \w+\nparent (\w+)/.exec(await git.text(["cat-file", "commit", commit]))?.[1];
  if (!parent) return emptyTree(git);
  if (await findCommit(git, parent)) return parent;
  const remedy = "Run `git fetch --deepen=1`, or clone with a depth of at least 2.";
  throw new DiffhaloError("unknown-ref", `the parent of "${name}" is not in this shallow clone`, { remedy });
}

async function mergeBase(git: Git, a: string, b: string, names: string): Promise<string> {
  const base = await git.ask(["merge-base", a, b]);
  if (!base) throw new DiffhaloError("no-merge-base", `${names} share no history in this clone`);
  return base;
}

async function commitOf(git: Git, ref: string): Promise<string> {
  return (await findCommit(git, ref)) ?? unknownRef(ref);
}

function unknownRef(ref: string): never {
  throw new DiffhaloError("unknown-ref", `"${ref}" is not a commit in this repository`);
}

async function findCommit(git: Git, ref: string): Promise<string | undefined> {
  return (await findCommits(git, [ref]))[0];
}

/** One process looks them all up, a line each. */
async function findCommits(git: Git, refs: string[]): Promise<(string | undefined)[]> {
  const input = refs.map((ref) => (/[\0\r\n]/.test(ref) ? "\n" : `${ref}^{commit}\n`)).join("");
  const { stdout } = await git.attempt(["cat-file", "--batch-check=%(objectname)"], { input });
  const lines = stdout.toString().split(/\r?\n/);
  return refs.map((_, at) => /^[\da-f]+$/.exec(lines[at] ?? "")?.[0]);
}

function emptyTree(git: Git): Promise<string> {
  return git.text(["hash-object", "-t", "tree", "--stdin"], { input: "" });
}
