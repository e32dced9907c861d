// The Markdown form, on which the budget is measured.

import { groupBy } from "../collections.ts";
import { isFindingKind } from "../config/options.ts";
import { fenceInfo } from "../languages/registry.ts";
import { byPosition, diffLines, markerFor, type Page, type ShownFragment } from "../report/page.ts";
import { describePlace } from "../report/place.ts";
import type { NearMiss, ResultCommit, ResultFile, ResultFinding, ResultLead } from "../report/result.ts";
import { clip, plural } from "../text/wording.ts";
import { visible } from "../visible.ts";
import { placesToCheck } from "./leads.ts";
import { codeSpan, fenced } from "./markup.ts";
import { smallPatch } from "./read-patch.ts";
import { summaryOf, titleOf } from "./summary.ts";

const MAX_LABEL_LENGTH = 80;

export function renderMarkdown(page: Page): string {
  const changed = page.fragments.filter(({ role }) => role === "changed");
  const halo = page.fragments.filter(({ role }) => role !== "changed");
  const files = new Map(page.files.map((file) => [file.path, file]));
  const byPath = (fragments: ShownFragment[]) => [...groupBy(fragments, ({ path }) => path)];
  const nearMisses = page.nearMisses.slice(0, page.namedMisses).map(nearMissLine);
  const parts = [
    `# ${titleOf(page)}`,
    summaryOf(page, halo.length) + (page.fragments.length > 0 ? " `@@` gives line numbers." : ""),
    ...section("Leads", [leadLines(page).join("\n")].filter(Boolean)),
    ...section(
      "Change",
      byPath(changed).map(([path, fragments]) => changedFile(path, files.get(path), fragments)),
    ),
    ...section("Last changed by", [page.history.commits.map(commitLine).join("\n")].filter(Boolean)),
    ...section("Not shown in full", omissions(page)),
    ...section(
      page.base === null ? "Code" : "Halo",
      byPath(halo).map(([path, fragments]) => haloFile(path, fragments)),
    ),
    ...section("Next likeliest, not shown", [nearMisses.join("\n")].filter(Boolean)),
  ];
  return `${parts.join("\n\n")}\n`;
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

export function fileHeading(path: string, file?: ResultFile): string {
  const moved = file?.previousPath === undefined ? "" : ` from ${codeSpan(file.previousPath)}`;
  const notes = [file && file.status !== "modified" && `${file.status}${moved}`, file?.note].filter(Boolean);
  return `### ${codeSpan(path)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function changedFile(path: string, file: ResultFile | undefined, fragments: ShownFragment[]): string {
  const lines = fragments.flatMap(({ runs, symbol, redacted }) =>
    runs.flatMap((run, index) => {
      const remark = index === 0 ? [nestedName(symbol), redacted && "(redacted)"].filter(Boolean).join(" ") : "";
      return [markerFor(run, remark), ...diffLines(run)];
    }),
  );
  return `${fileHeading(path, file)}\n${fenced(lines.join("\n"), "diff")}`;
}

function haloFile(path: string, unordered: ShownFragment[]): string {
  const fragments = unordered.toSorted((a, b) => byPosition(a.runs[0] ?? [], b.runs[0] ?? []));
  // A reason holds until the next is given.
  const remarks = fragments.map(remarkFor).map((remark, at, all) => (remark === all[at - 1] ? "" : remark));
  const runs = fragments
    .flatMap(({ runs }, at) => runs.map((run, index) => ({ run, remark: index === 0 ? remarks[at] : "" })))
    .sort((a, b) => byPosition(a.run, b.run));
  // A run with nothing to remark needs no marker of its own if it goes on from the one before.
  const blocks: typeof runs = [];
  for (const { run, remark } of runs) {
    const last = blocks.at(-1);
    const [end, start] = [last?.run.at(-1), run[0]];
    const goesOn = end && start && end.cell === start.cell && end.line === start.line - 1;
    if (last && !remark && goesOn) last.run = [...last.run, ...run];
    else blocks.push({ run, remark });
  }
  const lines = blocks.flatMap(({ run, remark }) => [markerFor(run, remark), ...run.map(({ text }) => text)]);
  return `${fileHeading(path)}\n${fenced(lines.join("\n"), fenceInfo(path))}`;
}

export function remarkFor({ symbol, reason, redacted }: Pick<ShownFragment, "symbol" | "reason" | "redacted">): string {
  const name = nestedName(symbol);
  return `${name && `${name}: `}${visible(reason)}${redacted ? " (redacted)" : ""}`;
}

/** A plain name is on the signature below; only one that names its container adds anything. */
function nestedName(symbol: string | null): string {
  return symbol && /^\S+\.\S+$/.test(symbol) ? visible(clip(symbol, MAX_LABEL_LENGTH)) : "";
}

export function omissionLine({ path, reason }: Page["omitted"][number], file?: ResultFile): string {
  const moved = file?.previousPath === undefined ? "" : ` (was ${codeSpan(file.previousPath)})`;
  return `- ${codeSpan(path)}: ${reason}${moved}`;
}

function omissions({ omitted, namedOmissions, files }: Page): string[] {
  if (omitted.length === 0) return [];
  const byPath = new Map(files.map((file) => [file.path, file]));
  const named = omitted.slice(0, namedOmissions).map((entry) => omissionLine(entry, byPath.get(entry.path)));
  const rest = omitted.length - named.length;
  return [[...named, ...(rest > 0 ? [`- ${plural(rest, named.length > 0 ? "more file" : "file")}`] : [])].join("\n")];
}

/** A finding is stated, and a softer lead is given with its chance. */
export function markdownLead(lead: ResultFinding & Partial<ResultLead>): string {
  const { kind, message, confidence = 1 } = lead;
  const chance = isFindingKind(kind) ? "" : ` (${Math.round(100 * confidence)}%)`;
  const sentence = `- ${kind}${chance} at ${codeSpan(describePlace(lead))}: ${codeSpan(message)}`;
  const edit = smallPatch(lead).filter((row) => !row.startsWith(" "));
  return edit.length > 0
    ? `${sentence}. Suggested:\n${fenced(edit.join("\n"), "diff").replace(/^/gm, "  ")}`
    : sentence;
}

/** The first leads and findings, a count of the rest, and what was not searched. */
function leadLines(page: Page): string[] {
  const { namedLeads: named, unchecked } = page;
  const all = placesToCheck(page);
  const rest = all.length - named;
  const unread = unchecked.filter(({ reason }) => reason).length;
  return [
    ...all.slice(0, named).map(markdownLead),
    ...(rest > 0 ? [`- ${plural(rest, named > 0 ? "more place" : "place")} to check`] : []),
    ...(unread > 0 ? [`- unchecked: ${plural(unread, "source file")}`] : []),
    ...(unchecked.length > unread ? [`- unchecked: some users of ${plural(unchecked.length - unread, "name")}`] : []),
  ];
}

export function nearMissLine({ symbol, reason, ...place }: NearMiss): string {
  const remark = `${symbol && symbol !== "default" ? `${clip(symbol, MAX_LABEL_LENGTH)}: ` : ""}${reason}`;
  return `- ${codeSpan(`${describePlace(place)} ${remark}`)}`;
}

/** Subjects and references are code, so that pasting this on GitHub mentions nobody and links nothing. */
export function commitLine({ id, date, subject, paths, fixes, mentions }: ResultCommit): string {
  const others = mentions.filter((name) => !subject.includes(name));
  const notes = [
    `in ${paths.map(codeSpan).join(", ")}`,
    fixes.length > 0 && `fixes ${codeSpan(fixes.join(" "))}`,
    others.length > 0 && `see ${codeSpan(others.join(" "))}`,
  ];
  return `- ${id.slice(0, 7)} ${date} ${codeSpan(subject)} (${notes.filter(Boolean).join("; ")})`;
}
