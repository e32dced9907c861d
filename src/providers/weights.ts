// The one table of relations: for each kind, its role in the output, what it is worth, and how it is shown.

import type { EdgeKind } from "../config/options.ts";

export type Role = "changed" | "definition" | "caller" | "test" | "config" | "doc" | "related";

/** `select/views.ts` says which lines each shows. */
export type ViewName =
  | "definition"
  | "overloads"
  | "definition-start"
  | "signature"
  | "members"
  | "use"
  | "failure"
  | "key"
  | "section"
  | "paragraph"
  | "passage";

export interface KindRow {
  role: Role;
  /** What a certain and fully relevant relation is worth to a reader. A definition that an added line uses is 1. */
  weight: number;
  view: ViewName;
  /** In a test, a doc or config, the role is that file's. */
  roleFollowsFile?: true;
  /** It follows a resolved link: out of a changed line, or into a changed definition. */
  direction?: "outward" | "inward";
  /** It counts towards `coverage` unless it is a guess. */
  isDirect?: true;
  /** It also joins the graph as an edge of this kind, and a weight of 0 for that edge turns it off. */
  edge?: EdgeKind;
}

const TABLE = {
  "used-by-added": { role: "definition", weight: 1, view: "overloads", direction: "outward", isDirect: true },
  "used-by-removed": { role: "definition", weight: 0.25, view: "overloads", direction: "outward" },
  "used-nearby": { role: "definition", weight: 0.05, view: "overloads", direction: "outward" },
  caller: { role: "caller", weight: 0.8, view: "use", direction: "inward", isDirect: true },
  test: { role: "test", weight: 0.8, view: "use", direction: "inward", isDirect: true },

  // Above the rest, so that they are the last of the halo to go.
  "failing-test": { role: "test", weight: 6, view: "failure" },
  "asked-for": { role: "definition", weight: 3, view: "definition", isDirect: true },
  finding: { role: "caller", weight: 2, view: "use", roleFollowsFile: true },
  "finding-cause": { role: "definition", weight: 2, view: "signature" },

  "reads-key": { role: "related", weight: 0.7, view: "use", edge: "config" },
  "sets-key": { role: "config", weight: 0.5, view: "key", edge: "config" },
  "shared-string": { role: "related", weight: 0.5, view: "use", edge: "config" },
  "doc-section": { role: "doc", weight: 0.4, view: "section", edge: "documents" },
  "doc-mention": { role: "doc", weight: 0.4, view: "paragraph", edge: "documents" },
  "namesake-test": { role: "test", weight: 0.25, view: "use" },
  ranked: { role: "related", weight: 1, view: "passage", roleFollowsFile: true },

  "named-in-task": { role: "definition", weight: 0.5, view: "definition", roleFollowsFile: true, isDirect: true },
  "in-stack-trace": { role: "related", weight: 0.5, view: "use", roleFollowsFile: true, isDirect: true },
  "has-quote": { role: "related", weight: 0.5, view: "use", roleFollowsFile: true, isDirect: true },
  "used-by-ranked": { role: "definition", weight: 0.15, view: "definition-start" },

  "asked-members": { role: "definition", weight: 3, view: "members" },
  "asked-body": { role: "definition", weight: 1.5, view: "passage", isDirect: true },
  "used-by-asked": { role: "definition", weight: 0.3, view: "definition" },
} satisfies Record<string, KindRow>;

export type RelationKind = keyof typeof TABLE;
export const KINDS: Record<RelationKind, KindRow> = TABLE;

/** What the lines round an edit are worth, on the same scale. */
export const CONTEXT_WEIGHT = 0.8;

/** What is left of a relation's weight in each of these cases. */
export const DISCOUNTS = {
  localTarget: 0.25,
  overriddenField: 0.4,
  usedInTest: 0.7,
  usedByUnshownLine: 0.2,
  namedByRemovedLine: 0.7,
  farFromPack: 0.3,
  /** The first, second, third use of one definition. Later ones fall on from the last. */
  laterUses: { caller: [1, 0.7, 0.55, 0.3], test: [1, 0.12] },
  /** The model is fitted on source. Other files repeat its words, and matter less for the same score. */
  rankedByFileKind: { source: 1, test: 0.05, sample: 0.05, doc: 0.1, config: 0.1, other: 0.1 },
  /** A changed file matches the change by being the change. */
  rankedInChangedFile: 0.1,
};
