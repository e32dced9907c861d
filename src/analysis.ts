// The middle of the pipeline: all that is learnt about a request before any of the budget is spent.

import type { Question } from "./change/change.ts";
import { changeOfTask } from "./change/change.ts";
import { hintsOf } from "./hints/hints.ts";
import { type CheckedChange, checkChange } from "./leads/checked-change.ts";
import { type Leads, relationsOfLeads } from "./leads/leads.ts";
import { namedInTask, wholeSymbols } from "./providers/asked-for.ts";
import { companionFiles } from "./providers/companion-files.ts";
import { mayChange } from "./providers/may-change.ts";
import { namedLinksOf } from "./providers/named-links.ts";
import { DIFF_PROVIDERS } from "./providers/providers.ts";
import { closureOf, passagesAskedFor, rankedPassages } from "./providers/ranked-passages.ts";
import { type Relation, weightOf } from "./providers/relation.ts";
import { KINDS } from "./providers/weights.ts";
import type { TextEdge } from "./rank/diff-ranking.ts";
import { rankRoundDiff } from "./rank/diff-ranking.ts";
import type { Features } from "./rank/features.ts";
import type { Model } from "./rank/fusion.ts";
import models from "./rank/models.json" with { type: "json" };
import type { Ranking } from "./rank/ranking.ts";
import { SharedNames } from "./rank/shared-names.ts";
import { type Suspect, suspectsOf } from "./rank/suspects.ts";
import type { TaskRanking } from "./rank/task-ranking.ts";
import { rankRoundTask } from "./rank/task-ranking.ts";
import { modelFor } from "./rank/task-weights.ts";
import type { OpenChange } from "./workspace/open.ts";

export interface Analysis extends CheckedChange {
  ranking: Ranking;
  suspects: Suspect[];
  /** The weights by which the ranking's passages were judged. */
  model: Model<Features>;
  relations: Relation[];
}

export const NO_LEADS: Leads = { open: [], findings: [], dismissed: [], withPatch: [] };

export function analyseDiff(opened: OpenChange, question: Question = {}): Analysis {
  const checked = checkChange(opened, question);
  const { workspace, options, change, leads } = checked;
  const stated = DIFF_PROVIDERS.flatMap((provider) => provider(change, workspace)).filter(({ kind }) => {
    const { edge } = KINDS[kind];
    return !edge || options.weights[edge] > 0;
  });
  const hints = hintsOf(change, workspace);
  const shared = new SharedNames(change, workspace);
  const ranking = rankRoundDiff(opened, change, stated.flatMap(edgeOf), hints, shared);
  const suspects = suspectsOf(change, ranking, hints, shared);
  const model = models[change.edits.isOfTestsAlone ? "tests" : "source"];
  const relations = [
    ...stated,
    ...relationsOfLeads(leads, change),
    ...mayChange(suspects, ranking, shared, change),
    ...companionFiles(ranking, change, workspace),
    ...passagesAskedFor(ranking, model, change, workspace),
  ];
  return { ...checked, ranking, suspects, model, relations };
}

/** The symbol is the `focus` option of a change with no edits. */
export function analyseSymbol(opened: OpenChange): Analysis {
  const analysis = analyseDiff(opened);
  const { change, workspace } = analysis;
  const whole = wholeSymbols(change, workspace);
  const body = whole.filter(({ kind }) => kind === "asked-body");
  return { ...analysis, relations: [...analysis.relations, ...whole, ...namedLinksOf(body, change, workspace)] };
}

export function analyseTask(opened: OpenChange, task: string): Analysis & { ranking: TaskRanking } {
  const { workspace, options } = opened;
  const change = changeOfTask(opened, task);
  const ranking = rankRoundTask(opened, change);
  const model = modelFor(options.strategy, ranking.query);
  const relations = rankedPassages(ranking, model, change, workspace);
  // The plain text strategies know nothing of definitions.
  if (options.strategy === "auto" || options.strategy === "graph")
    relations.push(
      ...namedInTask(change, workspace),
      ...namedLinksOf(relations.map(likely), change, workspace),
      ...(options.closure ? closureOf(relations, change, workspace) : []),
    );
  return { ...opened, leads: NO_LEADS, unchecked: [], change, ranking, suspects: [], model, relations };
}

/** A ranked passage's names matter as much as the passage does. */
function likely(passage: Relation): Relation {
  return { ...passage, relevance: Math.min(1, weightOf(passage) / 2) };
}

function edgeOf({ kind, from, to, confidence }: Relation): TextEdge[] {
  const { edge } = KINDS[kind];
  return edge && from ? [{ from, to, kind: edge, confidence }] : [];
}
