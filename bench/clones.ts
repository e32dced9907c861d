import { existsSync, readdirSync } from "node:fs";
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

/** Every clone in such a folder, by name. */
export function clonesIn(repos: string): { name: string; repo: string }[] {
  const names = readdirSync(repos).filter((name) => name.includes("+"));
  return names.sort().map((name) => ({ name: name.replace("+", "/"), repo: findClone(repos, name) }));
}
