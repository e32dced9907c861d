// Times whole cold processes on a large repository. See README.md beside this file.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { findClone } from "./clones.ts";

const PROJECT = "sympy/sympy";
const COMMIT = "630ecffa12";

// Node cannot ask for a child's peak memory, so the child reports its own, in KiB, on a spare descriptor.
const REPORT_PEAK =
  'data:text/javascript,import{writeSync}from"node:fs";' +
  'process.on("exit",()=>writeSync(3,String(process.resourceUsage().maxRSS)))';

function timed(program: string, args: string[]): { seconds: number; report: string } {
  const began = performance.now();
  const { status, error, output } = spawnSync(program, args, { stdio: ["ignore", "pipe", "inherit", "pipe"] });
  if (status !== 0) throw error ?? new Error(`${program} exited with ${status}`);
  return { seconds: (performance.now() - began) / 1000, report: String(output[3]) };
}

function spread(values: number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    runs: { type: "string", default: "5" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos || !/^[1-9]\d*$/.test(flags.runs)) {
  console.error("usage: npm run bench:cold -- --repos DIR [--runs N] [--cli FILE]");
  process.exit(2);
}

const repo = findClone(flags.repos, PROJECT);
const grep = () => timed("git", ["-C", repo, "grep", "--threads=1", "-c", "-w", "-F", "fraction", COMMIT]);
const diffArgs = ["diff", `${COMMIT}~1..${COMMIT}`, "--repo", repo, "--no-cache"];

// Brings the packs into the page cache, so that neither program pays for the disk.
grep();
// The two alternate, so that a busy spell on the machine slows both sides of a ratio.
const runs = Array.from({ length: Number(flags.runs) }, () => {
  const reference = grep().seconds;
  const { seconds, report } = timed(process.execPath, ["--import", REPORT_PEAK, flags.cli, ...diffArgs]);
  return { seconds, reference, ratio: seconds / reference, megabytes: (Number(report) * 1024) / 1e6 };
});
const column = (name: keyof (typeof runs)[number]) => runs.map((run) => run[name]);

console.log(`${PROJECT} at ${COMMIT}, no cache: median (least to most) of ${runs.length} runs
${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}
wall time, s       ${spread(column("seconds"), 2)}
peak memory, MB    ${spread(column("megabytes"), 0)}
git grep, s        ${spread(column("reference"), 2)}
ratio to git grep  ${spread(column("ratio"), 1)}`);
