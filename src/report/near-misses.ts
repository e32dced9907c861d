// The likeliest places that the halo leaves out, for a reader who can open them.

import { bestFirst, firstOfEachKey } from "../collections.ts";
import type { Choice, Needs } from "../select/needs.ts";
import type { Presenter } from "./fragments.ts";
import { rowsOn, type ShownFragment } from "./page.ts";
import { describePlace } from "./place.ts";
import type { NearMiss } from "./result.ts";

const MOST = 10;

/** The weightiest fragments of which nothing is shown. */
export function nearMissesOf(
  { weights, choices }: Needs,
  chosen: Choice[],
  shown: ShownFragment[],
  presenter: Presenter,
): NearMiss[] {
  const weightOf = ({ need }: Choice) => weights[need] ?? 0;
  const placeOf = ({ file, relation, lines }: Choice) =>
    presenter.printer.place(file, relation?.to.line ?? lines[0] ?? 1);
  const [keys, met] = [new Set(chosen.map(({ key }) => key)), new Set(chosen.map(({ need }) => need))];
  const lines = new Set(
    shown.flatMap(({ path, runs }) => rowsOn(runs.flat(), "head").map((row) => describePlace({ ...row, path }))),
  );
  const isShown = (choice: Choice) =>
    keys.has(choice.key) || met.has(choice.need) || lines.has(describePlace(placeOf(choice)));
  const missed = choices.filter((choice) => choice.role !== "changed" && weightOf(choice) > 0 && !isShown(choice));
  return firstOfEachKey(bestFirst(missed, weightOf), ({ key }) => key)
    .slice(0, MOST)
    .map((choice) => ({
      ...placeOf(choice),
      symbol: presenter.printer.masker.nameOf(choice.symbol),
      role: choice.role,
      reason: presenter.reasonOf(choice.relation ? [choice.relation] : []),
    }));
}
