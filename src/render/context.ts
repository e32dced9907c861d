// Spends the budget on an analysis, and gives the result as data and as Markdown.

import type { Analysis } from "../analysis.ts";
import type { EditedFile } from "../change/edit-set.ts";
import { groupBy, sum } from "../collections.ts";
import { defaultBudget } from "../config/options.ts";
import type { RecentCommit } from "../history/recent-commits.ts";
import { checkedOf, diagnosticsOf } from "../report/diagnostics.ts";
import { forOthersOf } from "../report/for-others/for-others.ts";
import { neighbourhoodOf } from "../report/neighbourhood.ts";
import { isCut, omissionsOf, unpacked } from "../report/omissions.ts";
import { toFragment } from "../report/page.ts";
import type { Result } from "../report/result.ts";
import { reportSymbols } from "../report/symbols.ts";
import { majorFiles } from "../select/core.ts";
import { needsOf } from "../select/needs.ts";
import { splitChange } from "../select/split-change.ts";
import { checkReportOf } from "./check-report.ts";
import type { Material } from "./fit.ts";
import { fitToBudget } from "./fit.ts";
import type { Context } from "./formats.ts";
import { presenterFor } from "./presenter.ts";

/** What a pack's header costs. */
const PACK_OVERHEAD = 80;

/** One part of a change that is split. */
interface Pack {
  files: EditedFile[];
  /** What it must say that no pack holds. */
  omitted: Result["omitted"];
}

export function contextOf(analysis: Analysis, commits: RecentCommit[] = [], pack?: Pack): Context {
  const { options, base, head, change, relations, masker } = analysis;
  const { edits, focus } = change;
  const presenter = presenterFor(change);
  const { past } = analysis.history;
  const { result: report, ...verdict } = checkReportOf(analysis);
  const budget = options.budget ?? defaultBudget(sum(edits.files, ({ added, removed }) => added.size + removed.size));
  const changes = pack ? pack.files.map((file) => file.change) : analysis.workspace.changes;
  const checked = checkedOf(analysis, pack?.files);
  const history = { window: past.commits.length, shallow: past.isShallow, commits };
  const material: Material = {
    header: { ...report, base, head, history, checked },
    changes,
    files: pack?.files ?? edits.files,
    omitted: pack?.omitted,
    needsFor: (core) => needsOf(relations, edits, core, pack !== undefined),
    presenter,
  };
  const { page, markdown, tokens, needs, halo } = fitToBudget(material, budget, options);

  const fragments = page.fragments.map(toFragment);
  const paths = new Set(changes.flatMap(({ path, basePath }) => [path, basePath]));
  const hasFocus = base !== null && options.focus.length > 0;
  const result: Result = {
    schemaVersion: 1,
    base,
    head,
    budget,
    tokens,
    stop: page.stop,
    coverage: page.coverage,
    files: page.files,
    symbols: reportSymbols(change, analysis.workspace, fragments, presenter.printer).filter(
      ({ path }) => !pack || paths.has(path),
    ),
    fragments,
    history: page.history,
    ...report,
    forOthers: pack ? [] : forOthersOf(analysis),
    checked,
    omitted: page.omitted,
    diagnostics: diagnosticsOf(analysis, needs, halo, page.nearMisses),
    ...(hasFocus && { focus: { asked: options.focus, unmatched: focus.unmatched } }),
  };
  return { result, markdown, ...verdict, graph: neighbourhoodOf(analysis.ranking, masker) };
}

/** The change in at most `maxPacks` contexts, each within the budget of `whole`. The last names what none holds. */
export function packsOf(analysis: Analysis, commits: RecentCommit[], whole: Context, maxPacks: number): Context[] {
  const { change, workspace } = analysis;
  const cut = new Set(whole.result.omitted.filter(isCut).map(({ path }) => path));
  if (maxPacks <= 1 || !majorFiles(change.edits.files).some((file) => cut.has(file.change.path))) return [whole];

  const groups = splitChange(change, whole.result.budget - PACK_OVERHEAD, maxPacks, presenterFor(change).prices);
  const leftOver = groupBy(groups.slice(maxPacks).flat(), (file) => file.change.path);
  const grouped = new Set(groups.flat().map((file) => file.change.path));
  const others = workspace.changes.filter(({ path }) => !grouped.has(path));
  const elsewhere = [
    ...Array.from(leftOver, ([path, parts]) => unpacked(path, parts, maxPacks)),
    ...omissionsOf(others, []),
  ];
  return groups
    .slice(0, maxPacks)
    .map((files, index, kept) =>
      contextOf(analysis, commits, { files, omitted: index === kept.length - 1 ? elsewhere : [] }),
    );
}
