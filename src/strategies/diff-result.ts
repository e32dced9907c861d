import { sum, unique } from "../collections.ts";
import { defaultBudget } from "../config.ts";
import type { EditedFile } from "../graph/edit-set.ts";
import { entropyOf } from "../rank/pagerank.ts";
import type { Context } from "../render/formats.ts";
import { toFragment } from "../render/page.ts";
import type { Printer } from "../render/printer.ts";
import type { Result } from "../render/result.ts";
import { ABSENT, TOO_LARGE } from "../repo/snapshot.ts";
import { fitToBudget } from "../select/fit.ts";
import type { DiffNeeds } from "./diff-needs.ts";
import type { DiffSurroundings } from "./explore-diff.ts";
import { reportFinding } from "./finding-needs.ts";
import type { OpenChange } from "./open-change.ts";
import { reportSymbols } from "./symbol-report.ts";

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
  const { base, head, after } = comparison;
  const { past } = explored.history;
  const history = { window: past.commits.length, shallow: past.isShallow, commits };
  const { found, unchecked } = surroundings.findings;
  const findings = found.slice(0, MAX_FINDINGS).map((finding) => reportFinding(finding, printer));

  const { files } = surroundings.edits;
  const budget = options.budget ?? defaultBudget(sum(files, ({ added, removed }) => added.size + removed.size));
  const subject = part
    ? { ...part, changes: part.files.map(({ change }) => change), needsFor: needs.forPart }
    : { files, changes: comparison.changes, needsFor: needs.for };
  const { page, markdown, tokens, ...selection } = fitToBudget(
    { base, head, history, findings, unchecked, printer, ...subject },
    budget,
    options,
  );

  const paths = new Set(subject.changes.flatMap(({ path, basePath }) => [path, basePath]));
  const fragments = page.excerpts.map(toFragment);
  const { rounds, stop, ranks } = surroundings.expansion;
  const result: Result = {
    ...{ schemaVersion: 1, base, head, budget, tokens, stop: page.stop, coverage: page.coverage, files: page.files },
    ...(options.focus.length > 0 && { focus: { asked: options.focus, unmatched: surroundings.focus.unmatched } }),
    symbols: reportSymbols(surroundings, fragments, printer).filter(({ path }) => !part || paths.has(path)),
    fragments,
    history: page.history,
    findings,
    unchecked,
    omitted: page.omitted,
    diagnostics: {
      scannedFiles: after.files.size,
      skippedFiles: [...after.unread.values()].filter((why) => why === TOO_LARGE || why === ABSENT).length,
      ...{ rounds, expansionStop: stop, entropy: Number(entropyOf(ranks.values()).toFixed(2)) },
      ...{ ...selection, leftOut: page.leftOut },
    },
  };
  const failing: readonly string[] = options["fail-on"];
  const failures = unique(found.map(({ kind }) => kind)).filter((kind) => failing.includes(kind));
  return { result, markdown, failures };
}
