// The report's folded sections of code, one for each role.

import { fenceInfo } from "../../languages/registry.ts";
import type { ResultFragment } from "../../report/result.ts";
import { inertBlock, inertSentence, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";
import type { Section } from "./sections.ts";

const TITLES = new Map([
  ["caller", "Callers"],
  ["definition", "Definitions"],
  ["test", "Tests"],
  ["config", "Config"],
  ["doc", "Docs"],
]);
const OTHER_TITLE = "Related code";

/** The halo's code, folded by role. The changed fragments are left out: the reader has the diff. */
export function codeSections(fragments: ResultFragment[], commits: Commits): Section[] {
  const halo = fragments.filter(({ role }) => role !== "changed");
  return [...TITLES.values(), OTHER_TITLE].map((title) => ({
    foldedAs: title,
    noun: "fragment",
    blocks: halo
      .filter(({ role }) => (TITLES.get(role) ?? OTHER_TITLE) === title)
      .map((fragment) => renderFragment(fragment, commits)),
  }));
}

function renderFragment(fragment: ResultFragment, commits: Commits): string {
  const { path, ranges, reason, text } = fragment;
  const lines = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
  const url = permalink(commits, fragment, ranges[0]?.[0] ?? 1, ranges.at(-1)?.[1]);
  const notes = [
    fragment.cell && `cell ${fragment.cell}`,
    fragment.side === "base" && "before the change",
    fragment.redacted && "redacted",
    fragment.truncated && "long lines cut",
  ].filter(Boolean);
  const heading = `**[${inertSpan(`${path}:${lines}`)}](${url})** ${inertSentence(reason)}`;
  return `${heading}${notes.length > 0 ? ` _(${notes.join(", ")})_` : ""}\n\n${inertBlock(text, fenceInfo(path))}`;
}
