import { bestFirst, groupBy, sum } from "../collections.ts";
import type { Printer } from "../report/printer.ts";
import type { Result } from "../report/result.ts";
import { betterSingleton, type Limits, lazyGreedy, stochasticGreedy } from "./greedy.ts";
import type { HaloSelection } from "./halo-selection.ts";
import type { Needs, View } from "./needs.ts";
import { Utility } from "./utility.ts";

const MANY_VIEWS = 8000;
const SAMPLE_SIZE = 400;

export interface Halo {
  /** In order of choice, so the last is the first to go. */
  views: View[];
  stop: Result["stop"];
  algorithm: Result["diagnostics"]["algorithm"];
}

/** `newLedger` gives the state in which only the core is shown, so the singleton too is judged on top of it. */
export function chooseHalo({ views }: Needs, newLedger: () => HaloSelection, limits: Limits): Halo {
  const ledger = newLedger();
  const isLarge = views.length > MANY_VIEWS;
  const { chosen, stop } = isLarge
    ? stochasticGreedy(views, ledger, limits, SAMPLE_SIZE)
    : lazyGreedy(views, ledger, limits);
  const singleton = betterSingleton(views, newLedger(), limits.budget, ledger.utility.total);
  if (singleton) return { views: [singleton], stop: "budget", algorithm: "singleton" };
  const algorithm = isLarge ? "stochastic-greedy" : "lazy-greedy";
  return { views: chosen, stop: ledger.isFull ? "fragment-limit" : stop, algorithm };
}

/** The weighted share of the direct needs that these views meet. */
export function coverageOf({ weights, direct }: Needs, views: View[]): number {
  const utility = new Utility(weights, "sqrt");
  for (const { covers } of views) utility.add(covers);
  const whole = sum(direct, (need) => weights[need] ?? 0);
  // The last tenth of a need is a longer view of something already shown.
  const met = sum(direct, (need) => (weights[need] ?? 0) * Math.min(1, utility.metOf(need) / Math.sqrt(0.9)));
  return whole > 0 ? Math.round((100 * met) / whole) / 100 : 1;
}

const NEAR_MISSES = 10;

/** The weightiest fragments of which nothing is shown. */
export function nearMissesOf(
  { weights, views }: Needs,
  chosen: View[],
  printer: Printer,
): Result["diagnostics"]["nearMisses"] {
  const [shown, met] = [new Set(chosen.map(({ key }) => key)), new Set(chosen.map(({ covers }) => covers[0]?.[0]))];
  const missed = views.filter(
    ({ key, role, covers }) => role !== "changed" && !shown.has(key) && !met.has(covers[0]?.[0]),
  );
  const byKey = groupBy(
    bestFirst(missed, ({ covers }) => weights[covers[0]?.[0] ?? 0] ?? 0),
    ({ key }) => key,
  );
  return [...byKey.values()]
    .slice(0, NEAR_MISSES)
    .flatMap((own) => own.slice(0, 1))
    .map(({ file, lines, symbol, role, reason }) => ({
      ...{ path: file.path, line: symbol?.line ?? lines[0] ?? 1, symbol: printer.name(symbol), role },
      reason: printer.safeText(reason),
    }));
}
