import { groupBy, sum } from "../collections.ts";
import { fenceInfo } from "../languages/registry.ts";
import { byPosition, diffLines, markerFor, type Page, type ShownFragment } from "../report/page.ts";
import type { ResultFile } from "../report/result.ts";
import { clip, plural } from "../text/wording.ts";
import { findingLines } from "./findings.ts";
import { commitLine, shallowNote } from "./history.ts";
import { codeSpan, fenced, visible } from "./markup.ts";

const MAX_LABEL_LENGTH = 80;

const STOPS: Record<Page["stop"], string> = {
  exhausted: "nothing more was found",
  "low-gain": "the rest adds little",
  budget: "the budget is spent",
  "fragment-limit": "the fragment limit is reached",
};

/** The form that the budget is measured on. */
export function renderMarkdown(page: Page): string {
  const changed = page.excerpts.filter(({ role }) => role === "changed");
  const halo = page.excerpts.filter(({ role }) => role !== "changed");
  const files = new Map(page.files.map((file) => [file.path, file]));
  const byPath = (excerpts: ShownFragment[]) => [...groupBy(excerpts, ({ path }) => path)];
  const parts = [
    ...header(page, halo.length),
    ...section("Findings", [findingLines(page, page.namedFindings).join("\n")].filter(Boolean)),
    ...section(
      "Change",
      byPath(changed).map(([path, excerpts]) => changedFile(path, files.get(path), excerpts)),
    ),
    ...section("Last changed by", [page.history.commits.map(commitLine).join("\n")].filter(Boolean)),
    ...section("Not shown in full", omissions(page)),
    ...section(
      page.base === null ? "Code" : "Halo",
      byPath(halo).map(([path, excerpts]) => haloFile(path, excerpts)),
    ),
  ];
  return `${parts.join("\n\n")}\n`;
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

export function titleOf({ base, head }: Pick<Page, "base" | "head">): string {
  const at = head?.slice(0, 7);
  return base === null
    ? `Context at ${at ?? "the working tree"}`
    : `Context for ${base.slice(0, 7)}..${at ?? "working tree"}`;
}

export function endingOf(stop: Page["stop"], leftOut: number): string {
  return `${leftOut > 0 ? `${leftOut} left out, as ` : ""}${STOPS[stop]}.`;
}

function header({ base, head, files, stop, coverage, leftOut, excerpts, history }: Page, haloSize: number): string[] {
  const [title, ending] = [`# ${titleOf({ base, head })}`, endingOf(stop, leftOut)];
  if (base === null) {
    const summary =
      haloSize > 0
        ? `${plural(haloSize, "fragment")}; ${ending} \`@@\` gives line numbers.`
        : `No code is shown: ${ending}`;
    return [title, [summary, shallowNote(history)].join(" ").trim()];
  }
  if (files.length === 0) return [title, "No changes."];
  const lines = `+${sum(files, ({ added }) => added)} -${sum(files, ({ removed }) => removed)}`;
  const sentences = [
    `${plural(files.length, "file")} changed (${lines}).`,
    `Halo: ${plural(haloSize, "fragment")}, ${Math.floor(100 * coverage)}% of direct needs;`,
    ending,
    shallowNote(history),
    excerpts.length > 0 ? "`@@` gives line numbers." : "",
  ];
  return [title, sentences.filter(Boolean).join(" ")];
}

export function fileHeading(path: string, file?: ResultFile): string {
  const moved = file?.previousPath === undefined ? "" : ` from ${codeSpan(file.previousPath)}`;
  const notes = [file && file.status !== "modified" && `${file.status}${moved}`, file?.note].filter(Boolean);
  return `### ${codeSpan(path)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function changedFile(path: string, file: ResultFile | undefined, excerpts: ShownFragment[]): string {
  const lines = excerpts.flatMap(({ runs, symbol, redacted }) =>
    runs.flatMap((run, index) => {
      const remark = index === 0 ? [nestedName(symbol), redacted && "(redacted)"].filter(Boolean).join(" ") : "";
      return [markerFor(run, remark), ...diffLines(run)];
    }),
  );
  return `${fileHeading(path, file)}\n${fenced(lines.join("\n"), "diff")}`;
}

function haloFile(path: string, excerpts: ShownFragment[]): string {
  const runs = excerpts
    .flatMap((excerpt) => excerpt.runs.map((run, index) => ({ run, remark: index === 0 ? remarkFor(excerpt) : "" })))
    .sort((a, b) => byPosition(a.run, b.run));
  // A run with nothing to remark needs no marker of its own if it goes on from the one before.
  const blocks: typeof runs = [];
  for (const { run, remark } of runs) {
    const last = blocks.at(-1);
    if (last && !remark && last.run.at(-1)?.line === (run[0]?.line ?? 0) - 1) last.run = [...last.run, ...run];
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
