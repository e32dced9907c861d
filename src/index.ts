export type { OptionsInput as Options } from "./config.ts";
export {
  changeGraph,
  diffContext,
  diffPacks,
  type SymbolRequest,
  symbolContext,
  type TaskRequest,
  taskContext,
} from "./engine.ts";
export { DiffhaloError } from "./errors.ts";
export { type Context, type Format, format } from "./render/formats.ts";
export type { Neighbourhood } from "./render/graph.ts";
export type { Result, ResultFragment, ResultSymbol } from "./render/result.ts";
export type { FailingTest } from "./signals/test-report.ts";
export { Memory } from "./strategies/memory.ts";
export type { DiffRequest } from "./strategies/open-change.ts";
