// The few commits that wrote most of the edited lines, with the pull requests and issues that they name.

import { bestFirst, groupBy, sum, unique } from "../collections.ts";
import { importanceOf } from "../files/classify.ts";
import { type HistoryClone, lastTouches } from "../repo/blame.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Git } from "../repo/git.ts";
import type { Past } from "../repo/history.ts";
import { isNotebook } from "../repo/notebook.ts";
import { clip } from "../text/wording.ts";
import { subjectLine } from "./history.ts";

const MAX_FILES = 3;
const MAX_COMMITS = 3;
const MAX_REFERENCES = 4;
const MAX_SUBJECT_LENGTH = 120;
const REFERENCE =
  /(?:\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)?(?:([\w.-]{1,100}\/[\w.-]{1,100})?(?<!&)#|\bGH-)(\d{1,9})\b/gi;

export interface RecentCommit {
  id: string;
  date: string;
  subject: string;
  /** The changed files whose edited lines it last wrote. */
  paths: string[];
  fixes: string[];
  mentions: string[];
}

/** `mask` hides credentials in a commit's message. */
export async function recentCommits(
  git: Git,
  past: Past,
  changes: FileChange[],
  mask: (text: string) => string,
  clone?: HistoryClone,
): Promise<RecentCommit[]> {
  const edited = changes.filter(
    ({ hunks, basePath }) => hunks.length > 0 && basePath !== undefined && !isNotebook(basePath),
  );
  const main = bestFirst(edited, importanceOf).slice(0, MAX_FILES);
  const importance = new Map(main.map((change) => [change.path, importanceOf(change)]));
  const touches = await lastTouches(clone ? git.at(clone.repo) : git, past, main, clone);
  const byCommit = groupBy(touches, ({ commit }) => commit);
  return bestFirst(byCommit, ([, own]) => sum(own, ({ path, lines }) => (importance.get(path) ?? 0) * Math.sqrt(lines)))
    .slice(0, MAX_COMMITS)
    .map(([commit, own]) => ({
      id: commit.id,
      date: commit.date,
      subject: clip(mask(subjectLine(commit)), MAX_SUBJECT_LENGTH),
      paths: own.map(({ path }) => path),
      ...referencesIn(mask(commit.message)),
    }));
}

/** As GitHub reads them. A link keeps its repository, which may be another. */
export function referencesIn(message: string): Pick<RecentCommit, "fixes" | "mentions"> {
  const linksAsShort = message.replace(/https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(?=\d)/g, "$1#");
  const found = Array.from(linksAsShort.matchAll(REFERENCE), ([, verb, repository = "", number]) => ({
    verb,
    name: `${repository}#${number}`,
  }));
  const fixes = unique(found.filter(({ verb }) => verb).map(({ name }) => name));
  const mentions = unique(found.map(({ name }) => name)).filter((name) => !fixes.includes(name));
  return { fixes: fixes.slice(0, MAX_REFERENCES), mentions: mentions.slice(0, MAX_REFERENCES) };
}
