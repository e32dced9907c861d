import { sum } from "./collections.ts";
import { defaultBudget } from "./config.ts";
import { entropyOf } from "./rank/pagerank.ts";
import type { Context } from "./render/formats.ts";
import type { Neighbourhood } from "./render/graph.ts";
import { toFragment } from "./render/page.ts";
import { Printer } from "./render/printer.ts";
import type { Result } from "./render/result.ts";
import { ABSENT, TOO_LARGE } from "./repo/snapshot.ts";
import { fitToBudget } from "./select/fit.ts";
import { DiffNeeds } from "./strategies/diff-needs.ts";
import { exploreDiff } from "./strategies/explore-diff.ts";
import { reportFinding } from "./strategies/finding-needs.ts";
import { neighbourhoodOf } from "./strategies/neighbourhood.ts";
import { type DiffRequest, openChange } from "./strategies/open-change.ts";
import { recentCommits } from "./strategies/recent-commits.ts";
import { reportSymbols } from "./strategies/symbol-report.ts";

const MAX_FINDINGS = 500;

/** A change, with the code needed to understand it, within the budget. */
export async function diffContext(request: DiffRequest): Promise<Context> {
  const explored = await explore(request);
  const { options, comparison, printer, surroundings } = explored;
  const { base, head, changes, after } = comparison;

  request.onStage?.("rank");
  const needs = new DiffNeeds(surroundings, printer);

  const { commits, isShallow } = explored.history.past;
  const history = {
    window: commits.length,
    shallow: isShallow,
    commits: await recentCommits(explored, printer, request.historyClone),
  };

  const { found, unchecked } = surroundings.findings;
  const findings = found.slice(0, MAX_FINDINGS).map((finding) => reportFinding(finding, printer));

  request.onStage?.("select");
  const { files } = surroundings.edits;
  const budget = options.budget ?? defaultBudget(sum(files, ({ added, removed }) => added.size + removed.size));
  const { page, markdown, tokens, ...selection } = fitToBudget(
    { base, head, history, findings, unchecked, changes, files, needsFor: needs.for, printer },
    budget,
    options,
  );

  const fragments = page.excerpts.map(toFragment);
  const { rounds, stop, ranks } = surroundings.expansion;
  const result: Result = {
    ...{ schemaVersion: 1, base, head, budget, tokens, stop: page.stop, coverage: page.coverage, files: page.files },
    ...(options.focus.length > 0 && { focus: { asked: options.focus, unmatched: surroundings.focus.unmatched } }),
    symbols: reportSymbols(surroundings, fragments, printer),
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
  return { result, markdown };
}

/** The graph that was explored round a change. */
export async function changeGraph(request: DiffRequest): Promise<Neighbourhood> {
  const { comparison, printer, surroundings } = await explore(request);
  return {
    schemaVersion: 1,
    base: comparison.base,
    head: comparison.head,
    nodes: neighbourhoodOf(surroundings, printer),
  };
}

async function explore(request: DiffRequest) {
  const change = await openChange(request);
  request.onStage?.("expand");
  const printer = new Printer(change.options.redact);
  return { ...change, printer, surroundings: exploreDiff(change, printer, request.failingTests ?? []) };
}
