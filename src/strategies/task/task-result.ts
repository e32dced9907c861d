import { defaultBudget } from "../../config.ts";
import type { Context } from "../../render/formats.ts";
import type { Printer } from "../../render/printer.ts";
import { fitToBudget } from "../../select/fit.ts";
import type { Needs } from "../../select/needs.ts";
import { neighbourhoodOf } from "../neighbourhood.ts";
import type { OpenChange } from "../open-change.ts";
import { resultOf } from "../result.ts";
import type { Surroundings } from "../surroundings.ts";

/** Spends the budget on a question about one tree. */
export function treeContextOf(
  { options, comparison: { head }, history: { past } }: OpenChange,
  surroundings: Surroundings,
  needs: Needs,
  printer: Printer,
): Context {
  const budget = options.budget ?? defaultBudget(0);
  const history = { window: past.commits.length, shallow: past.isShallow, commits: [] };
  const material = {
    base: null,
    head,
    history,
    findings: [],
    unchecked: [],
    changes: [],
    files: [],
    needsFor: () => needs,
    printer,
  };
  const fitted = fitToBudget(material, budget, options);
  return {
    result: resultOf(fitted, budget, surroundings),
    markdown: fitted.markdown,
    failures: [],
    graph: neighbourhoodOf(surroundings, printer),
  };
}
