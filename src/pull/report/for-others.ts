// The report's few lines on what changed for others.

import { wordForOthers } from "../../render/for-others.ts";
import type { ResultNotice } from "../../report/result.ts";
import { inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

/** `most` names of each kind are given. With `commits`, each is a link. Empty when there is nothing to tell. */
export function forOthersNote(notices: ResultNotice[], most: number, commits?: Commits): string {
  const quote = (text: string, notice?: ResultNotice) =>
    commits && notice ? `[${inertSpan(text)}](${permalink(commits, notice, notice.line)})` : inertSpan(text);
  const lines = wordForOthers(notices, { quote, most }).map(({ topic, text }) => `- ${topic}: ${text}`);
  return lines.length > 0 ? ["**For others**", ...lines].join("\n") : "";
}
