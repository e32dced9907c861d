// Keeps a head's check: a run is opened when the verdict is out of date, and closed with the next one.
// GitHub cannot reopen a run or take its annotations away, so each verdict has a run of its own, and the newest counts.

import { createHash } from "node:crypto";
import type { Client } from "../forges/client.ts";
import { inPull, inRepository } from "../forges/github/api.ts";
import { checkIdOf, pullOfCheck } from "../forges/github/events.ts";
import { failedTo, isForbidden } from "../pull/failures.ts";
import type { PullAddress } from "../pull/forge.ts";
import { type Conclusion, sharedCommit } from "./conclusions.ts";
import type { Job } from "./queue.ts";

const CHECK_NAME = "diffhalo";
const ANNOTATIONS_A_REQUEST = 50;

/** A check on one commit, with the state of the pull request that its verdict rests on. */
export interface Check extends PullAddress {
  appId: number;
  name: string;
  head: string;
  isOpen: boolean;
  /** The branch that it would merge into. Unset in the merge queue, where the commit settles that. */
  base?: string;
  /** What decides whether it is skipped. */
  marks?: { draft?: boolean; labels: string[] };
}

interface PullData {
  state: string;
  draft?: boolean;
  labels: { name: string }[];
  head: { sha: string };
  base: { ref: string };
}

export function checkOf(appId: number, { owner, repo, number }: PullAddress, pull: PullData): Check {
  const marks = { draft: pull.draft, labels: pull.labels.map(({ name }) => name).sort() };
  const state = { head: pull.head.sha, isOpen: pull.state === "open", base: pull.base.ref, marks };
  return { appId, name: CHECK_NAME, owner, repo, number, ...state };
}

async function readPullRequest(github: Client, address: PullAddress): Promise<PullData> {
  const purpose = `read pull request ${address.number} of ${address.owner}/${address.repo}`;
  return (await github.rest.pulls.get(inPull(address)).catch(failedTo(purpose))).data;
}

export async function readCheck(github: Client, appId: number, trigger: Job["trigger"]): Promise<Check> {
  if (trigger.kind !== "merge") return checkOf(appId, trigger, await readPullRequest(github, trigger));
  const { owner, repo, number, head } = trigger;
  return { appId, name: CHECK_NAME, owner, repo, number, head, isOpen: true };
}

/** For what answers one comment, and must not replace the verdict on the whole pull request. */
export function checkForComment(check: Check, commentId: number): Check {
  return { ...check, name: `${CHECK_NAME} (comment ${commentId})` };
}

/** False while its run is open, and when the pull request has changed in a way that bears on it. */
export async function hasVerdict(github: Client, check: Check): Promise<boolean> {
  const run = (await newestRuns(github, check)).get(check.number);
  if (!run?.conclusion) return false;
  // A run of an earlier release does not say what it rests on.
  const isUndated = run.external_id === checkIdOf(check.number) && run.conclusion !== "skipped";
  return isUndated || run.external_id === idOf(check, run.conclusion);
}

/** Withdraws the verdict: a required check blocks the merge until the run is closed. */
export function openCheck(github: Client, check: Check): Promise<void> {
  return ifPermitted(async () => {
    if (!check.isOpen || openRunIn(await newestRuns(github, check), check)) return;
    await github.rest.checks.create({ ...newRun(check), external_id: idOf(check), status: "in_progress" });
  });
}

/** Gives the run's URL, unless the app may not write checks or the pull request has had its base changed meanwhile. */
export function closeCheck(github: Client, check: Check, own: Conclusion): Promise<string | undefined> {
  return ifPermitted(async () => {
    const runs = await newestRuns(github, check);
    if (check.base && (await readPullRequest(github, check)).base.ref !== check.base) return undefined;
    const failing = own.conclusion === "failure" ? undefined : await failingOnSameCommit(github, check, runs);
    const { conclusion, output, annotations = [] } = failing ? sharedCommit(own, failing) : own;
    const unsent = [...annotations];
    const nextFields = () => ({
      ...inRepository(check),
      external_id: idOf(check, conclusion),
      conclusion,
      output: { ...output, annotations: unsent.splice(0, ANNOTATIONS_A_REQUEST) },
    });
    const open = openRunIn(runs, check);
    const { data } = await (open
      ? github.rest.checks.update({ ...nextFields(), check_run_id: open.id })
      : github.rest.checks.create({ ...nextFields(), ...newRun(check) }));
    while (unsent.length > 0) await github.rest.checks.update({ ...nextFields(), check_run_id: data.id });
    return data.html_url ?? undefined;
  });
}

const newRun = (check: Check) => ({ ...inRepository(check), name: check.name, head_sha: check.head });

function idOf({ number, base, marks }: Check, conclusion?: string): string {
  const grounds = JSON.stringify([base, conclusion === "skipped" && marks]);
  return `${checkIdOf(number)}-${createHash("sha256").update(grounds).digest("hex").slice(0, 12)}`;
}

type Runs = Awaited<ReturnType<typeof newestRuns>>;

/** By pull request, since two can share a head and differ in their base. */
async function newestRuns(github: Client, check: Check) {
  const query = { ref: check.head, check_name: check.name, app_id: check.appId, filter: "all" as const, per_page: 100 };
  const runs = await github.paginate(github.rest.checks.listForRef, { ...inRepository(check), ...query });
  return new Map(runs.sort((a, b) => a.id - b.id).map((run) => [pullOfCheck(run.external_id), run]));
}

/** An earlier attempt may have opened it, even one that was answered with 5xx. */
function openRunIn(runs: Runs, { number }: Check) {
  const run = runs.get(number);
  return run && !run.conclusion && [...runs.values()].every(({ id }) => id <= run.id) ? run : undefined;
}

/** GitHub keeps checks by commit, so our pass would be that pull request's too. */
async function failingOnSameCommit(github: Client, check: Check, runs: Runs): Promise<number | undefined> {
  for (const [number, { conclusion }] of runs) {
    if (!number || number === check.number || conclusion !== "failure") continue;
    const { state, head } = await readPullRequest(github, { ...check, number });
    if (state === "open" && head.sha === check.head) return number;
  }
  return undefined;
}

/** Without the `checks` permission the app only comments. */
function ifPermitted<T>(write: () => Promise<T>): Promise<T | undefined> {
  return write().catch((error) => (isForbidden(error) ? undefined : failedTo("publish the check run")(error)));
}
