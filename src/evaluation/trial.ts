// Tries methods on one case.

import type { Analysis } from "../analysis.ts";
import { analyseDiff, analyseTask } from "../analysis.ts";
import type { Change } from "../change/change.ts";
import { bestFirst, ensure, groupBy, unique } from "../collections.ts";
import type { Options } from "../config/options.ts";
import { History } from "../history/history.ts";
import type { RecentCommit } from "../history/recent-commits.ts";
import { recentCommits } from "../history/recent-commits.ts";
import { MAX_LEADS } from "../leads/leads.ts";
import { fitToBudget } from "../render/fit.ts";
import { presenterFor } from "../render/presenter.ts";
import { splitLines } from "../repo/decode.ts";
import type { Git } from "../repo/git.ts";
import { commitWithout, taskOf } from "../repo/restage.ts";
import { checkedOf } from "../report/diagnostics.ts";
import { toFragment } from "../report/page.ts";
import type { Result } from "../report/result.ts";
import type { Needs } from "../select/needs.ts";
import { slicesOf } from "../select/slices.ts";
import { countTokens } from "../text/tokens.ts";
import { Masker } from "../workspace/masker.ts";
import { MemoryCache } from "../workspace/memory-cache.ts";
import { type OpenChange, openChange, openTree } from "../workspace/open.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Case, Need, Site } from "./cases.ts";
import type { Method } from "./methods.ts";
import {
  type Attention,
  attentionOf,
  creditOf,
  type Has,
  type Localisation,
  localisationOf,
  mean,
  quietScore,
} from "./metrics.ts";

const RANKED_PLACES = 100;
const NO_PAST = { commits: [], isShallow: false };

type Shown = Pick<Result["fragments"][number], "path" | "side" | "ranges">;

export interface Scores extends Localisation {
  /** By budget. */
  scores: Record<number, number>;
  tokens: Record<number, number>;
  attention: Record<number, Attention>;
}

/** One case, opened once, on which any method can be tried. It sees no commit later than its base. */
export class Trial {
  readonly needs: Need[];
  private readonly analyses = new Map<string, Analysis>();
  private readonly lines = new Map<string, string[]>();

  private constructor(
    private readonly item: Case,
    readonly opened: OpenChange,
    readonly task: string | undefined,
    private readonly commits: RecentCommit[],
  ) {
    this.needs = item.task === "own-deps" ? ownNeeds(this.analyse({}).change) : item.needs;
  }

  /** `git` is a repository that may be written to. */
  static async open(git: Git, item: Case, options: Options, memory = new MemoryCache()): Promise<Trial> {
    const request = { repo: git.dir, options, memory, useRepositoryConfig: false };
    const task = item.task === "task" ? await taskOf(git, item.head) : undefined;
    const opened =
      task === undefined
        ? await openChange({
            ...request,
            range: `${item.base}..${await commitWithout(git, item.base, item.head, item.hide ?? [])}`,
          })
        : await openTree({ ...request, rev: item.base });
    return new Trial(
      item,
      opened,
      task,
      await recentCommits(git, opened.history.past, opened.workspace.changes, String),
    );
  }

  run(method: Method, budgets: number[]): Scores {
    const analysis = this.analyse(method.explores ?? {});
    const { base, head, options } = analysis;
    const { files } = analysis.change.edits;
    const needsFor = method.needs(analysis);
    const history = {
      window: 0,
      shallow: false,
      commits: !method.isBaseline && options.history > 0 ? this.commits : [],
    };
    const material = {
      header: { base, head, history, leads: [], findings: [], unchecked: [], checked: checkedOf(analysis) },
      changes: analysis.workspace.changes,
      files,
      needsFor,
      presenter: presenterFor(analysis.change),
    };
    // Findings are among the leads. The baselines have neither.
    const own = method.isBaseline ? [] : analysis.leads.open.slice(0, MAX_LEADS);
    const leads = own.map(({ file, line }) => ({ path: file.path, line }));
    const outcome: Scores = {
      scores: {},
      tokens: {},
      attention: {},
      ...localisationOf(
        placesOf(needsFor(files.flatMap((file) => slicesOf(file, { fold: false, room: 0 })))),
        this.needs,
      ),
    };
    for (const budget of budgets) {
      const { page, tokens } = fitToBudget(material, budget, { phi: options.phi, tau: method.tau ?? options.tau });
      const fragments = page.fragments.map(toFragment);
      const attention = this.attentionTo(fragments, leads);
      outcome.scores[budget] = this.item.task === "quiet" ? quietScore(attention, 0) : this.score(fragments);
      outcome.attention[budget] = attention;
      outcome.tokens[budget] = tokens;
    }
    return outcome;
  }

