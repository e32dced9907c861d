// Splits a fragment's text or patch into numbered rows for the HTML report.

import type { Row, Run } from "../../report/page.ts";
import type { ResultFragment } from "../../report/result.ts";

/** A fragment's lines with their numbers. A removed line has none (0), unless its whole run is numbered as in base. */
export function runsOf({ patch, text, ranges }: ResultFragment): Run[] {
  if (patch !== undefined) return runsOfPatch(patch);
  const lines = text.split("\n");
  // Cut by count, since a source line may look like the gap's mark.
  return ranges.map(([first, last]) =>
    lines
      .splice(0, last - first + 2)
      .slice(0, last - first + 1)
      .map((text, offset): Row => ({ mark: " ", line: first + offset, text })),
  );
}

function runsOfPatch(patch: string): Run[] {
  const runs: Run[] = [];
  let next = 0;
  let inBase = false;
  for (const line of patch.split("\n")) {
    const marker = /^@@ (?:cell \d+: )?(was )?(\d+)/.exec(line);
    const mark = line[0];
    if (marker) {
      runs.push([]);
      inBase = marker[1] !== undefined;
      next = Number(marker[2]);
    } else if (mark === " " || mark === "+" || mark === "-") {
      runs.at(-1)?.push({ mark, line: next > 0 && (mark === "-") === inBase ? next++ : 0, text: line.slice(1) });
    } else {
      runs.at(-1)?.push({ mark: "fold", line: 0, text: line });
      // A run's marker gives only its first range, so base's numbers are unknown after a fold.
      if (inBase) next = 0;
    }
  }
  return runs;
}
