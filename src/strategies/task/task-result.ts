import { defaultBudget } from "../../config/options.ts";
import type { Surroundings } from "../../rank/ranking.ts";
import { fitToBudget } from "../../render/fit.ts";
import type { Context } from "../../render/formats.ts";
import { neighbourhoodOf } from "../../report/neighbourhood.ts";
import type { Printer } from "../../report/printer.ts";
import type { Needs } from "../../select/needs.ts";
import type { OpenChange } from "../../workspace/open.ts";
import { resultOf } from "../result.ts";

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
