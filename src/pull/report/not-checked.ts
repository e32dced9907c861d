// The report's note on what was not checked, so that silence is never taken for more than it is.

import { posix } from "node:path";
import { groupBy } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import { languageOf } from "../../languages/registry.ts";
import { describeUnchecked } from "../../report/failures.ts";
import type { Result } from "../../report/result.ts";
import { firstFew, plural } from "../../text/wording.ts";
import { inertName } from "./inert-text.ts";
import type { Section } from "./sections.ts";

const MOST_NAMED = 4;

/** Source in which a finding may have been missed. Empty when there is none. */
export function uncheckedNote({ unchecked }: Result): string {
  return unchecked.length > 0
    ? `**Not checked:** findings may be missing for ${describeUnchecked(unchecked, inertName)}.`
    : "";
}

/** The lesser limits of a run. Few readers act on them, so they are folded. */
export function limitsSection({ unchecked, checked }: Result): Section {
  // Config has no syntax to follow: text is how it is meant to be read.
  const unparsed = (checked?.asText ?? []).filter((path) => classify(path).format !== "config");
  // The checks parse all source, though the halo may have stopped. What they could not parse is `unchecked`.
  const source = unparsed.filter((path) => languageOf(path) && !unchecked.some(({ name }) => name === path));
  const others = unparsed.filter((path) => !languageOf(path));
  const byEnding = groupBy(others, (path) => posix.extname(path) || posix.basename(path));
  const endings = Array.from(byEnding, ([ending, { length }]) => plural(length, `${inertName(ending)} file`));
  const parts = [
    source.length > 0 && `anything but breaks in ${plural(source.length, "file")} of this wide change`,
    checked?.twinsUnsearched && "twins of some edits",
    endings.length > 0 && `the syntax of ${firstFew(endings, MOST_NAMED)}`,
  ].filter(Boolean);
  return { foldedAs: "Not followed", noun: "limit", blocks: parts.map((part) => `- ${part}`) };
}
