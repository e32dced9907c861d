// A lead is a place to check, with the claim that a check makes about it. A finding is a lead that can fail a run.

import type { Change } from "../change/change.ts";
import { FINDING_KINDS, type FindingKind, isFindingKind } from "../config/options.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import type { Splice } from "../workspace/splice.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Doubt } from "./findings/doubts/doubt.ts";

/** What a check suspects and cannot prove. */
export const POSSIBLE_BREAK = "possible-break";
const NAME_KINDS = ["dangling-name", "unknown-name", "missing-migration"] as const;
const SOFT_KINDS = ["unchanged-twin", "leftover", "affected-caller", "missing-sibling", "missing-guard"] as const;

export const LEAD_KINDS = [...FINDING_KINDS, POSSIBLE_BREAK, ...NAME_KINDS, ...SOFT_KINDS] as const;
export type LeadKind = (typeof LEAD_KINDS)[number];

export interface Lead extends Place {
  kind: LeadKind;
  /** A short name for the rule that raised it, which decides its confidence. Several rules may share a kind. */
  rule: string;
  /** The changed line that raises it. In head, unless its file is gone. */
  cause: Place;
  /** The name or path that it is about. */
  subject: string;
  /** Is read after the place. It is masked when it is shown. */
  message: string;
  /** A definition that shows why. */
  evidence?: CodeSymbol;
  /** What may keep it from being a break. */
  doubt?: Doubt;
  /** The fix, where that is certain. Its files are in head. */
  patch?: Splice[];
}

/** Asks one question of a change. */
export type Check = (change: Change, workspace: Workspace) => Lead[];

export function isFinding(lead: Lead): lead is Lead & { kind: FindingKind } {
  return isFindingKind(lead.kind) && !lead.doubt;
}

/** Whether it only says that the change may have forgotten a place. */
export function isSoft({ kind }: Lead): boolean {
  return SOFT_KINDS.some((soft) => soft === kind);
}

const BREAKS: LeadKind[] = ["dangling-reference", "stale-caller", "missing-implementation", POSSIBLE_BREAK];

/** Whether it says that code no longer works. Only a dismissal that names it may hide such a lead. */
export function isBreak({ kind }: Pick<Lead, "kind">): boolean {
  return BREAKS.includes(kind);
}

/** A break with no doubt, or a breach of a team's own rule. */
export function isProven(lead: Lead): boolean {
  return isFinding(lead) && (isBreak(lead) || lead.kind === "team-rule");
}
