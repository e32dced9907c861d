// Makes evaluation cases from real commits: a copy of a commit with some of its files left out, or its message as a
// task.

import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { bareRepository } from "./fetch.ts";
import type { Git } from "./git.ts";

const NOBODY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "diffhalo"],
    [`GIT_${who}_EMAIL`, "diffhalo@example.invalid"],
    [`GIT_${who}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

/** Makes `dir` a bare repository that reads the source's objects and has none of its refs. The source is not written to. */
export async function borrowObjects(source: Git, dir: string): Promise<Git> {
  const objects = resolve(source.dir, await source.text(["rev-parse", "--git-path", "objects"]));
  await bareRepository(dir, [await source.text(["hash-object", "--stdin"])]);
  await writeFile(join(dir, "objects/info/alternates"), `${objects}\n`);
  return source.at(dir).forWriting();
}

/** The commit again on top of `base`, with the hidden files as they were and a message that gives nothing away. */
export async function commitWithout(git: Git, base: string, head: string, hidden: string[]): Promise<string> {
  const env = { ...NOBODY, GIT_INDEX_FILE: join(git.dir, "staged"), GIT_LITERAL_PATHSPECS: "1" };
  await git.bytes(["read-tree", head], { env });
  for (const path of hidden) {
    const entry =
      (await git.text(["ls-tree", "-z", base, "--", path], { env })) || `0 ${"0".repeat(base.length)}\t${path}\0`;
    await git.bytes(["update-index", "-z", "--index-info"], { env, input: entry });
  }
  const tree = await git.text(["write-tree", "--missing-ok"], { env });
  return git.text(["commit-tree", "--no-gpg-sign", "-p", base, "-m", "change", tree], { env });
}

/** A commit's message as a task: without its trailers, and cut to the length of a short report. */
export async function taskOf(git: Git, commit: string): Promise<string> {
  const message = await git.text(["log", "-1", "--no-show-signature", "--format=%B", commit, "--"]);
  return message
    .replace(/^(co-authored|signed-off)-by:.*$/gim, "")
    .replace(/^[\s-]+/, "")
    .trim()
    .slice(0, 800);
}
