// What a request is about. A diff has edits; a task in words has none, and names places instead.

import type { FailingTest } from "../files/test-report.ts";
import type { History } from "../history/history.ts";
import { NameSearch } from "../names/name-search.ts";
import { Resolver } from "../resolve/resolver.ts";
import { entitiesIn } from "../search/entities.ts";
import type { Masker } from "../workspace/masker.ts";
import type { DiffRequest, OpenChange } from "../workspace/open.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { type ChangedNames, changedNames } from "./changed-names.ts";
import { type DirectLinks, findCallers, findDirectLinks, type Users } from "./direct-links.ts";
import { EditSet } from "./edit-set.ts";
import { type Effects, effectsOf } from "./effects.ts";
import { Focus, findFocus } from "./focus.ts";
import { type GoneName, goneNamesIn } from "./gone-names.ts";
import type { Named } from "./named-places.ts";
import { findNamedPlaces } from "./named-places.ts";

const MAX_TASK_LENGTH = 20_000;

export interface Change {
  edits: EditSet;
  effects: ReadonlyMap<CodeSymbol, Effects>;
  gone: GoneName[];
  focus: Focus;
  /** Of the functions that now take, give or throw something else. */
  callers: Users[];
  /** For the halo. They are found when first read, and no check reads them. */
  readonly links: DirectLinks;
  names: ChangedNames;
  /** The task, or what the reader of a diff wants to know. Masked, because reasons quote it. */
  question: string;
  named: Named;
  failingTests: FailingTest[];
  history: History;
  /** Knows all that has been resolved for this change so far. */
  resolver: Resolver;
  masker: Masker;
}

export type Question = Pick<DiffRequest, "failingTests" | "question" | "dismissed">;

export function changeOfDiff(
  { workspace, options, masker, history }: OpenChange,
  all: EditSet,
  asked: Question,
): Change {
  const resolver = new Resolver(workspace);
  const question = masker.text(asked.question ?? "");
  const focus = workspace.meter.spend("focus", () => findFocus(workspace, all, options.focus, entitiesIn(question)));
  const edits = focus.favour(all);
  const gone = workspace.meter.spend("changedFiles", () => goneNamesIn(edits, workspace));
  const effects = workspace.meter.spend("changedFiles", () => effectsOf(workspace, edits, gone));
  const callers = findCallers(workspace, resolver, { edits, effects, focus });
  let links: DirectLinks | undefined;
  const named = { places: [], paths: new Set<string>(), hitRatio: 0 };
  const names = workspace.meter.spend("namedLinks", () => changedNames(workspace, resolver, edits));
  return {
    edits,
    effects,
    gone,
    focus,
    callers,
    get links() {
      links ??= findDirectLinks(workspace, resolver, { edits, effects, focus });
      return links;
    },
    names,
    question,
    named,
    failingTests: asked.failingTests ?? [],
    resolver,
    masker,
    history,
  };
}

export function changeOfTask({ workspace, masker, history }: OpenChange, task: string): Change {
  const whole = masker.text(task);
  // A log's end says as much as its start.
  const half = MAX_TASK_LENGTH / 2;
  const question = whole.length > MAX_TASK_LENGTH ? `${whole.slice(0, half)}\n${whole.slice(-half)}` : whole;
  return {
    edits: new EditSet([], new Map()),
    effects: new Map(),
    gone: [],
    focus: new Focus(),
    callers: [],
    links: { fromAdded: [], fromRemoved: [], fromAround: [], users: [] },
    names: { search: new NameSearch(workspace), used: [], edited: [], ended: [] },
    question,
    named: workspace.meter.spend("taskPlaces", () => findNamedPlaces(workspace, entitiesIn(question))),
    failingTests: [],
    resolver: new Resolver(workspace),
    masker,
    history,
  };
}
