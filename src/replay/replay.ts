// Checks a branch's last merged changes as if each were a pull request, and records what would have been said.

import { isFinding } from "../checks/lead.ts";
import { firstOfEachKey, unique } from "../collections.ts";
import { FINDING_KINDS, type Options, overlayOptions } from "../config/options.ts";
import { diffCheck } from "../engine.ts";
import { DiffhaloError, describeError } from "../errors.ts";
import type { CheckedChange } from "../leads/checked-change.ts";
import type { CheckReport } from "../render/check-report.ts";
import type { MergedChange } from "../repo/merged-changes.ts";
import { promisorRemotes } from "../repo/partial-clone.ts";
import { resolveRevision } from "../repo/range.ts";
import { openRepository, type Repository } from "../repo/repository.ts";
import { ABSENT } from "../repo/snapshot.ts";
import { readStoredConfig } from "../repo/stored-config.ts";
import { earnsComment } from "../report/earns-comment.ts";
import { describeUnchecked } from "../report/failures.ts";
import { forOthersOf } from "../report/for-others/for-others.ts";
import type { ResultNotice } from "../report/result.ts";
import { verdictOf } from "../report/verdict.ts";
import { clip, firstFew, plural } from "../text/wording.ts";
import { Masker } from "../workspace/masker.ts";
import { MemoryCache } from "../workspace/memory-cache.ts";
import type { Request } from "../workspace/open.ts";
import { lastChanges, titleOf } from "./last-changes.ts";

const LONGEST_TITLE = 120;
const MOST_NAMED = 2;

export interface ReplayRequest extends Request {
  /** The newest change. Unset: HEAD. */
  rev?: string;
  last: number;
  onChange?(number: number, total: number, change: PastChange): void;
}

export interface PastChange {
  base: string;
  head: string;
  /** Of its pull request, where the message gives it. */
  number?: number;
  /** YYYY-MM-DD. */
  date: string;
  title: string;
}

export interface AnalysedChange extends PastChange, Omit<CheckReport["result"], "warnings"> {
  /** Whether it would have got a comment. */
  comment: boolean;
  /** As it was set for this change. */
  failOn: Options["fail-on"];
  /** Why `fail-on` would have stopped it or, where that is not set, why naming every kind of finding would have. */
  failures: string[];
  forOthers: ResultNotice[];
}

export interface FailedChange extends PastChange {
  error: string;
}

export interface Replay {
  schemaVersion: 1;
  head: string;
  /** Newest first. */
  changes: AnalysedChange[];
  notAnalysed: FailedChange[];
  /** What a reader must know of the clone and the config to judge the rest. */
  notes: string[];
}

