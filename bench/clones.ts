import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The git directory of `owner/name` in a folder of clones named `owner+name`. */
export function findClone(repos: string, name: string): string {
  const clone = resolve(repos, name.replace("/", "+"));
  const gitDir = ["", "repo", ".git"]
    .map((inner) => join(clone, inner))
    .find((dir) => existsSync(join(dir, "objects")));
  if (!gitDir) throw new Error(`no clone of ${name} at ${clone}`);
  return gitDir;
}
