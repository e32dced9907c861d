import { importanceOf } from "../change/edit-set.ts";
import { bestFirst, groupBy, sum, unique } from "../collections.ts";
import { type HistoryClone, lastTouches } from "../repo/blame.ts";
import { isNotebook } from "../repo/notebook.ts";
import type { Printer } from "../report/printer.ts";
import type { ResultCommit } from "../report/result.ts";
import { clip } from "../text/wording.ts";
import type { OpenChange } from "../workspace/open.ts";
import { subjectLine } from "./history.ts";

const MAX_FILES = 3;
const MAX_COMMITS = 3;
const MAX_REFERENCES = 4;
const MAX_SUBJECT_LENGTH = 120;
const REFERENCE =
  /(?:\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)?(?:([\w.-]{1,100}\/[\w.-]{1,100})?(?<!&)#|\bGH-)(\d{1,9})\b/gi;

/** The few commits that wrote most of the edited lines, with the pull requests and issues that they name. */
export async function recentCommits(
  { git, history, comparison }: OpenChange,
  printer: Printer,
  clone?: HistoryClone,
): Promise<ResultCommit[]> {
  const edited = comparison.changes.filter(
    ({ hunks, basePath }) => hunks.length > 0 && basePath !== undefined && !isNotebook(basePath),
  );
  const main = bestFirst(edited, importanceOf).slice(0, MAX_FILES);
  const importance = new Map(main.map((change) => [change.path, importanceOf(change)]));
  const touches = await lastTouches(clone ? git.at(clone.repo) : git, history.past, main, clone);
  const byCommit = groupBy(touches, ({ commit }) => commit);
  return bestFirst(byCommit, ([, own]) => sum(own, ({ path, lines }) => (importance.get(path) ?? 0) * Math.sqrt(lines)))
    .slice(0, MAX_COMMITS)
    .map(([commit, own]) => ({
      id: commit.id,
      date: commit.date,
      subject: clip(printer.safeText(subjectLine(commit)), MAX_SUBJECT_LENGTH),
      paths: own.map(({ path }) => path),
      ...referencesIn(printer.safeText(commit.message)),
    }));
}

/** As GitHub reads them. A link keeps its repository, which may be another. */
export function referencesIn(message: string): Pick<ResultCommit, "fixes" | "mentions"> {
  const linksAsShort = message.replace(/https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(?=\d)/g, "$1#");
  const found = Array.from(linksAsShort.matchAll(REFERENCE), ([, verb, repository = "", number]) => ({
    verb,
    name: `${repository}#${number}`,
  }));
  const fixes = unique(found.filter(({ verb }) => verb).map(({ name }) => name));
  const mentions = unique(found.map(({ name }) => name)).filter((name) => !fixes.includes(name));
  return { fixes: fixes.slice(0, MAX_REFERENCES), mentions: mentions.slice(0, MAX_REFERENCES) };
}
