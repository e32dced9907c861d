// A lead is a place to check: a finding, a possible break, a broken name, or a hint that the fitted model believes.

import { FINDING_KINDS, type FindingKind } from "../config/options.ts";
import type { Hint, HintKind } from "../hints/hint.ts";
import type { Place } from "../workspace/source-file.ts";
import type { Finding } from "./check.ts";

/** The hints that can become leads, and what each is then called. */
export const SOFT_KINDS = {
  twin: "unchanged-twin",
  leftover: "leftover",
  caller: "affected-caller",
  sibling: "missing-sibling",
} as const satisfies Partial<Record<HintKind, string>>;

/** What a check suspects and cannot prove. */
export const POSSIBLE_BREAK = "possible-break";

const NAME_KINDS = ["dangling-name", "unknown-name", "missing-migration"] as const;
export type NameLeadKind = (typeof NAME_KINDS)[number];

export const LEAD_KINDS = [...FINDING_KINDS, POSSIBLE_BREAK, ...NAME_KINDS, ...Object.values(SOFT_KINDS)] as const;
export type LeadKind = (typeof LEAD_KINDS)[number];

export type Lead = Place & {
  kind: LeadKind;
  /** That the place deserves a change. */
  confidence: number;
  /** The changed line that raises it. */
  cause: Place;
} & (
    | { finding: Finding; hint?: undefined; message?: undefined }
    | { hint: Hint; finding?: undefined; message?: undefined }
    | { message: string; finding?: undefined; hint?: undefined }
  );

export function leadKindOf({ kind, doubt }: Finding): FindingKind | typeof POSSIBLE_BREAK {
  return doubt ? POSSIBLE_BREAK : kind;
}

export function shareCause({ cause: one }: Lead, { cause: other }: Lead): boolean {
  return one.file === other.file && one.line === other.line;
}

const BREAKS: LeadKind[] = ["dangling-reference", "stale-caller", "missing-implementation", POSSIBLE_BREAK];

/** Whether it says that code no longer works. Only a dismissal that names it may hide such a lead. */
export function isBreak({ kind }: Pick<Lead, "kind">): boolean {
  return BREAKS.includes(kind);
}
