// The id by which a lead is known from one push to the next: its place, then its claim.

import { createHash } from "node:crypto";
import type { Lead } from "../checks/lead.ts";
import { isFindingKind } from "../config/options.ts";
import { linesFrom } from "../text/lines.ts";
import { qualifiedName } from "../workspace/symbols.ts";

const DIGITS = { place: 8, claim: 4 };

/** The place is made of what the line says and where it stands, so that a push which only moves it keeps it. */
export function idOf({ file, line, kind, subject, doubt }: Lead): string {
  const wordsOn = (at: number) => file.codeOn(at).replace(/\s+/g, "");
  const symbol = file.symbolAt(line);
  const own = wordsOn(line);
  const turn = linesFrom(symbol?.line ?? 1, line - 1).filter((at) => wordsOn(at) === own).length;
  const place = digest([file.path, symbol && qualifiedName(symbol), own, turn], DIGITS.place);
  // A line may have several findings of a kind, but only one of any other lead.
  return place + digest([kind, doubt || isFindingKind(kind) ? subject : undefined], DIGITS.claim);
}

/** The part that all leads on one line share. Ids that version 1 of the record stored have no more. */
export function placeIn(id: string): string {
  return id.slice(0, DIGITS.place);
}

function digest(parts: unknown[], digits: number): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, digits);
}