export async function replay({ rev = "HEAD", last, onChange, ...given }: ReplayRequest): Promise<Replay> {
  const request = { ...given, isOffline: true, memory: new MemoryCache() };
  const repository = await openRepository(request.repo, request.signal, request.isOffline);
  const { git } = repository;
  const { base: head } = await resolveRevision(repository, rev);
  const merged = await lastChanges(git, head, last);
  const isCut = merged.length < last && (await git.ask(["rev-parse", "--is-shallow-repository"])) === "true";
  const deepen = `Run \`git fetch --deepen=${last - merged.length}\` for more.`;
  if (merged.length === 0) {
    const remedy = isCut ? deepen : "Name a branch with at least two commits.";
    throw new DiffhaloError("nothing-to-compare", `this clone has no commit before "${rev}"`, { remedy });
  }

  const masker = new Masker(request.options?.redact ?? true);
  const changes: AnalysedChange[] = [];
  const notAnalysed: FailedChange[] = [];
  const unread: AnalysedChange["unchecked"] = [];
  const notes = isCut ? [`This shallow clone has only ${plural(merged.length, "change")}. ${deepen}`] : [];
  const today = await configOf(repository, head, request).catch(() => undefined);
  for (const [index, one] of merged.entries()) {
    const change = describe(one, masker);
    onChange?.(index + 1, merged.length, change);
    try {
      // From its base, as a pull request's is, so that a change cannot soften its own check.
      const config = await configOf({ git }, change.base, request);
      if (today && JSON.stringify(today.options) !== JSON.stringify(config?.options))
        notes.push(`The config has changed since some of these. To try today's on all, pass it with --config.`);
      const options = overlayOptions(config?.options ?? {}, request.options ?? {});
      const range = `${change.base}..${change.head}`;
      const { checked, report } = await diffCheck({ ...request, range, options, useRepositoryConfig: false });
      const judged = judge(change, checked, report);
      const isUntouched = ({ name }: { name: string }) => isUnreadAndUnchanged(name, checked);
      changes.push({ ...judged, unchecked: judged.unchecked.filter((one) => !isUntouched(one)) });
      unread.push(...judged.unchecked.filter(isUntouched));
      notes.push(...(index === 0 ? [...(config?.warnings ?? []), ...checked.warnings] : []));
    } catch (error) {
      request.signal?.throwIfAborted();
      const problem = error instanceof DiffhaloError ? error.problem : describeError(error);
      notAnalysed.push({ ...change, error: masker.text(problem) });
    }
  }
  if (unread.length > 0) {
    const files = describeUnchecked(firstOfEachKey(unread, ({ name }) => name));
    notes.push(`Not searched for uses of what changed: ${files}.`);
  }
  const [remote] = notAnalysed.length > 0 ? await promisorRemotes(git) : [];
  if (remote)
    notes.push(
      `This clone is partial, and a replay fetches nothing. Complete it with \`git fetch --refetch --no-filter ${remote}\`.`,
    );
  return { schemaVersion: 1, head, changes, notAnalysed, notes: unique(notes) };
}

async function configOf(repository: Repository, commit: string, { useRepositoryConfig, options }: Request) {
  return useRepositoryConfig === false ? undefined : readStoredConfig(repository, commit, options);
}

function describe(change: MergedChange, masker: Masker): PastChange {
  const { base, head, number, commits } = change;
  // A commit may claim a time that no date can hold.
  const date = new Date(1000 * commits[0].time).toJSON()?.slice(0, 10) ?? "";
  return { base, head, number, date, title: clip(masker.text(titleOf(change)), LONGEST_TITLE) };
}

function judge(change: PastChange, checked: CheckedChange, report: CheckReport): AnalysedChange {
  requireFiles(checked);
  const { warnings, ...result } = report.result;
  const { options, leads, unchecked } = checked;
  const failOn = options["fail-on"];
  const gated = {
    ...checked,
    // A kind that `fail-on` names cannot be dismissed.
    leads: { ...leads, findings: [...leads.findings, ...leads.dismissed.filter(isFinding)] },
    // A pull request would have fetched what this clone lacks.
    unchecked: unchecked.filter(({ reason }) => reason !== ABSENT),
  };
  const { failures } = verdictOf(gated, failOn.length > 0 ? failOn : [...FINDING_KINDS]);
  return { ...change, comment: earnsComment(checked), failOn, failures, ...result, forOthers: forOthersOf(checked) };
}

/** Such a file is a fact about the clone, to be said once and not for each change. */
function isUnreadAndUnchanged(path: string, { unchecked, workspace }: CheckedChange): boolean {
  const isUnread = unchecked.some(({ name, cause }) => name === path && cause === "unread");
  return isUnread && !workspace.changes.some((change) => change.path === path || change.basePath === path);
}

/** Silence on a change whose source was never seen would flatter the result. */
function requireFiles({ workspace }: CheckedChange): void {
  const absent = workspace.changes.filter(({ skipped }) => skipped === ABSENT).map(({ path }) => path);
  const isNoneRead = workspace.changes.every(({ skipped }) => skipped);
  if (absent.some((path) => isNoneRead || workspace.languageAt(path)))
    throw new DiffhaloError("incomplete-clone", `this clone lacks a version of ${firstFew(absent, MOST_NAMED)}`);
}
