import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

// Starting git is most of what a request costs, so the fake reads what it can and asks the rest once.
const answers = new Map();

/** The commit that a branch, ref or id names, or "" if there is none. */
export function commitOf({ dir, git }, name) {
  const isId = /^[\da-f]{40}$/.test(name);
  if (isId && existsSync(join(dir, ".git/objects", name.slice(0, 2), name.slice(2)))) return name;
  const ref = join(dir, ".git", name.startsWith("refs/") ? name : `refs/heads/${name}`);
  if (existsSync(ref)) return readFileSync(ref, "utf8").trim();
  return git("rev-list", "--ignore-missing", "--max-count=1", name, "--");
}

/** For a question that names objects by id alone, which every repository that has them answers alike. */
export function askOnce({ git }, ...args) {
  const key = args.join("\0");
  if (!answers.has(key)) answers.set(key, git(...args));
  return answers.get(key);
}
