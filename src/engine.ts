import type { Context } from "./render/formats.ts";
import type { Neighbourhood } from "./render/graph.ts";
import { Printer } from "./render/printer.ts";
import { DiffNeeds } from "./strategies/diff-needs.ts";
import { packsOf } from "./strategies/diff-packs.ts";
import { contextOf } from "./strategies/diff-result.ts";
import { exploreDiff } from "./strategies/explore-diff.ts";
import { neighbourhoodOf } from "./strategies/neighbourhood.ts";
import { type DiffRequest, openChange } from "./strategies/open-change.ts";
import { recentCommits } from "./strategies/recent-commits.ts";

/** A change, with the code needed to understand it, within the budget. */
export async function diffContext(request: DiffRequest): Promise<Context> {
  return (await diffPacks(request, 1)).whole;
}

/** That context, and the change in at most `maxPacks` packs of the same budget: `[whole]` if its diff fits in one. */
export async function diffPacks(request: DiffRequest, maxPacks: number): Promise<{ whole: Context; packs: Context[] }> {
  const change = await explore(request);
  request.onStage?.("rank");
  const needs = new DiffNeeds(change.surroundings, change.printer);
  const explored = { ...change, needs, commits: await recentCommits(change, change.printer, request.historyClone) };
  request.onStage?.("select");
  const whole = contextOf(explored);
  return { whole, packs: packsOf(explored, whole, maxPacks) };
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
