// Times a replay against a cold `diff` of each of the same changes. docs/performance.md has the method.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../../src/collections.ts";
import { table } from "../../src/evaluation/report.ts";
import type { Replay } from "../../src/replay/replay.ts";
import { findClone } from "../clones.ts";
import { machine } from "./timing.ts";

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    project: { type: "string", default: "metabrainz/picard" },
    tip: { type: "string", default: "638168b37337" },
    last: { type: "string", default: "20" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos) {
  console.error(
    "usage: npm run bench:replay -- --repos DIR [--project OWNER/NAME --tip COMMIT] [--last N] [--cli FILE]",
  );
  process.exit(2);
}
const clone = findClone(flags.repos, flags.project);

/** One process with no cache. The shell's `times` counts git's CPU time too, which Node cannot. */
function run(...args: string[]) {
  const command = [process.execPath, resolve(flags.cli), ...args, "--repo", clone, "--no-cache"];
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync("sh", ["-c", '"$@" && times >&2', "sh", ...command], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  const userAndSystem = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return { stdout, seconds, cpu: sum(userAndSystem, ([, minutes, rest]) => 60 * Number(minutes) + Number(rest)) };
}

// The replay goes first, so it is the one that pays for a cold disk.
const replay = run("replay", flags.tip, "--last", flags.last, "--format", "json");
const { changes, notAnalysed }: Replay = JSON.parse(replay.stdout);
if (notAnalysed.length > 0) throw new Error(`a failure must not pass for speed: ${notAnalysed[0]?.error}`);
const cold = changes.map(({ base, head }) => run("diff", `${base}..${head}`));

const row = (label: string, figure: "seconds" | "cpu") => {
  const [ours, theirs] = [replay[figure], sum(cold, (one) => one[figure])];
  return [label, `${ours.toFixed(1)} s`, `${theirs.toFixed(1)} s`, (ours / theirs).toFixed(2)];
};
const rows = [row("Elapsed", "seconds"), row("CPU, with git's", "cpu")];
console.log(`${changes.length} changes of ${flags.project}, on ${machine()}\n`);
console.log(table(["", "One replay", "A cold `diff` of each", "Ratio"], rows));
