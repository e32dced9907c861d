// Paths in a repository. They always use "/", and its root folder is "".

import { posix } from "node:path";
import { bestFirst, groupBy } from "../collections.ts";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The file's name up to its first dot. */
export function stemOf(path: string): string {
  return /^\.?[^.]*/.exec(posix.basename(path))?.[0] ?? "";
}

export function joinPath(...parts: string[]): string {
  return posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "");
}

/** The folders that hold `path`, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let last = folders[0]; last; last = folders.at(-1)) folders.push(folderOf(last));
  return folders;
}

/** From 0 to 1: how much of their folders two paths share. */
export function closeness(a: string, b: string): number {
  const [left, right] = [a.split("/").slice(0, -1), b.split("/").slice(0, -1)];
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return (1 + shared) / (1 + Math.max(left.length, right.length));
}

/** Search paths are set by the build or at run time, so the nearest file whose path ends as written is taken. */
export function pathFinder(project: {
  paths: readonly string[];
}): (ending: string, from: string) => string | undefined {
  let byName: Map<string, string[]> | undefined;
  return (ending, from) => {
    byName ??= groupBy(project.paths, (path) => posix.basename(path));
    const tail = `/${posix.normalize(ending).replace(/^(\.*\/)+/, "")}`;
    const paths = (byName.get(posix.basename(tail)) ?? []).filter((path) => `/${path}`.endsWith(tail));
    return bestFirst(paths, (path) => closeness(path, from))[0];
  };
}
