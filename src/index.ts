// The library's public face.

import * as engine from "./engine.ts";
import type { Context } from "./render/formats.ts";
import type { Neighbourhood } from "./report/neighbourhood.ts";
import { agentTools as toolsFor } from "./tools/agent-tools.ts";
import type { Tool } from "./tools/tool.ts";
import type { DiffRequest as EngineDiffRequest } from "./workspace/open.ts";

export type { OptionsInput as Options } from "./config/options.ts";
export { DiffhaloError, type FailureCode } from "./errors.ts";
export type { FailingTest } from "./files/test-report.ts";
export { type Format, format } from "./render/formats.ts";
export type { NeighbourhoodNode } from "./report/neighbourhood.ts";
export type { Result, ResultFinding, ResultFragment, ResultLead, ResultSymbol } from "./report/result.ts";
export type { Context, Neighbourhood };
/** Its `call` answers in at most 8,000 characters. */
export type AgentTool = Tool<string>;

/** Fields that only our own shells can fill. */
type Internal = "historyClone" | "isOffline" | "maxLength" | "memory" | "outputs" | "staged" | "warnings";
export type DiffRequest = Omit<EngineDiffRequest, Internal>;
export type TaskRequest = Omit<engine.TaskRequest, Internal>;
export type SymbolRequest = Omit<engine.SymbolRequest, Internal>;

/** A change, with the code needed to understand it, within the budget. */
export function diffContext(request: DiffRequest): Promise<Context> {
  return unlessAborted(request, engine.diffContext);
}

/** That context, and the change in at most `maxPacks` packs of the same budget: `[whole]` if its diff fits in one. */
export function diffPacks(request: DiffRequest, maxPacks: number): Promise<{ whole: Context; packs: Context[] }> {
  return unlessAborted(request, () => engine.diffPacks(request, maxPacks));
}

/** The code that a task in words needs, within the budget. */
export function taskContext(request: TaskRequest): Promise<Context> {
  return unlessAborted(request, engine.taskContext);
}

/** One symbol's definition, callers, tests and dependencies, within the budget. */
export function symbolContext(request: SymbolRequest): Promise<Context> {
  return unlessAborted(request, engine.symbolContext);
}

/** The graph that was explored round a change. */
export function changeGraph(request: DiffRequest): Promise<Neighbourhood> {
  return unlessAborted(request, engine.changeGraph);
}

/** `find_references`, `read_code`, `search_code` and `check`, to hand to a model. Unset `range`: the working tree. */
export function agentTools(request: DiffRequest): AgentTool[] {
  return toolsFor(request).map((tool) => ({ ...tool, call: (args) => unlessAborted(request, () => tool.call(args)) }));
}

/** An aborted job may fail in git's words, or finish. Either way the caller gets the signal's reason, as from `fetch`. */
async function unlessAborted<R extends { signal?: AbortSignal }, T>(
  request: R,
  job: (request: R) => Promise<T>,
): Promise<T> {
  request.signal?.throwIfAborted();
  return job(request).finally(() => request.signal?.throwIfAborted());
}
