// Says what a rule does, and where the change did it, in words that are literally true of one match.

import { unique } from "../collections.ts";
import { sourceOf, type Tree } from "../syntax/tree.ts";
import { plural } from "../text/wording.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import type { Match } from "./match.ts";
import type { Rewrite } from "./rewrites.ts";
import { rewrittenOf } from "./rule.ts";
import type { Application } from "./together.ts";

const LONGEST_QUOTE = 80;

/** `also` are the other edits of the same statement that apply there. */
export function wordRule({ rule, match }: Application, also: Application[], file: SourceFile): string {
  const { shape, before, uses } = rule;
  if (also.length > 0) {
    const all = [{ rule, match }, ...also].toSorted((a, b) => startOf(a.match) - startOf(b.match));
    const [found, was] = [all.map((one) => one.match.nodes), all.map((one) => one.rule.before)].map((runs) =>
      unique(runs.map(quotedStart)).join(" and "),
    );
    const where = wordPlaces(causeOf(rule), 1, file);
    return `still has ${found}, ${found === was ? "which this change rewrites" : `while this change rewrites ${was}`} ${where}`;
  }
  const where = wordPlaces(causeOf(rule), uses.length, file);
  if (shape === "inserts") {
    const { side, model, found } = neighbourOf({ rule, match });
    const [was, is, added] = [[model], [found], rule.edits[0].after.filter(({ kind }) => kind)].map(quotedStart);
    return `has ${is} with no ${added} ${side} it, which this change adds ${side} ${was === is ? "the same code" : was} ${where}`;
  }
  const [was, found, now] = [quotedStart(before), quotedStart(match.nodes), quoted(rewrittenOf(rule))];
  const [verb, result] = shape === "deletes" ? ["removes", ""] : ["rewrites", now ? ` to ${now}` : ""];
  return found === was
    ? `still has ${was}, which this change ${verb}${result} ${where}`
    : `still has ${found}, while this change ${verb} ${was}${result} ${where}`;
}

/** The code that an insertion stands beside, in the change and at the match. A long one above would show only its end. */
export function neighbourOf({ rule, match }: Application): { side: "after" | "before"; model: Tree; found: Tree } {
  const [{ within, at }] = rule.edits;
  const isAbove = (node: Tree) => within.before.children.indexOf(node) < at.before;
  const code = rule.before.filter(({ kind }) => kind);
  const [above, below] = [code.findLast(isAbove), code.find((node) => !isAbove(node))];
  const model = ((above?.line === above?.lastLine ? above : undefined) ?? below ?? above ?? rule.before[0]) as Tree;
  return { side: isAbove(model) ? "after" : "before", model, found: match.partners.get(model) as Tree };
}

function startOf({ nodes: [first] }: Match): number {
  return first?.start ?? 0;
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

/** Code that cannot be quoted whole is known by how it starts. */
function quotedStart(run: Tree[]): string {
  const [start = ""] = run[0] ? sourceOf(run[0], run.at(-1)).split(/[`\n]/, 1) : [];
  return quoted(run) ?? `\`${start.slice(0, LONGEST_QUOTE).trimEnd()} …\``;
}
