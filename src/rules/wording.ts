// Says what a rule does, and where the change did it, in words that are literally true of one match.

import { sourceOf, type Tree } from "../syntax/tree.ts";
import { plural } from "../text/wording.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import type { Match } from "./match.ts";
import type { Rewrite } from "./rewrites.ts";
import { type Rule, rewrittenOf } from "./rule.ts";

const LONGEST_QUOTE = 80;

export function wordRule(rule: Rule, match: Match, file: SourceFile): string {
  const { shape, before, uses } = rule;
  const where = wordPlaces(causeOf(rule), uses.length, file);
  const [was, now, found] = [before, rewrittenOf(rule), match.nodes].map(quoted);
  if (shape === "inserts")
    return `has the same sort of code as that to which this change adds ${now ?? "more"} ${where}`;
  const [verb, result] = shape === "deletes" ? ["removes", ""] : ["rewrites", now ? ` to ${now}` : ""];
  if (was && found === was) return `still has ${was}, which this change ${verb}${result} ${where}`;
  if (was && found) return `still has ${found}, while this change ${verb} ${was}${result} ${where}`;
  return `still has the same sort of code as this change ${verb} ${where}`;
}

/** Where the change made an edit `count` times, to a reader who is in the file `from`. */
export function wordPlaces({ file, line }: Place, count: number, from: SourceFile): string {
  const others = count > 1 ? `, and likewise in ${plural(count - 1, "other place")}` : "";
  return `at ${file === from ? `line ${line}` : `${file.path}:${line}`}${others}`;
}

/** The first changed line, in head. */
export function causeOf({ head, edits: [{ within, after, at }] }: Rewrite): Place {
  const near = after.find(({ kind }) => kind) ?? within.after.children[at.after] ?? within.after.children.at(-1);
  return { file: head, line: (near ?? within.after).line };
}

function quoted(run: Tree[]): string | undefined {
  const code = run[0] ? sourceOf(run[0], run.at(-1)) : "";
  return code !== "" && code.length <= LONGEST_QUOTE && !/[`\n]/.test(code) ? `\`${code}\`` : undefined;
}
