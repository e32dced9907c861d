import type { EditedFile } from "../change/edit-set.ts";
import { sum, unique } from "../collections.ts";
import { defaultBudget } from "../config/options.ts";
import type { DiffSurroundings } from "../rank/diff-ranking.ts";
import { fitToBudget } from "../render/fit.ts";
import type { Context } from "../render/formats.ts";
import { neighbourhoodOf } from "../report/neighbourhood.ts";
import type { Printer } from "../report/printer.ts";
import type { Result } from "../report/result.ts";
import { reportSymbols } from "../report/symbols.ts";
import type { OpenChange } from "../workspace/open.ts";
import type { DiffNeeds } from "./diff-needs.ts";
import { reportFinding } from "./finding-needs.ts";
import { resultOf } from "./result.ts";

const MAX_FINDINGS = 500;

/** All that is known of a change before the budget is spent. */
export interface ExploredDiff extends OpenChange {
  printer: Printer;
  surroundings: DiffSurroundings;
  needs: DiffNeeds;
  commits: Result["history"]["commits"];
}

/** One pack of a change that is split. */
interface Part {
  files: EditedFile[];
  /** What it must say that no pack holds. */
  omitted: Result["omitted"];
}

/** Spends the budget on the change, or on one part of it. */
export function contextOf(explored: ExploredDiff, part?: Part): Context {
  const { options, comparison, printer, surroundings, needs, commits } = explored;
  const { base, head } = comparison;
  const { past } = explored.history;
  const history = { window: past.commits.length, shallow: past.isShallow, commits };
  const { found, unchecked } = surroundings.findings;
  const findings = found.slice(0, MAX_FINDINGS).map((finding) => reportFinding(finding, printer));

  const { files } = surroundings.edits;
  const budget = options.budget ?? defaultBudget(sum(files, ({ added, removed }) => added.size + removed.size));
  const subject = part
    ? { ...part, changes: part.files.map(({ change }) => change), needsFor: needs.forPart }
    : { files, changes: comparison.changes, needsFor: needs.for };
  const fitted = fitToBudget({ base, head, history, findings, unchecked, printer, ...subject }, budget, options);

  const paths = new Set(subject.changes.flatMap(({ path, basePath }) => [path, basePath]));
  const common = resultOf(fitted, budget, surroundings);
  const result: Result = {
    ...common,
    symbols: reportSymbols(surroundings, common.fragments, printer).filter(({ path }) => !part || paths.has(path)),
    ...(options.focus.length > 0 && { focus: { asked: options.focus, unmatched: surroundings.focus.unmatched } }),
  };
  const failing: readonly string[] = options["fail-on"];
  const failures = unique(found.map(({ kind }) => kind)).filter((kind) => failing.includes(kind));
  return { result, markdown: fitted.markdown, failures, graph: neighbourhoodOf(surroundings, printer) };
}
