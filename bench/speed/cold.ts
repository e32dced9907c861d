// Times whole cold processes, ours and the peers', side by side. docs/performance.md has the method.

import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import envPaths from "env-paths";
import { table } from "../../src/evaluation/report.ts";
import { withScratchDir } from "../../src/repo/scratch.ts";
import { findClone } from "../clones.ts";
import { git, gitLines } from "../git.ts";
import { coldPeer, PEERS } from "./peers.ts";
import { commitsOf, PROJECTS, type Project, quietCommitsOf } from "./projects.ts";
import { machine, medianOf, quantile, runCli, timed } from "./timing.ts";

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    only: { type: "string", default: "" },
    tip: { type: "string" },
    commits: { type: "string", default: "20" },
    cli: { type: "string", default: "dist/cli.js" },
    peers: { type: "string", default: "" },
    "no-peers": { type: "boolean" },
    quiet: { type: "boolean" },
    patience: { type: "string", default: "5" },
    cache: { type: "string", default: envPaths("diffhalo-rivals", { suffix: "" }).cache },
  },
});
if (!flags.repos || !(Number(flags.commits) >= 1) || !(Number(flags.patience) > 0)) {
  console.error(`usage: npm run bench:cold -- --repos DIR [--only REGEX] [--tip COMMIT] [--commits N] [--cli FILE]
         [--peers REGEX | --no-peers] [--quiet] [--patience TIMES] [--cache DIR]`);
  process.exit(2);
}
const peers = flags["no-peers"] ? [] : Object.entries(PEERS).filter(([name]) => new RegExp(flags.peers).test(name));

/** As a stop hook runs: on the working tree, with a cache that starts empty, and again after one more edit. */
function checkTwice({ source, edit }: Project, cwd: string, commit: string) {
  const [edited] = gitLines(cwd, "diff", "--name-only", "--diff-filter=d", `${commit}~1`, commit, "--", source);
  return withScratchDir(async (dir) => {
    const command = [process.execPath, resolve(flags.cli), "check", `${commit}~1`, `--cache-dir=${dir}`];
    const first = await timed(command, { cwd });
    if (edited) appendFileSync(join(cwd, edited), `${edit}\n`);
    const second = await timed(command, { cwd });
    git(cwd, ["checkout", "--quiet", "--force", commit]);
    return { first: first.seconds, second: second.seconds };
  });
}

/** All take their turn on each commit, so that a busy spell on the machine slows both sides of a ratio. */
async function measure(project: Project, cwd: string, commit: string) {
  git(cwd, ["checkout", "--quiet", "--force", "--detach", commit]);
  const grep = () => timed(["git", "grep", "--threads=1", "-c", "-w", "-F", project.word, "HEAD"], { cwd });
  // Brings the packs into the page cache, so that nobody pays for the disk.
  await grep();
  const reference = (await grep()).seconds;
  const ours = await runCli(resolve(flags.cli), cwd, commit);
  const checks = await checkTwice(project, cwd, commit);
  const theirs = [];
  for (const [, peer] of peers)
    theirs.push(await coldPeer(peer, resolve(flags.cache), cwd, Number(flags.patience) * ours.seconds));
  const times = [reference, ours.seconds, checks.first, checks.second, ...theirs.map(({ seconds }) => seconds)];
  console.error(`${commit.slice(0, 10)} ${times.map((seconds) => seconds.toFixed(2)).join(" ")}`);
  return { ...ours, reference, checks, theirs };
}

function summarise(runs: Awaited<ReturnType<typeof measure>>[]): Record<string, string> {
  const seconds = runs.map((run) => run.seconds);
  const median = quantile(seconds, 0.5);
  const reference = medianOf(runs, (run) => run.reference);
  const [first, second] = [medianOf(runs, (run) => run.checks.first), medianOf(runs, (run) => run.checks.second)];
  const peerRows = peers.map(([name], at) => {
    const own = runs.flatMap(({ theirs }) => theirs[at] ?? []);
    const [theirs, cut] = [medianOf(own, (run) => run.seconds), own.filter(({ isCut }) => isCut).length];
    const figure = `${theirs.toFixed(1)} s, ${(theirs / median).toFixed(1)} × ours`;
    return [`${name}, median`, cut > 0 ? `≥ ${figure} (${cut} stopped)` : figure];
  });
  return {
    Median: `${median.toFixed(2)} s`,
    p90: `${quantile(seconds, 0.9).toFixed(2)} s, ${(quantile(seconds, 0.9) / median).toFixed(2)} × the median`,
    "Most memory": `${Math.max(...runs.map((run) => run.megabytes)).toFixed(0)} MB`,
    "git grep, median": `${reference.toFixed(3)} s; ours is ${(median / reference).toFixed(1)} ×`,
    "A cold check, median": `${first.toFixed(2)} s, ${(first / median).toFixed(2)} of diff`,
    "A second check, median": `${second.toFixed(2)} s, ${(second / first).toFixed(2)} of the first`,
    ...Object.fromEntries(peerRows),
  };
}

const projects = PROJECTS.filter(({ name }) => new RegExp(flags.only).test(name));
const columns: Record<string, string>[] = [];
for (const project of projects) {
  const clone = findClone(flags.repos, project.name);
  await withScratchDir(async (dir) => {
    git(dir, ["clone", "--quiet", "--shared", "--no-checkout", clone, "."]);
    const runs = [];
    const choose = flags.quiet ? quietCommitsOf : commitsOf;
    for (const commit of await choose(clone, { ...project, tip: flags.tip ?? project.tip }, Number(flags.commits)))
      runs.push(await measure(project, dir, commit));
    columns.push(summarise(runs));
  });
}
const rows = Object.keys(columns[0] ?? {}).map((label) => [label, ...columns.map((column) => column[label] ?? "")]);
console.log(
  `${flags.commits} commits each, on ${machine()}\n\n${table(["", ...projects.map(({ name }) => name)], rows)}`,
);
