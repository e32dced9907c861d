// Runs the CLI on unfiltered commits of every clone in a folder, and reports each crash and budget overrun.

import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { clonesIn } from "./clones.ts";
import { gitLines } from "./git.ts";

const BUDGETS = [10_000, 200, 5000, 1000, 30_000];
const MASS_RENAME = 20;
const MOST_SECONDS = 300;

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    commits: { type: "string", default: "1000" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos || !/^[1-9]\d*$/.test(flags.commits)) {
  console.error("usage: npm run bench:sweep -- --repos DIR [--commits N] [--cli FILE]");
  process.exit(2);
}

/** How many files each commit moves unchanged. */
function renameCounts(repo: string): Map<string, number> {
  const counts = new Map<string, number>();
  let commit = "";
  for (const line of gitLines(repo, "log", "-M100%", "--diff-filter=R", "--name-status", "--format=%H", "HEAD")) {
    if (line.startsWith("R")) counts.set(commit, (counts.get(commit) ?? 0) + 1);
    else commit = line;
  }
  return counts;
}

/** The first commit, the newest release and the largest rename, then commits at even steps through all history. */
function sample(repo: string, count: number) {
  const history = gitLines(repo, "log", "--format=%H\t%P\t%s", "HEAD").map((line) => line.split("\t"));
  const renames = renameCounts(repo);
  const commits = history.map(([id = "", parents = "", subject = ""]) => ({
    id,
    isMerge: parents.includes(" "),
    isRelease: /^(chore\S*: )?(release\b|v?\d+\.\d+)|\bprepare release\b/i.test(subject),
    renames: renames.get(id) ?? 0,
  }));
  const extremes = [
    commits.at(-1),
    commits.find(({ isRelease }) => isRelease),
    commits.toSorted((a, b) => b.renames - a.renames)[0],
  ];
  const steps = Array.from({ length: count }, (_, step) => commits[Math.floor((step * commits.length) / count)]);
  return [...new Set([...extremes, ...steps].filter((commit) => commit !== undefined))].slice(0, count);
}

function faultOf(repo: string, commit: string, budget: number): string | undefined {
  const args = [flags.cli, "diff", `${commit}^!`, "--repo", repo, "--budget", `${budget}`, "--no-cache"];
  const run = spawnSync(process.execPath, args, { encoding: "utf8", timeout: MOST_SECONDS * 1000 });
  if (run.status !== 0) return `exit ${run.status ?? run.signal}: ${run.stderr.trim().slice(0, 500)}`;
  // Counted by a tokenizer that the product does not use at run time.
  const tokens = countTokens(run.stdout, { disallowedSpecial: new Set() });
  return tokens > budget ? `${tokens} tokens` : undefined;
}

const clones = clonesIn(flags.repos);
const runs: (ReturnType<typeof sample>[number] & { name: string; fault?: string; seconds: number })[] = [];
for (const [position, { name, repo }] of clones.entries()) {
  for (const commit of sample(repo, Math.ceil((Number(flags.commits) - runs.length) / (clones.length - position)))) {
    const budget = BUDGETS[runs.length % BUDGETS.length] ?? 0;
    const began = performance.now();
    const fault = faultOf(repo, commit.id, budget);
    const run = { ...commit, name, fault, seconds: (performance.now() - began) / 1000 };
    runs.push(run);
    console.error(`${name} ${commit.id.slice(0, 10)} at ${budget}: ${run.seconds.toFixed(1)} s ${fault ?? ""}`);
  }
}

const faulty = runs.filter(({ fault }) => fault);
const slowest = runs.reduce((a, b) => (b.seconds > a.seconds ? b : a));
console.log(`${runs.length} commits of ${clones.length} projects
merges             ${runs.filter(({ isMerge }) => isMerge).length}
releases           ${runs.filter(({ isRelease }) => isRelease).length}
${MASS_RENAME} or more renames ${runs.filter(({ renames }) => renames >= MASS_RENAME).length}
slowest            ${slowest.seconds.toFixed(1)} s, ${slowest.name} ${slowest.id.slice(0, 10)}
crashes or overruns ${faulty.length}`);
for (const { name, id, fault } of faulty) console.log(`${name} ${id}: ${fault}`);
process.exitCode = faulty.length > 0 ? 1 : 0;
