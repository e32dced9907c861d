import { DiffhaloError } from "./errors.ts";
import { recentCommits } from "./history/recent-commits.ts";
import { exploreDiff } from "./rank/diff-ranking.ts";
import { exploreTask } from "./rank/task-ranking.ts";
import type { Context } from "./render/formats.ts";
import type { Neighbourhood } from "./render/graph.ts";
import { neighbourhoodOf } from "./report/neighbourhood.ts";
import { Printer } from "./report/printer.ts";
import { reportSymbols } from "./report/symbols.ts";
import { DiffNeeds } from "./strategies/diff-needs.ts";
import { packsOf } from "./strategies/diff-packs.ts";
import { contextOf } from "./strategies/diff-result.ts";
import { addSymbolNeeds } from "./strategies/symbol-needs.ts";
import { taskNeeds } from "./strategies/task/task-needs.ts";
import { treeContextOf } from "./strategies/task/task-result.ts";
import { type DiffRequest, openChange, openTree, type TreeRequest } from "./workspace/open.ts";

/** A change, with the code needed to understand it, within the budget. */
export async function diffContext(request: DiffRequest): Promise<Context> {
  return (await diffPacks(request, 1)).whole;
}

/** That context, and the change in at most `maxPacks` packs of the same budget: `[whole]` if its diff fits in one. */
export async function diffPacks(request: DiffRequest, maxPacks: number): Promise<{ whole: Context; packs: Context[] }> {
  const change = await openChange(request);
  const printer = new Printer(change.options.redact);
  // Git blames the edited lines on another core while the graph is explored.
  const blamed = recentCommits(change, printer, request.historyClone);
  blamed.catch(() => {});
  request.onStage?.("expand");
  const surroundings = exploreDiff(change, printer, request);
  request.onStage?.("rank");
  const explored = {
    ...change,
    printer,
    surroundings,
    needs: new DiffNeeds(surroundings, printer),
    commits: await blamed,
  };
  request.onStage?.("select");
  const whole = contextOf(explored);
  return { whole, packs: packsOf(explored, whole, maxPacks) };
}

/** The graph that was explored round a change. */
export async function changeGraph(request: DiffRequest): Promise<Neighbourhood> {
  const change = await openChange(request);
  const printer = new Printer(change.options.redact);
  request.onStage?.("expand");
  const { base, head } = change.comparison;
  return { schemaVersion: 1, base, head, nodes: neighbourhoodOf(exploreDiff(change, printer, request), printer) };
}

export interface TaskRequest extends TreeRequest {
  /** A bug report, a question or a stack trace. */
  task: string;
}

/** The code that a task in words needs, within the budget. */
export async function taskContext(request: TaskRequest): Promise<Context> {
  if (!/[\p{L}\p{N}]/u.test(request.task)) throw new DiffhaloError("bad-task", "the task is empty");
  const tree = await openTree(request);
  request.onStage?.("expand");
  const printer = new Printer(tree.options.redact);
  const surroundings = exploreTask(tree, printer.safeText(request.task));
  request.onStage?.("select");
  return treeContextOf(tree, surroundings, taskNeeds(surroundings, tree.options, printer), printer);
}

export interface SymbolRequest extends TreeRequest {
  /** `name` or `Type.name`. */
  symbol: string;
  /** The file or folder that defines it, where the name is not enough. */
  path?: string;
}

/** One symbol's definition, callers, tests and dependencies, within the budget. */
export async function symbolContext({ symbol, path, ...request }: SymbolRequest): Promise<Context> {
  const tree = await openTree({ ...request, options: { ...request.options, focus: [`${path || "**"}:${symbol}`] } });
  const printer = new Printer(tree.options.redact);
  const surroundings = exploreDiff(tree, printer);
  const { symbols } = surroundings.focus;
  if (symbols.length === 0)
    throw new DiffhaloError("unknown-symbol", `no definition of "${symbol}" was found${path ? ` in ${path}` : ""}`);
  const needs = new DiffNeeds(surroundings, printer).for([]);
  for (const found of symbols) addSymbolNeeds(needs, found, surroundings, printer);
  const context = treeContextOf(tree, surroundings, needs, printer);
  return {
    ...context,
    result: { ...context.result, symbols: reportSymbols(surroundings, context.result.fragments, printer) },
  };
}
