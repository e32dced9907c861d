// Makes cases from a repository's history, with no labelling.

import { bestFirst, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { subjectLine } from "../history/history.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { languageOf } from "../languages/registry.ts";
import { type Comparison, compare } from "../repo/comparison.ts";
import { splitLines } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Git } from "../repo/git.ts";
import { type Commit, readHistory } from "../repo/history.ts";
import type { Hunk } from "../repo/hunks.ts";
import type { Case, Need } from "./cases.ts";

const SEARCHED_COMMITS = 3000;
const MOST = { files: 10, lines: 250, hunks: 8 };
/** Less than this in a file is likely an incidental edit. */
const LEAST_LINES = 5;
const FIX = /\b(fix(e[sd])?|bug|regression|crash|incorrect|wrong)\b/i;

/** Cases from the newest commits that give any, with no labelling: what a commit changed is the answer. */
export async function* mineCases(git: Git, from: string, commits: number): AsyncGenerator<Case[]> {
  const history = (await readHistory(git, from, SEARCHED_COMMITS)).commits;
  let left = commits;
  for (const [index, commit] of history.entries()) {
    const base = history[index + 1]?.id;
    if (!base || left === 0) return;
    if (commit.paths.length > MOST.files || !commit.paths.some((path) => classify(path).kind === "source")) continue;
    const cases = casesOf(
      commit,
      await compare(git, { base, head: commit.id }, (path) => (commit.blobs.has(path) ? undefined : "unchanged")),
    );
    // Dependencies alone are no evidence, so such a commit does not count.
    if (cases.length < 2) continue;
    left--;
    yield cases;
  }
}

function casesOf(commit: Commit, comparison: Comparison): Case[] {
  const { base, changes } = comparison;
  const size = sum(changes, ({ hunks }) => sum(hunks, ({ added, removed }) => added + removed));
  const sources = changes.filter(({ path }) => classify(path).kind === "source");
  const edited = sources
    .filter(({ status }) => status === "modified")
    .map((change) => ({ change, ...substanceOf(change, comparison) }));
  const language = languageOf(sources[0]?.path ?? "")?.language.name ?? "";
  const make = (task: Case["task"], needs: Need[], hide?: string[]): Case => ({
    id: `${task}-${commit.id.slice(0, 10)}`,
    task,
    repo: "",
    language,
    base,
    head: commit.id,
    hide,
    needs,
  });
  if (size > MOST.lines) return [];

  const cases = [make("own-deps", [])];
  const large = edited.filter(({ lines }) => lines >= LEAST_LINES);
  // The commit's id picks the hidden file, so that no rule of ours does.
  const hidden = large.length > 1 ? large[Number.parseInt(commit.id.slice(-4), 16) % large.length] : undefined;
  if (hidden && hidden.needs.length <= MOST.hunks) cases.push(make("forgotten", hidden.needs, [hidden.change.path]));

  const needs = edited.flatMap((file) => file.needs);
  if (
    !FIX.test(subjectLine(commit)) ||
    needs.length === 0 ||
    needs.length > MOST.hunks ||
    edited.length < sources.length
  )
    return cases;
  const others = changes.filter(({ path }) => classify(path).kind !== "test").map(({ path }) => path);
  if (others.length < changes.length) cases.push(make("fault", needs, others));
  return [...cases, make("task", needs)];
}

/** The hunks that change more than white space, comments and imports, as places in base. */
function substanceOf({ path, hunks }: FileChange, { before, after }: Comparison): { lines: number; needs: Need[] } {
  const [earlier, later] = [splitLines(before.text(path) ?? ""), splitLines(after.text(path) ?? "")];
  const code = (lines: string[], start: number, count: number) =>
    lines
      .slice(start - 1, start - 1 + count)
      .filter((line) => /\w/.test(line) && !isComment(line) && !isImport(line))
      .map((line) => line.replace(/\s/g, ""));
  const weigh = ({ baseStart, removed, headStart, added }: Hunk) => {
    const [old, fresh] = [code(earlier, baseStart, removed), code(later, headStart, added)];
    return old.join("") === fresh.join("") ? 0 : old.length + fresh.length;
  };
  const real = bestFirst(hunks, weigh).filter((hunk) => weigh(hunk) > 0);
  const needs = real.map(({ baseStart, removed }): Need => {
    // An insertion's place is the last written line above it.
    const key =
      removed > 0
        ? baseStart
        : Math.max(1, 1 + earlier.slice(0, baseStart - 1).findLastIndex((line) => line.trim() !== ""));
    return {
      kind: "edit",
      name: path,
      want: 1,
      sites: [[path, key, Math.max(1, key - 2), Math.min(earlier.length, key + 2)]],
    };
  });
  return { lines: sum(real, weigh), needs };
}
