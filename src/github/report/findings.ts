// The report's findings, and its note on what was not checked.

import type { Result, ResultFinding } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { inertName, inertSentence, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";
import type { Section } from "./sections.ts";

const UNFOLDED_FINDINGS = 10;
const NAMED_UNCHECKED = 5;

/** False for a finding drawn only from history, which is listed in a comment but is too weak to cause one. */
export function isAboutCode({ kind }: ResultFinding): boolean {
  return kind !== "usual-companion";
}

/** What the change probably missed, and what was not searched. */
export function findingSections({ findings, unchecked }: Result, commits: Commits): Section[] {
  const blocks = findings.map((finding) => renderFinding(finding, commits));
  return [
    { noun: "finding", blocks: blocks.slice(0, UNFOLDED_FINDINGS) },
    { noun: "note", blocks: unchecked.length > 0 ? [uncheckedNote(unchecked)] : [] },
    { noun: "finding", blocks: blocks.slice(UNFOLDED_FINDINGS), foldedAs: "More findings" },
  ];
}

function renderFinding(finding: ResultFinding, commits: Commits): string {
  const { kind, path, line, cell, message } = finding;
  const place = `[${inertSpan(`${path}:${line}`)}](${permalink(commits, finding, line)})${cell ? ` (cell ${cell})` : ""}`;
  return `${isAboutCode(finding) ? "⚠️" : "💡"} **${kind}** at ${place}: ${inertSentence(message)}`;
}

function uncheckedNote(unchecked: Result["unchecked"]): string {
  const names = unchecked
    .slice(0, NAMED_UNCHECKED)
    .map(({ name, files }) => `${inertName(name)} (${plural(files, "file")})`);
  const rest = unchecked.length - names.length;
  return `**Unchecked:** findings may be missing for ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`;
}
