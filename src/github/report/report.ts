// Assembles the report that people read in a comment, a job summary or a check run, within GitHub's size limit for it.

import type { Result, ResultCommit, ResultSymbol } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { codeSections } from "./code.ts";
import { findingSections, isAboutCode } from "./findings.ts";
import { inertSpan } from "./inert-text.ts";
import { type Commits, headLink } from "./permalink.ts";
import { fitSections, renderSection } from "./sections.ts";
import { linkedSymbols, renderSymbol } from "./symbols.ts";

export interface SizeLimit {
  most: number;
  measure: (text: string) => number;
}

export const COMMENT_LIMIT: SizeLimit = { most: 65_000, measure: (text) => text.length };
export const SUMMARY_LIMIT: SizeLimit = { most: 1024 * 1024, measure: (text) => Buffer.byteLength(text) };

// Room for what surrounds the blocks: the totals, the tags of each section, the note on cuts and a comment's marker.
const FRAME_SIZE = 2000;
// What is in view stays within about a screen, so that the conversation below is not pushed away.
const UNFOLDED_SYMBOLS = 8;
const UNFOLDED_LINES = 32;

/** Whether the report tells a person anything that the diff does not. */
export function addsToDiff(result: Result): boolean {
  return result.findings.some(isAboutCode) || linkedSymbols(result.symbols).length > 0;
}

/** The result as GitHub Markdown, for a person who already has the diff. */
export function renderReport(result: Result, commits: Commits, limit: SizeLimit, moreUrl?: string): string {
  const { main, tests } = setTestsAside(result.symbols);
  const render = (symbols: ResultSymbol[]) => linkedSymbols(symbols).map((symbol) => renderSymbol(symbol, commits));
  const blocks = render(main);
  const inView = countInView(blocks);
  const { kept, cut } = fitSections(
    [
      ...findingSections(result, commits),
      { noun: "symbol", blocks: blocks.slice(0, inView) },
      { noun: "symbol", blocks: blocks.slice(inView), foldedAs: "More changes" },
      { noun: "test", blocks: render(tests), foldedAs: "What the changed tests use" },
      {
        noun: "commit",
        blocks: result.history.commits.map((commit) => renderCommit(commit, commits)),
        foldedAs: "Last changed by",
      },
      ...codeSections(result.fragments, commits),
    ],
    limit.most - FRAME_SIZE,
    limit.measure,
  );
  const parts = [totalsLine(result, commits), ...kept.map(renderSection), cutNote(cut, moreUrl)];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

// That a new test relies on the code it tests is no news, unless there is nothing else to say.
function setTestsAside(symbols: ResultSymbol[]): { main: ResultSymbol[]; tests: ResultSymbol[] } {
  const main = symbols.filter(({ kind }) => kind !== "test");
  if (linkedSymbols(main).length === 0) return { main: symbols, tests: [] };
  return { main, tests: symbols.filter(({ kind }) => kind === "test") };
}

function countInView(blocks: string[]): number {
  let lines = 0;
  return blocks.slice(0, UNFOLDED_SYMBOLS).filter((block, index) => {
    lines += block.split("\n").length;
    return index === 0 || lines <= UNFOLDED_LINES;
  }).length;
}

function totalsLine(result: Result, commits: Commits): string {
  const title = `**diffhalo** at ${headLink(commits)}`;
  const found = result.findings.length > 0 && `**${plural(result.findings.length, "finding")}**`;
  if (linkedSymbols(result.symbols).length === 0) {
    return `${title}: ${found || "found no callers, dependencies or tests outside the diff."}`;
  }
  const { main, tests } = setTestsAside(result.symbols);
  const total = (relation: "callers" | "dependencies" | "tests", noun: string, suffix = "") => {
    const count = distinctSites(main.map((symbol) => symbol[relation]));
    return count > 0 ? plural(count, noun) + suffix : "";
  };
  const totals = [
    found,
    plural(main.length, "changed symbol"),
    total("callers", "outside use"),
    total("dependencies", "definition", " relied on"),
    total("tests", "test reference"),
    tests.length > 0 && plural(tests.length, "changed test"),
  ];
  return `${title}: ${totals.filter(Boolean).join(" · ")}`;
}

// Sites beyond those listed cannot be compared, so each of them counts as one.
function distinctSites(lists: ResultSymbol["callers"][]): number {
  const listed = new Set(lists.flatMap(({ sites }) => sites.map(({ path, line }) => `${line}:${path}`)));
  return lists.reduce((sum, { total, sites }) => sum + total - sites.length, listed.size);
}

function cutNote(cut: Map<string, number>, moreUrl?: string): string {
  if (cut.size === 0) return "";
  const counts = [...cut].map(([noun, count]) => plural(count, noun)).join(" and ");
  const rest = moreUrl ? `[See the full report](${moreUrl}).` : "The whole result is in `context.json`.";
  return `> Left out to fit GitHub's size limit: ${counts}. ${rest}`;
}

/** Issue numbers are written as code: as links, they would leave a backlink on every old issue. */
function renderCommit({ id, date, subject, fixes }: ResultCommit, { repositoryUrl }: Commits): string {
  const fixed = fixes.length > 0 ? `, fixes ${inertSpan(fixes.join(" "))}` : "";
  return `[${inertSpan(id.slice(0, 7))}](${repositoryUrl}/commit/${id}) ${date} ${inertSpan(subject)}${fixed}`;
}
