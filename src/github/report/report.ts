// Assembles the report that people read in a comment, a job summary or a check run, within GitHub's size limit for it.

import { placesToCheck } from "../../render/leads.ts";
import type { Result, ResultCommit } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import type { LeadRecord } from "../lead-record.ts";
import { codeSection } from "./code.ts";
import { changedForOthers, reachesOthers, renderTable } from "./for-others.ts";
import { inertSpan } from "./inert-text.ts";
import { fateNote, leadSections } from "./leads.ts";
import { notCheckedNote } from "./not-checked.ts";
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
// What is in view stays within about a screen, so that the conversation below is not pushed away.
const ROWS_IN_VIEW = { alone: 6, underLeads: 3 };

export interface Extras {
  /** Where a reader finds what does not fit. */
  moreUrl?: string;
  resolved?: LeadRecord["resolved"];
}

/** Whether the report tells a person anything that the diff does not. */
export function addsToDiff(result: Result): boolean {
  return result.leads.length > 0 || result.unchecked.length > 0 || result.symbols.some(reachesOthers);
}

/** The result as GitHub Markdown, for a person who already has the diff. */
export function renderReport(result: Result, commits: Commits, limit: SizeLimit, extras: Extras = {}): string {
  const { moreUrl, resolved = [] } = extras;
  const changed = changedForOthers(result.symbols);
  const inView = ROWS_IN_VIEW[result.leads.length > 0 ? "underLeads" : "alone"];
  const note = (text: string) => ({ noun: "note", blocks: text ? [text] : [] });
  const rest = changed.length > inView ? `\n| and ${changed.length - inView} more, under Users | |` : "";
  const { kept, cut } = fitSections(
    [
      ...leadSections(result, commits),
      note(fateNote(result, resolved)),
      note(renderTable(changed.slice(0, inView), commits) + rest),
      note(notCheckedNote(result)),
      note(result.warnings.map((warning) => `**Config:** ${inertSpan(warning)}`).join("\n\n")),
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
  const parts = [
    `**diffhalo: ${verdictOf(result)}** at ${headLink(commits)}`,
    ...kept.map(renderSection),
    cutNote(cut, moreUrl),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Whether a comment is sure to hold the whole report. Half is left for what it remembers of earlier pushes. */
export function fitsComment(result: Result, commits: Commits): boolean {
  return renderReport(result, commits, { ...COMMENT_LIMIT, most: Infinity }).length <= COMMENT_LIMIT.most / 2;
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
  const rest = moreUrl ? `[See the full report](${moreUrl}).` : "The whole result is in `context.json`.";
  return `> Left out to fit GitHub's size limit: ${counts}. ${rest}`;
}

/** Issue numbers are written as code: as links, they would leave a backlink on every old issue. */
function renderCommit({ id, date, subject, fixes }: ResultCommit, { repositoryUrl }: Commits): string {
  const fixed = fixes.length > 0 ? `, fixes ${inertSpan(fixes.join(" "))}` : "";
  return `[${inertSpan(id.slice(0, 7))}](${repositoryUrl}/commit/${id}) ${date} ${inertSpan(subject)}${fixed}`;
}
