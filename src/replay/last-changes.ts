// Finds a branch's last merged changes, and the title that each had as a pull request.

import type { Git } from "../repo/git.ts";
import { type MergedChange, readMergedChanges } from "../repo/merged-changes.ts";

/** Newest first. There are fewer where the history ends: its first commit has nothing to be compared with. */
export async function lastChanges(git: Git, tip: string, count: number): Promise<MergedChange[]> {
  const steps = await git.text(["rev-list", "--first-parent", "--count", `--max-count=${count + 1}`, tip, "--"]);
  const wanted = Number(steps) - 1;
  // Nothing says beforehand how many commits the merged branches hold.
  for (let commits = 8 * count; ; commits *= 4) {
    const changes = await readMergedChanges(git, tip, commits);
    if (changes.length >= wanted) return changes.slice(0, wanted);
  }
}

/** A forge writes the title below a merge's own subject, and after a squash's the number. */
export function titleOf({ commits: [head, ...branch] }: MergedChange): string {
  const linesOf = (message = "") => message.split("\n").flatMap((line) => line.trim() || []);
  const [subject = "(no message)", below] = linesOf(head.message);
  if (/^Merge pull request #\d/.test(subject) || /\nSee merge request /.test(head.message))
    return below ?? linesOf(branch[0]?.message)[0] ?? subject;
  return subject.replace(/\s*\(#\d+\)$/, "");
}
