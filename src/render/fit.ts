// Fits the Markdown to the budget: chooses by estimated costs, then counts the real text and corrects the choice.

import type { EditedFile } from "../change/edit-set.ts";
import { groupBy, sum } from "../collections.ts";
import type { Options } from "../config/options.ts";
import type { FileChange } from "../repo/file-change.ts";
import { countFragments } from "../report/diagnostics.ts";
import { assemble } from "../report/fragments.ts";
import { nearMissesOf } from "../report/near-misses.ts";
import { describeFile, isCut, omissionsOf } from "../report/omissions.ts";
import type { Page } from "../report/page.ts";
import type { ResultCommit } from "../report/result.ts";
import type { Halo } from "../select/choose-halo.ts";
import { chooseHalo, coverageOf, TOKENS_PER_TAU } from "../select/choose-halo.ts";
import { chooseCore, isMostlyCut, MAX_CORE_FILES } from "../select/core.ts";
import { HaloSelection } from "../select/halo-selection.ts";
import type { Needs } from "../select/needs.ts";
import type { Slice } from "../select/slices.ts";
import { countTokens } from "../text/tokens.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { placesToCheck } from "./leads.ts";
import { commitLine, markdownLead, nearMissLine, omissionLine, renderMarkdown } from "./markdown.ts";
import type { MarkdownPresenter } from "./presenter.ts";

const MAX_FRAGMENTS = 200;
/** The most that the diff may take while the halo still wants room. */
const CORE_SHARE = 0.85;
/** The same for a diff that is mostly cut anyway. It gets less, or its context lines and omissions would leave no halo. */
const CUT_CORE_SHARE = 0.6;
const OMISSIONS_SHARE = 0.08;
const LEADS_SHARE = 0.25;
const HISTORY_SHARE = 0.03;
const NEAR_MISSES_SHARE = 0.025;
const HEADER_COST = 70;

export interface Material {
  /** What the page says beside the code. */
  header: Pick<Page, "base" | "head" | "history" | "leads" | "findings" | "unchecked" | "checked">;
  changes: FileChange[];
  files: EditedFile[];
  /** Omissions from outside `changes`. */
  omitted?: Page["omitted"];
  /** What a reader of this much of the diff needs. */
  needsFor(core: Slice[]): Needs;
  presenter: MarkdownPresenter;
}

export interface Fitted {
  page: Page;
  markdown: string;
  tokens: number;
  needs: Needs;
  halo: Halo;
}

export function fitToBudget(material: Material, budget: number, options: Pick<Options, "tau" | "phi">): Fitted {
  const coreWithin = (room: number) => chooseCore(material.files, room, MAX_CORE_FILES, material.presenter.prices);
  const leads = placesToCheck(material.header).slice(0, namedLeadsWithin(material, budget));
  const room = budget - HEADER_COST - sum(leads, (lead) => material.presenter.costOf(markdownLead(lead)));
  const widest = coreWithin(CORE_SHARE * room);
  const share = isMostlyCut(material.files, widest) ? CUT_CORE_SHARE : CORE_SHARE;
  const first = new Draft(material, share === CORE_SHARE ? widest : coreWithin(share * room), budget, options).finish();
  const spare = budget - first.tokens;
  const isDiffCut = first.page.omitted.slice(material.omitted?.length).some(isCut);
  if (!isDiffCut || spare < budget / 50) return first;
  // The halo did not use its share, so the diff has it back.
  return new Draft(material, coreWithin(Math.min(room, share * room + spare)), budget, options).finish();
}

class Draft {
  private readonly needs: Needs;
  private halo: Halo = { choices: [], stop: "budget", algorithm: "lazy-greedy" };
  private namedOmissions: number;
  private namedLeads: number;
  private commits: ResultCommit[];

