import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";

export interface Timing {
  seconds: number;
  /** It was stopped, so `seconds` is a lower bound. */
  isCut: boolean;
  /** What it wrote to descriptor 3. */
  report: string;
}

interface Limits {
  cwd: string;
  env?: Record<string, string>;
  mostSeconds?: number;
}

/** From a process's start to its exit. A failure throws: a crash must not pass for speed. */
export async function timed([program = "", ...args]: string[], { cwd, env, mostSeconds }: Limits): Promise<Timing> {
  const began = performance.now();
  // A group of its own, so that a cut also stops its workers.
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  let [errors, report, isCut] = ["", "", false];
  child.stdio[2]?.on("data", (chunk) => {
    errors = (errors + chunk).slice(-2000);
  });
  child.stdio[3]?.on("data", (chunk) => {
    report += chunk;
  });
  const cut = () => {
    isCut = true;
    if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
  };
  const timer = mostSeconds === undefined ? undefined : setTimeout(cut, 1000 * mostSeconds);
  const [status] = await once(child, "close").finally(() => clearTimeout(timer));
  if (status !== 0 && !isCut) throw new Error(`${program} exited with ${status}: ${errors}`);
  return { seconds: (performance.now() - began) / 1000, isCut, report };
}

// Node cannot ask for a child's peak memory, so the child reports its own, in KiB.
export const REPORT_PEAK =
  'data:text/javascript,import{writeSync}from"node:fs";' +
  'process.on("exit",()=>writeSync(3,String(process.resourceUsage().maxRSS)))';

/** One run of the CLI on one commit, with no cache. */
export async function runCli(cli: string, cwd: string, commit: string) {
  const command = [process.execPath, "--import", REPORT_PEAK, cli, "diff", `${commit}~1..${commit}`, "--no-cache"];
  const { seconds, report } = await timed(command, { cwd });
  return { seconds, megabytes: (Number(report) * 1024) / 1e6 };
}

/** By linear interpolation. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const [below = 0, above = below] = sorted.slice(Math.floor(place));
  return below + (above - below) * (place % 1);
}

export function machine(): string {
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
}

export function medianOf<Run>(runs: Run[], figureOf: (run: Run) => number): number {
  return quantile(runs.map(figureOf), 0.5);
}
