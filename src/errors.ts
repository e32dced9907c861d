// Every failure that a user can act on: whose fault it is, and what to do about it.

import { logLine } from "./visible.ts";

const CATALOGUE = {
  usage: { badInput: true, remedy: "Run `diffhalo --help` for the options." },
  "bad-option": { badInput: true, remedy: "Correct the value; docs/configuration.md lists every option." },
  "bad-config": { badInput: true, remedy: "Correct the file; docs/configuration.md lists every option." },
  "bad-test-report": {
    badInput: true,
    remedy: "Name a complete JUnit XML report; docs/links.md says how to write one.",
  },
  "not-a-repository": { badInput: true, remedy: "Run inside a git repository, or name one with --repo." },
  "untrusted-repository": { badInput: true, remedy: "If you trust it, add it to git's safe.directory setting." },
  "unknown-ref": { badInput: true, remedy: "Check the spelling, or fetch it first (a shallow clone may lack it)." },
  "incomplete-clone": { badInput: true, remedy: "Fetch what it lacks, then try again." },
  "no-merge-base": { badInput: true, remedy: "Run `git fetch --unshallow`, or compare the two trees with A..B." },
  "no-default-branch": { badInput: true, remedy: "Name a range, such as trunk...HEAD." },
  "no-working-tree": { badInput: true, remedy: "Name a range, such as HEAD~1..HEAD." },
  unmerged: { badInput: true, remedy: "Resolve the conflicts, and stage them with `git add`." },
  "nothing-to-compare": { badInput: true, remedy: "Name a range, such as 'HEAD^!' for the last commit." },
  "cannot-read": { badInput: true, remedy: "Name a file that exists and is readable." },
  "cannot-write": { badInput: true, remedy: "Choose a file in a folder that exists and is writable." },
  "git-missing": { badInput: false, remedy: "Install git and put it on the PATH." },
  "git-failed": { badInput: false, remedy: "Check the repository with `git fsck`, or clone it again." },
  "bad-workflow": { badInput: true, remedy: "Correct the workflow; docs/action.md has one to copy." },
  "bad-setting": { badInput: true, remedy: "Correct it; docs/app.md lists the app's settings." },
  "bad-model": { badInput: true, remedy: "docs/review.md lists the model's settings." },
  "bad-proxy": { badInput: true, remedy: "Write it as http://HOST:PORT." },
  "failing-findings": { badInput: false, remedy: "Fix them, or take their kind out of `fail-on`." },
  "failing-conflict": { badInput: false, remedy: "Resolve the conflict." },
  "failing-unread": {
    badInput: false,
    remedy: "Make it readable within docs/limits.md, or check it by hand and list it under `ignore`.",
  },
  "failing-cut-short": {
    badInput: false,
    remedy: "Split the change, or list folders that need no check under `ignore`.",
  },
  "failing-syntax": {
    badInput: false,
    remedy: "Mend the syntax or, if it is valid, take `unchecked` out of `fail-on`.",
  },
  "failing-generated": {
    badInput: false,
    remedy: "A tool probably generates the name: build the project to be sure, or take `unchecked` out of `fail-on`.",
  },
  "no-patch": { badInput: true, remedy: "`diffhalo fix --dry-run` lists the ids that have a patch." },
  "patches-left": { badInput: false, remedy: "Check out the change and run it there, or make those edits by hand." },
  "cannot-patch": {
    badInput: false,
    remedy: "Check that the folders are writable and the disk has room, and try again.",
  },
  "bad-event": { badInput: true, remedy: "Let a coding agent run this; docs/hooks.md has the lines to paste." },
  "bad-task": { badInput: true, remedy: "Describe the task in words, or paste a stack trace." },
  "unknown-symbol": { badInput: true, remedy: "Check the spelling, or write it as Type.member." },
  "bad-arguments": { badInput: true, remedy: "Correct it and call again." },
  "bad-path": { badInput: true, remedy: "Give a file or folder from the repository's root." },
  "bad-cases": { badInput: true, remedy: "Correct the cases; bench/yardstick/README.md describes them." },
  "no-cases": { badInput: true, remedy: "Use a clone with more history, or give cases with --cases." },
  "no-token": { badInput: true, remedy: "Set the forge's token; docs/cli.md names the variables." },
  "no-pull": { badInput: true, remedy: "Give its URL or number, or copy the job from docs/forges.md." },
  "no-remote": { badInput: true, remedy: "Give the pull request's URL." },
  "other-host": { badInput: true, remedy: "Set the address of the forge's API; docs/cli.md names the variables." },
  "forge-refused": {
    badInput: true,
    remedy:
      "Use a token that may read the code and comment: on GitHub, `contents: read` and `pull-requests: write`; elsewhere, see docs/forges.md.",
  },
  "forge-failed": { badInput: false, remedy: "Try again later." },
  "fetch-failed": {
    badInput: false,
    remedy: "Check that the token may read the code, which on GitHub is `contents: read`, then try again.",
  },
  "fetch-interrupted": { badInput: false, remedy: "Try again later. If it lasts, check the network and the disk." },
} satisfies Record<string, { badInput: boolean; remedy: string }>;

export type FailureCode = keyof typeof CATALOGUE;

/** A failure whose message is one line: the cause, then the remedy. */
export class DiffhaloError extends Error {
  override readonly name = "DiffhaloError";
  /** True when the caller's input is at fault, rather than the machine or a service. */
  readonly badInput: boolean;
  /** The message without its remedy. */
  readonly problem: string;

  constructor(
    readonly code: FailureCode,
    cause: string,
    /** `remedy` replaces the usual one, where the caller knows better. */
    options?: ErrorOptions & { remedy?: string },
  ) {
    const problem = oneLine(cause).replace(/\.$/, "");
    super(`${problem}. ${options?.remedy ?? CATALOGUE[code].remedy}`, options);
    this.problem = problem;
    this.badInput = CATALOGUE[code].badInput;
  }
}

/** The message of anything thrown, safe to print as one line. */
export function describeError(error: unknown): string {
  return oneLine(error instanceof Error ? error.message : String(error));
}

// Causes quote refs, paths and git's own words, which may hold newlines, terminal escapes or workflow commands.
export function oneLine(text: string): string {
  return logLine(text.replace(/\s*[\t\n\r]\s*/g, " ").trim());
}
