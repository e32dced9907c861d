// Records uncommitted work as a git tree, without writing to the repository. Every later stage can then treat it like
// a commit.

import { copyFileSync, lstatSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { DiffhaloError } from "../errors.ts";
import { MAX_FILE_BYTES } from "./blobs.ts";
import type { Git } from "./git.ts";

/** The tree's new objects live in a scratch folder, so only this `git` can read it. */
interface Recorded {
  git: Git;
  tree: string;
}

/** What a commit would hold. `indexFile` is the index that git names to a hook, as for `git commit -a`. */
export async function recordIndex(repository: Git, scratch: string, indexFile?: string): Promise<Recorded> {
  const git = await withScratchIndex(repository, scratch, indexFile);
  if (await git.text(["ls-files", "--unmerged"])) throw new DiffhaloError("unmerged", "the index has unmerged files");
  return { git, tree: await git.text(["write-tree", "--missing-ok"]) };
}

/** Untracked files included. */
export async function recordWorkingTree(repository: Git, scratch: string, outputs: string[] = []): Promise<Recorded> {
  const git = await withScratchIndex(repository, scratch);
  // Latin-1 carries any path's bytes to git and back unchanged. A trailing slash marks a nested repository.
  const listing = await git.bytes(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
  const isOutput = await matcherOf(outputs, git.dir);
  const listed = new Set(listing.toString("latin1").split("\0"));
  const paths = [...listed].filter((path) => path && !path.endsWith("/") && !isOutput(path));
  const update = (batch: string[], ...flags: string[]) =>
    git.bytes(["update-index", "--add", "--remove", "--replace", ...flags, "-z", "--stdin"], {
      input: Buffer.from(batch.map((path) => `${path}\0`).join(""), "latin1"),
    });
  const huge = new Set(paths.filter((path) => sizeOf(git.dir, path) > MAX_FILE_BYTES));
  if (paths.length > huge.size) await update(paths.filter((path) => !huge.has(path)));
  if (huge.size > 0) await update([...huge], "--info-only");
  return { git, tree: await git.text(["write-tree", "--missing-ok"]) };
}

async function withScratchIndex(repository: Git, scratch: string, indexFile?: string): Promise<Git> {
  const [[index = "", objects = ""], git] = await Promise.all([
    locate(repository, ["index", "objects"]),
    repository.forWriting(),
  ]);
  copyIndex(indexFile ?? index, join(scratch, "index"));
  mkdirSync(join(scratch, "objects"));
  return git.withConfig(["core.splitIndex=false", "core.safecrlf=false"]).withEnv({
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
  });
}

/** Whether a path, as git lists it, is one of these files or lies in one of these folders. */
async function matcherOf(places: string[], root: string): Promise<(latin1Path: string) => boolean> {
  const real = await Promise.all(places.map((place) => realpath(place).catch(() => [])));
  const prefixes = real
    .flat()
    .map((place) => Buffer.from(`${relative(root, place).replaceAll(sep, "/")}/`).toString("latin1"));
  return (path) => prefixes.some((prefix) => `${path}/`.startsWith(prefix));
}

async function locate(git: Git, names: string[]): Promise<string[]> {
  const ask = (some: string[]) => git.text(["rev-parse", ...some.flatMap((name) => ["--git-path", name])]);
  const lines = (await ask(names)).split("\n");
  // A path may hold a newline itself.
  const paths = lines.length === names.length ? lines : await Promise.all(names.map((name) => ask([name])));
  return paths.map((path) => resolve(git.dir, path));
}

function copyIndex(from: string, to: string): void {
  const original = statSync(from, { throwIfNoEntry: false });
  if (!original) return;
  copyFileSync(from, to);
  // Git compares files with the index's own time to notice edits made in the same instant.
  utimesSync(to, original.atime, original.mtime);
}

function sizeOf(root: string, latin1Path: string): number {
  try {
    return lstatSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from(latin1Path, "latin1")])).size;
  } catch {
    return 0;
  }
}
