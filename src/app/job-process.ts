// Runs one job in a child process that can be killed at any time, and defines the messages sent to it and back.

import { execFile, fork } from "node:child_process";
import type { Check } from "./check-run.ts";
import type { Mirror } from "./mirrors.ts";
import type { Job } from "./queue.ts";
import type { Setback } from "./retries.ts";
import { type reviewFor, SECRET_VARIABLES } from "./settings.ts";

/** Sent over the IPC channel, so the token is in neither the arguments nor the environment. */
export interface Assignment extends Mirror {
  trigger: Job["trigger"];
  token: string;
  /** As it was when the attempt began. */
  check: Check;
  isBacklog: boolean;
  apiUrl?: string;
  review?: ReturnType<typeof reviewFor>;
  /** When the process will be killed, in milliseconds since the epoch. */
  endsAt: number;
}

/** How one attempt at a job ended. */
export type Report = { kind: "done"; detail: string } | Setback;

/** Comes before the report, since a job that is killed sends none. */
export const UNGATED = "ungated";

/** Does one assignment. It calls `onUngated` as soon as it has read a config without `fail-on`. */
export type Execute = (assignment: Assignment, onUngated: () => void, signal: AbortSignal) => Promise<Report>;

/** Runs `script` on one assignment. Settles only when the process is gone, so that it can write nothing afterwards. */
export async function runInProcess(script: URL, ...[assignment, onUngated, signal]: Parameters<Execute>) {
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
    child.on("message", (message: Report | typeof UNGATED) => {
      if (message === UNGATED) return onUngated();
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
