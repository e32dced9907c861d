// The one table of relations: for each kind, its role in the output, how likely a reader is to need it, and its view.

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
  | "declaration"
  | "section"
  | "paragraph"
  | "passage";

export interface KindRow {
  role: Role;
  /** That a reader needs it, when the link is certain and fully relevant. */
  chance: number;
  /** What it is worth to a reader who needs it. Unset: 1, as for a definition that an added line uses. */
  worth?: number;
  view: ViewName;
  /** In a test, a doc or config, the role is that file's. */
  roleFollowsFile?: true;
  /** It follows a resolved link: out of a changed line, or into a changed definition. */
  direction?: "outward" | "inward";
  /** It counts towards `coverage` where the link is sure. */
  isDirect?: true;
  /** A model or a rule suggests it, as against what the source states. */
  isGuess?: true;
  /** It also joins the graph as an edge of this kind, and a weight of 0 for that edge turns it off. */
  edge?: EdgeKind;
}

const TABLE = {
  "used-by-added": { role: "definition", chance: 0.9, view: "overloads", direction: "outward", isDirect: true },
  "used-by-removed": { role: "definition", chance: 0.06, view: "overloads", direction: "outward" },
  "used-nearby": { role: "definition", chance: 0.01, view: "overloads", direction: "outward" },
  caller: { role: "caller", chance: 0.9, view: "use", direction: "inward", isDirect: true },
  test: { role: "test", chance: 0.9, view: "use", direction: "inward", isDirect: true },
  // The line model gives each of these its own chance, as its relevance. A miss here costs more than a look-up.
  "may-change": { role: "related", chance: 1, worth: 5, view: "passage", roleFollowsFile: true, isGuess: true },
  // A change to tests alone is about the code that they run, and shows none of it.
  "under-test": { role: "related", chance: 1, worth: 9.5, view: "passage", roleFollowsFile: true, isGuess: true },

  // Above the rest, so that they are the last of the halo to go.
  "failing-test": { role: "test", chance: 1, worth: 60, view: "failure" },
  "asked-for": { role: "definition", chance: 1, worth: 30, view: "definition", isDirect: true },
  finding: { role: "caller", chance: 1, worth: 20, view: "use", roleFollowsFile: true },
  lead: { role: "related", chance: 1, worth: 5, view: "use", roleFollowsFile: true, isGuess: true },
  "finding-cause": { role: "definition", chance: 1, worth: 20, view: "signature" },

  // Each family of names gives these its own chance, as their relevance.
  "declares-name": { role: "definition", chance: 1, view: "declaration", roleFollowsFile: true },
  "handles-name": { role: "definition", chance: 1, view: "definition-start" },
  "uses-name": { role: "caller", chance: 1, view: "use", roleFollowsFile: true },

  "reads-key": { role: "related", chance: 0.7, view: "use", edge: "config" },
  "sets-key": { role: "config", chance: 0.5, view: "key", edge: "config" },
  "shared-string": { role: "related", chance: 0.3, view: "use", edge: "config" },
  "doc-section": { role: "doc", chance: 0.25, view: "section", edge: "documents" },
  "doc-mention": { role: "doc", chance: 0.15, view: "paragraph", edge: "documents" },
  companion: { role: "related", chance: 1, view: "use", roleFollowsFile: true, isGuess: true },

  // A task has no diff to read, so the one place that it is about is worth a long search.
  ranked: { role: "related", chance: 1, worth: 25, view: "passage", roleFollowsFile: true, isGuess: true },
  "named-in-task": {
    role: "definition",
    chance: 0.5,
    worth: 5,
    view: "definition",
    roleFollowsFile: true,
    isDirect: true,
  },
  "in-stack-trace": { role: "related", chance: 0.5, worth: 5, view: "use", roleFollowsFile: true, isDirect: true },
  "has-quote": { role: "related", chance: 0.5, worth: 5, view: "use", roleFollowsFile: true, isDirect: true },
  "used-by-ranked": { role: "definition", chance: 0.5, worth: 5, view: "definition-start" },

  "asked-members": { role: "definition", chance: 1, worth: 30, view: "members" },
  "asked-body": { role: "definition", chance: 1, worth: 15, view: "passage", isDirect: true },
  "used-by-asked": { role: "definition", chance: 0.3, view: "definition" },
} satisfies Record<string, KindRow>;

export type RelationKind = keyof typeof TABLE;
export const KINDS: Record<RelationKind, KindRow> = TABLE;

/** What the line of a fault counts, against one that must change. It is set so that the mean halo is under 4,000 tokens. */
export const FAULT_WEIGHT = 2;

/** What the lines round an edit are worth: round one to code, and round one to comments, layout or prose. */
export const CONTEXT_WEIGHTS = { code: 0.8, other: 0.2 };

/** What is left of a relation's chance in each of these cases. */
export const DISCOUNTS = {
  localTarget: 0.25,
  overriddenField: 0.4,
  /** A formatter rewraps whole lists of imports. A name that the change needs is used on another line too. */
  onlyImported: 0.01,
  /** Beside a change to the source, what a test uses is mostly scaffolding. */
  usedInTest: { alone: 0.7, besideSource: 0.025 },
  eachEditedOfItsKind: 0.3,
  usedByUnshownLine: 0.2,
  namedByRemovedLine: 0.7,
  farFromPack: 0.3,
  /** The first, second, third use of one definition. Later ones fall on from the last. */
  laterUses: {
    general: { caller: [1, 0.9, 0.8, 0.025], test: [1, 0.02] },
    singledOut: { caller: [1, 0.9, 0.8, 0.6, 0.4, 0.3, 0.2, 0.1, 0.025], test: [1, 0.02] },
    askedFor: { caller: [1, 0.9, 0.8, 0.6], test: [1, 0.5] },
  },
  /** A likely line for which we can give a reader no reason. */
  unexplained: 0.5,
  /** A likely line, with no hint, in a file that the author has just been through. */
  besideEdit: 0.3,
  /** A likely line at a call that the change's effects cannot reach. */
  unreachedCall: 0.05,
  /** The model is fitted on source. Other files repeat its words, and matter less for the same score. */
  rankedByFileKind: { source: 1, test: 0.05, sample: 0.05, doc: 0.1, config: 0.1, other: 0.1 },
  /** A changed file matches the change by being the change. */
  rankedInChangedFile: 0.1,
};
