// Assembles the full report, for a job summary, a check run or a comment, within its size limit.

import { placesToCheck } from "../../render/leads.ts";
import type { Result, ResultCommit } from "../../report/result.ts";
import { clip, plural } from "../../text/wording.ts";
import type { LeadRecord } from "../lead-record.ts";
import { codeSection } from "./code.ts";
import { forOthersNote } from "./for-others.ts";
import { inertSpan } from "./inert-text.ts";
import { dismissalHint, fateNote, leadSections } from "./leads.ts";
import { limitsSection, uncheckedNote } from "./not-checked.ts";
import { type Commits, headLink } from "./permalink.ts";
import { fitSections, renderSection } from "./sections.ts";
import { linkedSymbols, renderSymbol } from "./symbols.ts";

export interface SizeLimit {
  most: number;
  measure: (text: string) => number;
}

export const COMMENT_LIMIT: SizeLimit = { most: 65_000, measure: (text) => text.length };
export const SUMMARY_LIMIT: SizeLimit = { most: 1024 * 1024, measure: (text) => Buffer.byteLength(text) };

// Room for what surrounds the blocks: the title, the tags of each section, the note on cuts and a comment's marker.
const FRAME_SIZE = 2000;
/** Of the warnings, and of each kind in the summary. */
const MOST_NAMED = 6;
const LONGEST_WARNING = 500;

export interface Extras {
  /** Where a reader finds what does not fit. */
  moreUrl?: string;
  resolved?: LeadRecord["resolved"];
  /** As the forge says. Unset: true. */
  hasCommands?: boolean;
}

/** The result as Markdown, for a person who already has the diff. */
export function renderReport(result: Result, commits: Commits, limit: SizeLimit, extras: Extras = {}): string {
  const { moreUrl, resolved = [], hasCommands = true } = extras;
  const hint = dismissalHint(result, hasCommands);
  const note = (text: string) => ({ noun: "note", blocks: text ? [text] : [] });
  const { kept, cut } = fitSections(
    [
      ...leadSections(result, commits),
      note(fateNote(result, resolved)),
      note(hint && `<sub>${hint}</sub>`),
      note(forOthersNote(result.forOthers, MOST_NAMED, commits)),
      note(uncheckedNote(result)),
      note(warningsNote(result)),
      limitsSection(result),
      {
        noun: "symbol",
        blocks: linkedSymbols(result.symbols).map((symbol) => renderSymbol(symbol, commits)),
        foldedAs: "Users",
      },
      {
        noun: "commit",
        blocks: result.history.commits.map((commit) => renderCommit(commit, commits)),
        foldedAs: "Last changed by",
      },
      codeSection(result.fragments, commits),
    ],
    limit.most - FRAME_SIZE,
    limit.measure,
  );
  const parts = [titleOf(result, commits), ...kept.map(renderSection), cutNote(cut, moreUrl)];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function titleOf(result: Result, commits: Commits): string {
  return `**diffhalo: ${verdictOf(result)}** at ${headLink(commits)}`;
}

export function warningsNote({ warnings }: Result): string {
  const named = warnings.slice(0, MOST_NAMED).map((warning) => inertSpan(clip(warning, LONGEST_WARNING)));
  const rest = warnings.length > MOST_NAMED ? [`and ${warnings.length - MOST_NAMED} more`] : [];
  return [...named, ...rest].map((text) => `**Config:** ${text}`).join("\n\n");
}

export function verdictOf(result: Result): string {
  const { length } = placesToCheck(result);
  const leads = length > 0 ? `${plural(length, "place")} to check` : "no leads";
  return result.unchecked.length > 0 ? `${leads}, some source unchecked` : leads;
}

function cutNote(cut: Map<string, number>, moreUrl?: string): string {
  if (cut.size === 0) return "";
  const counts = [...cut]
    .map(([noun, count]) => plural(count, noun))
    .join(", ")
    .replace(/, (?!.*, )/, " and ");
  const rest = moreUrl ? `[See the full report](${moreUrl}).` : "`diffhalo diff --format json` gives the whole result.";
  return `> Left out to fit the size limit: ${counts}. ${rest}`;
}

/** Issue numbers are written as code: as links, they would leave a backlink on every old issue. */
function renderCommit({ id, date, subject, fixes }: ResultCommit, { repositoryUrl }: Commits): string {
  const fixed = fixes.length > 0 ? `, fixes ${inertSpan(fixes.join(" "))}` : "";
  return `[${inertSpan(id.slice(0, 7))}](${repositoryUrl}/commit/${id}) ${date} ${inertSpan(subject)}${fixed}`;
}
