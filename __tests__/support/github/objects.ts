import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesOf } from "../repository.ts";

// Starting git is most of what a request costs, so the fake reads what it can and asks the rest once.
const answers = new Map();

export const hasLoose = ({ dir }, id) => existsSync(join(dir, ".git/objects", id.slice(0, 2), id.slice(2)));

/** The commit that a branch, ref or id names, or "" if there is none. */
export function commitOf({ dir, git }, name) {
  const isId = /^[\da-f]{40}$/.test(name);
  if (isId && hasLoose({ dir }, name)) return name;
  const ref = join(dir, ".git", name.startsWith("refs/") ? name : `refs/heads/${name}`);
  if (existsSync(ref)) return readFileSync(ref, "utf8").trim();
  return git("rev-list", "--ignore-missing", "--max-count=1", name, "--");
}

/** Points `ref` at a new commit that makes `change` to `parent`. The work tree stays as it is. */
export function commitTo(origin, ref, parent, change) {
  const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
  const edits = Object.entries(filesOf(change ?? {})).flatMap(([path, content]) => {
    const quoted = `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
    return content === null ? `D ${quoted}\n` : [`M 100644 inline ${quoted}\n`, ...data(content)];
  });
  const header = `commit ${ref}\ncommitter test <test@example.invalid> 1767225600 +0000\n`;
  const parts = [header, ...data("change\n"), `from ${commitOf(origin, parent)}\n`, ...edits];
  const input = Buffer.concat(parts.map((part) => Buffer.from(part)));
  execFileSync("git", ["-C", origin.dir, "fast-import", "--quiet", "--force"], { input });
  return commitOf(origin, ref);
}

/** For a question that names objects by id alone, which every repository that has them answers alike. */
export function askOnce({ git }, ...args) {
  const key = args.join("\0");
  if (!answers.has(key)) answers.set(key, git(...args));
  return answers.get(key);
}
