// The report's folded section of code.

import { fenceInfo } from "../../languages/registry.ts";
import type { ResultFragment } from "../../report/result.ts";
import { describeRange } from "../../text/lines.ts";
import { inertBlock, inertSentence, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";
import type { Section } from "./sections.ts";

/** The halo's code. The changed fragments are left out: the reader has the diff. */
export function codeSection(fragments: ResultFragment[], commits: Commits): Section {
  const halo = fragments.filter(({ role }) => role !== "changed");
  return { foldedAs: "Context", noun: "fragment", blocks: halo.map((fragment) => renderFragment(fragment, commits)) };
}

function renderFragment(fragment: ResultFragment, commits: Commits): string {
  const { path, ranges, reason, text } = fragment;
  const lines = ranges.map(describeRange).join(",");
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
