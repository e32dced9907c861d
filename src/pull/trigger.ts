// A trigger: the reason to run, and the pull request to run on.

import type { PullAddress, RepositoryAddress } from "./forge.ts";

export interface CommandTrigger extends PullAddress {
  kind: "command";
  commentId: number;
  login: string;
  /** What follows `/context`. */
  text: string;
}

/** The merge queue wants `head` checked. That is the pull request merged into `base`, which holds those ahead of it. */
export interface MergeTrigger extends PullAddress {
  kind: "merge";
  head: string;
  base: string;
  /** The branch that the queue merges into. */
  branch: string;
}

/** A workflow or a check suite ran on this commit; its event does not name a fork's pull request. */
export interface RunTrigger extends RepositoryAddress {
  kind: "run";
  head: string;
  headLabel?: string;
}

/** Why to run, as plain data that a queue may store. An event's commits may be stale, so only a merge relies on them. */
export type Trigger = ({ kind: "push" | "manual" } & PullAddress) | CommandTrigger | MergeTrigger | RunTrigger;
