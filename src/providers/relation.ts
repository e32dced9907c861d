// The shape that joins the middle of the pipeline. A relation is data until `render/` words it.

import type { Change } from "../change/change.ts";
import type { Concern } from "../change/concern.ts";
import { classify } from "../files/classify.ts";
import type { Hint } from "../hints/hint.ts";
import type { Family } from "../names/family.ts";
import type { Link } from "../resolve/links.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RelationKind, Role } from "./weights.ts";
import { KINDS } from "./weights.ts";

/** One way in which a place matters to the change. */
export interface Relation {
  kind: RelationKind;
  /** The changed line or definition that raises it. Unset where the change as a whole does. */
  from?: Place;
  /** What a reader may need to see. */
  to: Place;
  /** That the link is real. */
  confidence: number;
  /** The share of its kind's chance that it earns if it is real. Unset: 1. */
  relevance?: number;
  /** The definition that it is about: the one that is used, called or asked for. */
  symbol?: CodeSymbol;
  usage?: Link["usage"];
  /** The key, string or name that both ends hold, or a failing test's message. */
  name?: string;
  /** For a link by name: what sort of name it is. */
  family?: Family;
  /** Where the stretch that starts at `to` ends, or the line at which a test failed. */
  lastLine?: number;
  /** Why a passage ranks high. */
  evidence?: RankEvidence;
  /** Why a passage may have to change. */
  hint?: Hint;
  /** For a user: what the change means to it, and how many users of its kind there are. */
  concern?: Concern;
  among?: number;
}

export type RankEvidence =
  | "holds"
  | "part-of"
  | "overrides"
  | "overridden-by"
  | "uses"
  | "used-by"
  | "shared-name"
  | "sets-name"
  | "changed-file"
  | "namesake-file"
  | "similar-words"
  | "co-change"
  | "position"
  | "nearby";

/** Finds one way in which code can matter to a change. */
export type Provider = (change: Change, workspace: Workspace) => Relation[];

/** That a reader needs it. A guess from a name alone is right less often than its share of the candidates says. */
export function chanceOf({ kind, confidence, relevance = 1 }: Relation): number {
  const isReal = KINDS[kind].direction ? confidence ** 2 : confidence;
  return Math.min(1, KINDS[kind].chance * isReal * relevance);
}

export function weightOf(relation: Relation): number {
  return chanceOf(relation) * (KINDS[relation.kind].worth ?? 1);
}

export function roleOf({ kind, to: { file, line } }: Relation): Role {
  const { role, roleFollowsFile } = KINDS[kind];
  if (!roleFollowsFile) return role;
  const { format } = classify(file.path);
  return file.isTestAt(line) ? "test" : format === "doc" || format === "config" ? format : role;
}
