// The comment as text: a hidden record, and then the report. Nothing here needs a forge.

import type { CheckedChange } from "../leads/checked-change.ts";
import { earnsComment } from "../report/earns-comment.ts";
import type { Result } from "../report/result.ts";
import { nextRecord, recordIn, recordLine } from "./lead-record.ts";
import { renderBrief } from "./report/brief.ts";
import type { Commits } from "./report/permalink.ts";
import { COMMENT_LIMIT, type Extras, renderReport } from "./report/report.ts";

/** Its first line, by which a later run finds it. */
export const MARKER = "<!-- diffhalo:context -->";

interface Occasion extends Omit<Extras, "resolved"> {
  /** The comment that it replaces. */
  earlier?: string;
  /** The ids to add to its record of dismissals. */
  dismissing?: string[];
  /** Someone asked for the full report here. */
  isAsked?: boolean;
}

/** All that follows the marker's line. */
export function commentText(
  result: Result,
  { options, workspace }: CheckedChange,
  commits: Commits,
  { earlier, dismissing = [], isAsked, ...ways }: Occasion = {},
): string {
  const record = nextRecord(recordIn(earlier), result, dismissing, (path) => workspace.text.linesOf(path));
  const hidden = recordLine(record);
  const extras = { ...ways, resolved: record.resolved };
  if (!isAsked && options["comment-on"] === "leads") return hidden + renderBrief(result, commits, extras);
  const limit = { ...COMMENT_LIMIT, most: COMMENT_LIMIT.most - hidden.length };
  return hidden + renderReport(result, commits, limit, extras);
}

/** What a new pull request with this change would get, or nothing. Its links start from the repository's page. */
export function firstComment(result: Result, checked: CheckedChange, moreUrl?: string): string {
  const commits = { repositoryUrl: ".", head: result.head ?? "HEAD", mergeBase: result.base ?? "HEAD" };
  return earnsComment(checked) ? `${MARKER}\n${commentText(result, checked, commits, { moreUrl })}` : "";
}