  constructor(
    private readonly material: Material,
    private core: Slice[],
    private readonly budget: number,
    private readonly options: Pick<Options, "tau" | "phi">,
  ) {
    this.needs = material.needsFor(core);
    const { presenter } = material;
    const { commits } = material.header.history;
    const omissions = omittedFrom(material, core).map((entry) => omissionLine(entry));
    const named = countWithin(omissions, Math.max(30, OMISSIONS_SHARE * budget), presenter);
    this.namedOmissions = named === omissions.length ? Infinity : named;
    this.namedLeads = namedLeadsWithin(material, budget);
    this.commits = commits.slice(0, countWithin(commits.map(commitLine), HISTORY_SHARE * budget, presenter));
  }

  finish(): Fitted {
    const bare = this.render();
    let room = this.budget - bare.tokens;
    let fitted = this.chooseWithin(room, bare.page.fragments.length);
    if (this.halo.stop === "budget" && Math.abs(this.budget - fitted.tokens) > this.budget / 100) {
      room += this.budget - fitted.tokens;
      fitted = this.chooseWithin(room, bare.page.fragments.length);
    }
    while ((fitted.tokens > this.budget || fitted.page.fragments.length > MAX_FRAGMENTS) && this.dropSome(fitted)) {
      fitted = this.render();
    }
    return fitted;
  }

  private chooseWithin(room: number, coreFragments: number): Fitted {
    const { needs, options, material } = this;
    const shown = new Map<SourceFile, number[]>();
    for (const [{ head }, edits] of groupBy(this.core, ({ file }) => file)) {
      if (head)
        shown.set(
          head,
          edits.flatMap(({ added }) => added),
        );
    }
    const newSelection = () =>
      new HaloSelection(needs, options.phi, material.presenter.prices, shown, MAX_FRAGMENTS - coreFragments);
    this.halo = chooseHalo(needs, newSelection, { budget: room, price: options.tau / TOKENS_PER_TAU });
    return this.render();
  }

  /** Gives up the least valuable part. False when only the header is left. */
  private dropSome({ tokens, page }: Fitted): boolean {
    const count = Math.max(1, Math.floor((tokens - this.budget) / 80));
    const stop = tokens > this.budget ? "budget" : "fragment-limit";
    if (this.halo.choices.length > 0) this.halo = { ...this.halo, stop, choices: this.halo.choices.slice(0, -count) };
    else if (this.commits.length > 0) this.commits = [];
    else if (this.core.length > 0) this.core = this.core.slice(0, -1);
    else if (page.namedOmissions > 0) this.namedOmissions = page.namedOmissions - 1;
    else if (this.namedLeads > 0) this.namedLeads--;
    else return false;
    return true;
  }

  private render(): Fitted {
    const { material, needs, core, halo } = this;
    const omitted = omittedFrom(material, core);
    const fragments = assemble(core, halo.choices, material.presenter);
    const nearMisses = nearMissesOf(needs, halo.choices, fragments, material.presenter);
    // A change that earns no halo needs no index either.
    const hasHalo = countFragments(halo.choices) > 0;
    const page: Page = {
      ...material.header,
      files: material.changes.map(describeFile),
      omitted,
      fragments,
      history: { ...material.header.history, commits: this.commits },
      namedLeads: this.namedLeads,
      stop: halo.stop,
      coverage: coverageOf(needs, halo.choices),
      nearMisses,
      namedMisses: countWithin(
        nearMisses.map(nearMissLine),
        hasHalo ? NEAR_MISSES_SHARE * this.budget : 0,
        material.presenter,
      ),
      namedOmissions: Math.min(this.namedOmissions, omitted.length),
    };
    const markdown = renderMarkdown(page);
    return { page, markdown, tokens: countTokens(markdown), needs, halo };
  }
}

function omittedFrom({ omitted = [], changes }: Material, core: Slice[]): Page["omitted"] {
  return [...omitted, ...omissionsOf(changes, core)];
}

function namedLeadsWithin(material: Material, budget: number): number {
  return countWithin(placesToCheck(material.header).map(markdownLead), LEADS_SHARE * budget, material.presenter);
}

/** How many of the first lines fit. */
function countWithin(lines: string[], tokens: number, presenter: MarkdownPresenter): number {
  let [count, left] = [0, tokens];
  for (const line of lines) {
    left -= presenter.costOf(line);
    if (left < 0) break;
    count++;
  }
  return count;
}
