// The words of a replay's report, which every format shares.

import { groupBy, sum } from "../collections.ts";
import { wordForOthers } from "../render/for-others.ts";
import { placesToCheck } from "../render/leads.ts";
import { describeUnchecked } from "../report/failures.ts";
import { plural } from "../text/wording.ts";
import type { AnalysedChange, PastChange, Replay } from "./replay.ts";

/** How often it would have spoken comes first. */
export function verdictLines({ changes, notAnalysed }: Replay): [headline: string, ...rest: string[]] {
  if (changes.length === 0) return [`None of ${plural(notAnalysed.length, "change")} could be analysed.`];
  const spoken = changes.filter(({ comment }) => comment).length;
  const places = changes.flatMap(placesToCheck);
  const patches = sum(places, ({ patch }) => Number(patch !== undefined));
  const hidden = sum(changes, ({ moreLeads }) => moreLeads.length);
  const rest = hidden > 0 ? `, and holds back ${plural(hidden, "more lead")}` : "";
  return [
    `diffhalo would have commented on ${spoken || "none"} of ${plural(changes.length, "change")}.`,
    ...(spoken === 0 ? ["Leads are rare, and `--last 100` looks further back."] : []),
    ...(places.length > 0
      ? [`It names ${plural(places.length, "place")} to check, ${patches || "none"} with a patch${rest}.`]
      : []),
    ...Array.from(
      groupBy(changes, ({ failOn }) => failOn.join(", ")),
      ([failOn, judged]) => stoppedLine(failOn, judged),
    ),
    ...(notAnalysed.length > 0 ? [`${plural(notAnalysed.length, "more change")} could not be analysed.`] : []),
  ];
}

function stoppedLine(failOn: string, changes: AnalysedChange[]): string {
  const stopped = changes.filter(({ failures }) => failures.length > 0);
  const byCause = groupBy(
    stopped.flatMap(({ failures }) => failures),
    (cause) => cause,
  );
  const causes = Array.from(byCause, ([cause, { length }]) => `${length} for ${cause}`).join(", ");
  const outcome = `would have stopped ${stopped.length || "none"} of ${changes.length}${causes && `: ${causes}`}.`;
  return failOn
    ? `\`fail-on: ${failOn}\` ${outcome}`
    : `\`fail-on\` is not set, so no change would have failed. Set to every kind of finding, it ${outcome}`;
}

export function periodOf({ changes, notAnalysed, head }: Replay): string {
  const dates = [...changes, ...notAnalysed].map(({ date }) => date).sort();
  const period = dates[0] === dates.at(-1) ? `on ${dates[0]}` : `from ${dates[0]} to ${dates.at(-1)}`;
  return `A replay of ${plural(dates.length, "change")} merged ${period}, up to ${head.slice(0, 7)}.`;
}

/** The report's sections, in their order. A change that fails the check is heard from, even with no comment. */
export function sectionsOf({ changes, notAnalysed }: Replay) {
  const isHeard = ({ comment, failures }: AnalysedChange) => comment || failures.length > 0;
  const section = <Change>(title: string, own: Change[]) => ({ title: `${title} (${own.length})`, changes: own });
  const stopsSilently = changes.some((change) => isHeard(change) && !change.comment);
  return {
    spoken: section(`Would have spoken${stopsSilently ? " or failed the check" : ""}`, changes.filter(isHeard)),
    silent: section(
      "Would have stayed silent",
      changes.filter((change) => !isHeard(change)),
    ),
    failed: section("Could not be analysed", notAnalysed),
  };
}

export function headingOf({ number, title }: PastChange): string {
  return number === undefined ? title : `${title} (#${number})`;
}

/** Empty for a change that passes. */
export function stopOf({ failOn, failures }: AnalysedChange): string {
  if (failures.length === 0) return "";
  return `${failOn.length > 0 ? "Stopped by" : "Could be stopped with"} \`fail-on: ${failures.join(", ")}\`.`;
}

/** What is said of a change beside its leads. All but what `quote` gives is diffhalo's own words. */
export function asidesOf({ moreLeads, forOthers, unchecked }: AnalysedChange, quote: (text: string) => string) {
  return [
    ...(moreLeads.length > 0 ? [{ topic: "Not shown", text: plural(moreLeads.length, "more lead") }] : []),
    ...wordForOthers(forOthers, { quote }),
    ...(unchecked.length > 0 ? [{ topic: "Not checked", text: describeUnchecked(unchecked, quote) }] : []),
  ];
}
