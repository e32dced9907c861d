// Reads history as a team met it: one change for each step along the first parents, so a merged branch is one change.

import type { Git } from "./git.ts";

export interface Authored {
  id: string;
  parents: string[];
  /** The author's address. */
  author: string;
  /** When it was committed, in seconds. */
  time: number;
  message: string;
}

export interface MergedChange {
  base: string;
  head: string;
  /** Of its pull request, where the forge wrote that into the message. */
  number?: number;
  /** The head, then the commits of the branch that it merges. */
  commits: [Authored, ...Authored[]];
}

const LOG = ["log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%P%n%aE%n%ct%n%B"];
const NUMBER =
  /^(?:Merge pull request|Auto merge of|Rollup merge of) #(\d+)|^.*\(#(\d+)\)[ \t]*(?:\n|$)|\nSee merge request \S*!(\d+)/;

/** The changes among the newest `commits` commits up to `tip`, newest first. */
export async function readMergedChanges(git: Git, tip: string, commits: number): Promise<MergedChange[]> {
  const entries = (await git.text([...LOG, `--max-count=${commits}`, tip, "--"])).split("\0").slice(0, -1);
  const all = entries.map(parseEntry);
  const unclaimed = new Map(all.map((commit) => [commit.id, commit]));
  const claim = (id = "") => {
    const commit = unclaimed.get(id);
    unclaimed.delete(id);
    return commit ? [commit] : [];
  };
  const line = claim(all[0]?.id);
  for (const commit of line) line.push(...claim(commit.parents[0]));

  // Oldest first, since a commit belongs to the first change that brought it in.
  const changes = line.reverse().flatMap((head): MergedChange[] => {
    const [base, ...merged] = head.parents;
    const branch = merged.flatMap((id) => claim(id));
    for (const commit of branch) branch.push(...commit.parents.flatMap((id) => claim(id)));
    const number = NUMBER.exec(head.message)?.slice(1).find(Boolean);
    return base
      ? [{ base, head: head.id, number: number ? Number(number) : undefined, commits: [head, ...branch] }]
      : [];
  });
  return changes.reverse();
}

function parseEntry(entry: string): Authored {
  const [id = "", parents = "", author = "", time = "", ...message] = entry.split("\n");
  return { id, parents: parents.split(" ").filter(Boolean), author, time: Number(time), message: message.join("\n") };
}
