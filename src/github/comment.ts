// The context comment as text, and whether a result earns one. Nothing here needs GitHub.

import type { Options } from "../config/options.ts";
import type { Result } from "../report/result.ts";
import { nextRecord, recordIn, recordLine } from "./lead-record.ts";
import type { Commits } from "./report/permalink.ts";
import { addsToDiff, COMMENT_LIMIT, renderReport } from "./report/report.ts";

/** Its first line, by which a later run finds it. */
export const MARKER = "<!-- diffhalo:context -->";

export function earnsComment(result: Result, commentOn: Options["comment-on"]): boolean {
  return commentOn === "leads" ? result.leads.length > 0 : addsToDiff(result);
}

interface History {
  /** The comment that it replaces. */
  earlier?: string;
  /** The ids to add to its record of dismissals. */
  dismissing?: string[];
  moreUrl?: string;
}

/** All that follows the marker's line. */
export function commentText(result: Result, commits: Commits, { earlier, dismissing = [], moreUrl }: History = {}) {
  const record = nextRecord(recordIn(earlier), result, dismissing);
  const hidden = recordLine(record);
  const limit = { ...COMMENT_LIMIT, most: COMMENT_LIMIT.most - hidden.length };
  return hidden + renderReport(result, commits, limit, { moreUrl, resolved: record.resolved });
}

/** What a new pull request with this result would get, or nothing. Its links start from the repository's page. */
export function firstComment(result: Result, commentOn: Options["comment-on"]): string {
  const commits = { repositoryUrl: ".", head: result.head ?? "HEAD", mergeBase: result.base ?? "HEAD" };
  return earnsComment(result, commentOn) ? `${MARKER}\n${commentText(result, commits)}` : "";
}
