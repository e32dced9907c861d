// A context without its code, for an agent that reads files by itself.

import { placeLines } from "../render/place-lines.ts";
import { uncheckedWarnings } from "../report/failures.ts";
import type { Result, ResultFragment } from "../report/result.ts";
import { describeRange } from "../text/lines.ts";
import { plural } from "../text/wording.ts";
import { visible } from "../visible.ts";

const MAX_FINDINGS = 20;

export function locationsOf(result: Result): string {
  const { fragments, findings, omitted, unchecked } = result;
  const places = placeLines({ ...result, findings: findings.slice(0, MAX_FINDINGS) }).trimEnd();
  const parts = [
    [`${plural(fragments.length, "location")}.`, ...fragments.map(locationOf)].join("\n"),
    places && `To check:\n${places}`,
    findings.length > MAX_FINDINGS && `The check tool lists all ${findings.length} findings.`,
    omitted.length > 0 && `Not listed in full: ${plural(omitted.length, "changed file")}.`,
    ...uncheckedWarnings(unchecked, visible),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function locationOf({ path, ranges, cell, side, symbol, reason }: ResultFragment): string {
  const notes = [cell && `in cell ${cell}`, side === "base" && "before the change", symbol].filter(Boolean).join(", ");
  return visible(`${path}:${ranges.map(describeRange).join(",")}${notes && ` (${notes})`}: ${reason}`);
}
