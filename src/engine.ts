// The pipeline: open the repository, analyse the request, and fit the answer to the budget.

import { type Analysis, analyseDiff, analyseSymbol, analyseTask } from "./analysis.ts";
import { isQuiet } from "./change/edit-set.ts";
import { mayMeetRule } from "./checks/team-rules.ts";
import { LEAST_BUDGET } from "./config/options.ts";
import { DiffhaloError } from "./errors.ts";
import { type RecentCommit, recentCommits } from "./history/recent-commits.ts";
import { type CheckedChange, checkChange } from "./leads/checked-change.ts";
import { type CheckReport, checkReportOf } from "./render/check-report.ts";
import { contextOf, packsOf } from "./render/context.ts";
import type { Context } from "./render/formats.ts";
import { isWithin, pathFromRoot } from "./repo/written-path.ts";
import type { Neighbourhood } from "./report/neighbourhood.ts";
import { neighbourhoodOf } from "./report/neighbourhood.ts";
import { type DiffRequest, type OpenChange, openChange, openTree, type TreeRequest } from "./workspace/open.ts";
import { whyUnread } from "./workspace/unread.ts";

export interface Sized {
  /** The budget is lowered until the Markdown has no more characters than this. */
  maxLength?: number;
}

export interface TaskRequest extends TreeRequest, Sized {
  /** A bug report, a question or a stack trace. */
  task: string;
}

export interface SymbolRequest extends TreeRequest, Sized {
  /** `name` or `Type.name`. */
  symbol: string;
  /** The file or folder that defines it, where the name is not enough. */
  path?: string;
}

export async function diffContext(request: DiffRequest & Sized): Promise<Context> {
  return (await diffAnswer(request)).whole;
}

export async function diffPacks(request: DiffRequest, maxPacks: number): Promise<{ whole: Context; packs: Context[] }> {
  const { whole, packs } = await diffAnswer(request);
  return { whole, packs: packs(maxPacks) };
}

/** The context of a change, and a way to split that same analysis into packs later. */
export async function diffAnswer(
  request: DiffRequest & Sized,
): Promise<{ analysis: Analysis; whole: Context; packs(most: number): Context[] }> {
  const opened = await openDiff(request);
  const { git, history, workspace, masker, historyClone } = opened;
  // Git blames the edited lines on another core while the change is analysed.
  const blamed = recentCommits(git, history.past, workspace.changes, (text) => masker.text(text), historyClone);
  blamed.catch(() => {});
  request.onStage?.("analyse");
  const analysis = analyseDiff(opened, request);
  request.onStage?.("blame");
  const commits = await blamed;
  request.onStage?.("select");
  const whole = sizedContext(analysis, request, commits);
  return { analysis, whole, packs: (most) => packsOf(analysis, commits, whole, most) };
}

/** The leads and findings of that context alone. Nothing is ranked, selected or counted in tokens. */
export async function diffCheck(request: DiffRequest): Promise<{ checked: CheckedChange; report: CheckReport }> {
  const opened = await openDiff(request);
  request.onStage?.("check");
  const checked = checkChange(opened, request);
  return { checked, report: checkReportOf(checked) };
}

/** Of a quiet change, only its own files are read. */
function openDiff(request: DiffRequest): Promise<OpenChange> {
  const isAsked = Boolean(request.question || request.failingTests?.length);
  return openChange(
    request,
    (changed, options) => isAsked || options.focus.length > 0 || mayMeetRule(changed, options) || !isQuiet(changed),
  );
}

export async function changeGraph(request: DiffRequest): Promise<Neighbourhood> {
  const opened = await openChange(request);
  request.onStage?.("analyse");
  const { base, head, ranking, masker, warnings } = analyseDiff(opened, request);
  return {
    schemaVersion: 1,
    base,
    head,
    nodes: neighbourhoodOf(ranking, masker),
    ...(warnings.length > 0 && { warnings }),
  };
}

export async function taskContext(request: TaskRequest): Promise<Context> {
  if (!/[\p{L}\p{N}]/u.test(request.task)) throw new DiffhaloError("bad-task", "the task is empty");
  const opened = await openTree(request);
  request.onStage?.("analyse");
  const analysis = analyseTask(opened, request.task);
  request.onStage?.("select");
  return sizedContext(analysis, request);
}

export async function symbolContext({ symbol, path, ...request }: SymbolRequest): Promise<Context> {
  const opened = await openTree({ ...request, options: { ...request.options, focus: [`${path || "**"}:${symbol}`] } });
  const place = (path && pathFromRoot(opened.git.dir, path)) || "";
  const unread = place && whyUnread(opened, place);
  if (unread)
    throw new DiffhaloError("unknown-symbol", `${path} is not read (${unread})`, { remedy: "No tool shows it." });
  const focus = [`${globOf(opened, path)}:${symbol}`];
  const analysis = analyseSymbol({ ...opened, options: { ...opened.options, focus } });
  if (analysis.change.focus.symbols.length === 0)
    throw new DiffhaloError("unknown-symbol", `no definition of "${symbol}" was found${path ? ` in ${path}` : ""}`);
  return sizedContext(analysis, request);
}

/** A path that exists is taken literally, as `app/(shop)/[id]` must be. A bare name or a glob matches at any depth. */
function globOf({ git, workspace }: OpenChange, written = ""): string {
  const place = pathFromRoot(git.dir, written);
  if (place === "") return "**";
  const exists = place && [...workspace.after.files.keys()].some((path) => isWithin(place, path));
  return exists && /[/\\]/.test(written) ? `./${place.replace(/[*?()[\]{}!+@|]/g, "\\$&")}` : written;
}

function sizedContext(analysis: Analysis, { maxLength = Infinity }: Sized, commits?: RecentCommit[]): Context {
  const context = contextOf(analysis, commits);
  const { markdown, result } = context;
  if (markdown.length <= maxLength || result.budget === LEAST_BUDGET) return context;
  // A little short of the proportion, so that one more try is usually enough.
  const budget = Math.max(LEAST_BUDGET, Math.floor((0.95 * result.tokens * maxLength) / markdown.length));
  return sizedContext({ ...analysis, options: { ...analysis.options, budget } }, { maxLength }, commits);
}
