// A hint is a sign that a place outside the diff may have to change too. It proves nothing: a fitted model weighs it.

import type { Concern } from "../change/concern.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";

export const HINT_KINDS = ["twin", "leftover", "sibling", "caller", "gap", "reached"] as const;
export type HintKind = (typeof HINT_KINDS)[number];

export interface Hint {
  kind: HintKind;
  /** The changed line that raises it. */
  from: Place;
  /** In head. */
  path: string;
  line: number;
  /** Set where it is about a stretch, such as a whole function. */
  lastLine?: number;
  /** From 0 to 1, by a rule of thumb. It only chooses among the hints of one kind. */
  strength: number;
  /** What the model reads, and a few that its wording or discount does. Each kind has its own. */
  measures: Record<string, number>;
  /** The name or string that it is about, and for a sibling those that are listed without it. */
  names?: string[];
  /** The definition that is called, or through which the place is reached. */
  symbol?: CodeSymbol;
  concern?: Concern;
}