  /** The mean credit of the needs, times the share of the diff's added code that is shown. */
  score(fragments: Shown[]): number {
    const { changes } = this.opened.workspace;
    const shown = groupBy(
      fragments.filter(({ side }) => side !== "base"),
      ({ path }) => path,
    );
    const has: Has = (path, line) =>
      (shown.get(path) ?? []).some(({ ranges }) => ranges.some(([first, last]) => first <= line && line <= last));
    const isWritten: Has = (path, line) => this.lineAt(path, line).trim() !== "";
    const added = changes
      .filter(({ path }) => this.opened.workspace.languageAt(path))
      .flatMap(({ path, hunks }) =>
        hunks.flatMap(({ headStart, added }) =>
          Array.from({ length: added }, (_, at) => Number(has(path, headStart + at))),
        ),
      );
    return (added.length > 0 ? mean(added) : 1) * mean(this.needs.map((need) => creditOf(need, has, isWritten)));
  }

  private attentionTo(fragments: Shown[], leads: { path: string; line: number }[]): Attention {
    const hunks = this.opened.workspace.changes.flatMap(({ path, hunks }) =>
      hunks.map(({ headStart, added }) => ({ path, start: headStart, end: headStart + added - 1 })),
    );
    const shown = fragments.flatMap(({ path, side, ranges }) =>
      side === "base" ? [] : ranges.map(([start, end]) => ({ path, start, end })),
    );
    return attentionOf({ shown, leads }, { hunks, needs: this.needs }, ({ path }, lines) =>
      countTokens(lines.map((line) => this.lineAt(path, line)).join("\n")),
    );
  }

  private lineAt(path: string, line: number): string {
    return ensure(this.lines, path, () => splitLines(this.opened.workspace.after.text(path) ?? ""))[line - 1] ?? "";
  }

  private analyse(changed: Partial<Options>): Analysis {
    return ensure(this.analyses, JSON.stringify(changed), () => {
      const { opened, task } = this;
      const options = { ...opened.options, ...changed };
      const history = options.history > 0 ? opened.history : new History(NO_PAST, []);
      const fresh = { ...opened, options, history, workspace: opened.workspace.afresh(), masker: new Masker(false) };
      return task === undefined ? analyseDiff(fresh) : analyseTask(fresh, task);
    });
  }
}

/** Each need outside the diff as its widest view, the weightiest first. */
function placesOf({ choices, weights }: Needs): Has[] {
  const byNeed = groupBy(
    choices.filter(({ role }) => role !== "changed"),
    ({ need }) => need,
  );
  return bestFirst(byNeed, ([need]) => weights[need] ?? 0)
    .slice(0, RANKED_PLACES)
    .map(
      ([, own]) =>
        (path, line) =>
          own.some((view) => view.file.path === path && view.lines.includes(line)),
    );
}

/** The definitions and callers that our own graph is sure of. Scoring ourselves on them shows only what the budget cut. */
function ownNeeds({ links: direct, edits }: Change): Need[] {
  const targets = direct.fromAdded.filter(
    ({ target, confidence }) =>
      confidence === 1 && !isLocal(target) && target.file.side === "head" && !edits.touches(target.file, target.line),
  );
  const definitions = unique(targets.map(({ target }) => target)).map(
    ({ name, file, line, end }): Need => ({
      kind: "definition",
      name,
      want: 1,
      sites: [[file.path, line, line, Math.min(end, line + 9)]],
    }),
  );
  const callers = direct.users.flatMap((users): Need[] => {
    const [first, ...rest] = users.callers
      .filter(({ confidence }) => confidence === 1)
      .map(({ file, line }): Site => [file.path, line, line - 2, line + 2]);
    return first
      ? [{ kind: "caller", name: users.symbol.name, want: Math.min(3, 1 + rest.length), sites: [first, ...rest] }]
      : [];
  });
  return [...definitions, ...callers];
}
