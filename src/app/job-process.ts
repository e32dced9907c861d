// Runs one job in a child process that can be killed at any time, and defines the messages sent to it and back.

import { execFile, fork } from "node:child_process";
import { DiffhaloError, describeError } from "../errors.ts";
import type { Mirror } from "./mirrors.ts";
import type { Job, Verdict } from "./queue.ts";
import { type reviewFor, SECRET_VARIABLES } from "./settings.ts";

/** Sent over the IPC channel, so the token is in neither the arguments nor the environment. */
export interface Assignment extends Mirror {
  trigger: Job["trigger"];
  token: string;
  appId: number;
  apiUrl?: string;
  review?: ReturnType<typeof reviewFor>;
  /** When the process will be killed, in milliseconds since the epoch. */
  endsAt: number;
}

/** Runs `script` on one assignment. Settles only when the process is gone, so that it can write nothing afterwards. */
export function runInProcess(script: URL, assignment: Assignment, signal: AbortSignal): Promise<Report> {
  signal.throwIfAborted();
  const child = fork(script, {
    // In a process group of its own, git is killed with the job, and a Ctrl-C meant for the server misses it.
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    // Windows ignores the case of a variable's name.
    env: Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !SECRET_VARIABLES.includes(name.toUpperCase())),
    ),
  });
  const end = () => child.pid !== undefined && killGroup(child.pid);
  signal.addEventListener("abort", end);
  return new Promise<Report>((resolve, reject) => {
    let report: Report | undefined;
    child.on("message", (message: Report) => {
      report = message;
      end();
    });
    child.on("error", reject);
    child.on("close", (status, killedBy) => {
      if (report) resolve(report);
      else reject(new Error(`the job's process ended with ${killedBy ?? `status ${status}`}`));
    });
    // If it cannot be sent, the process has died, and `close` says how.
    child.send(assignment, () => {});
  }).finally(() => signal.removeEventListener("abort", end));
}

export function killGroup(leader: number): void {
  if (process.platform === "win32") {
    // Windows has no process groups to signal. The leader must outlive the search for its descendants.
    execFile("taskkill", ["/pid", `${leader}`, "/t", "/f"], { windowsHide: true }, (error) => error && kill(leader));
  } else kill(-leader);
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has already ended.
  }
}

/** How one attempt at a job ended. */
export interface Report {
  verdict: Verdict;
  /** For the log. It may name the server's paths and hosts. */
  detail: string;
  /** For the pull request, when the repository's people can act on it. */
  cause?: string;
}

export function reportFailure(error: unknown, token?: string): Report {
  const detail = token ? describeError(error).replaceAll(token, "***") : describeError(error);
  const isPermanent = error instanceof DiffhaloError && error.badInput;
  if (!isPermanent) return { verdict: "retry", detail };
  const isTheirs = ["bad-config", "bad-option", "github-refused"].includes(error.code);
  return { verdict: "failed", detail, cause: isTheirs ? detail : undefined };
}
