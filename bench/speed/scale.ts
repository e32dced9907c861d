// Times the same commits in trees that hold sympy once and ten times. docs/performance.md has the method.

import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/evaluation/report.ts";
import { Git } from "../../src/repo/git.ts";
import { withScratchDir } from "../../src/repo/scratch.ts";
import { Snapshot } from "../../src/repo/snapshot.ts";
import { listTree } from "../../src/repo/tree.ts";
import { findClone } from "../clones.ts";
import { git, IDENTITY } from "../git.ts";
import { commitsOf, SYMPY } from "./projects.ts";
import { machine, medianOf, runCli } from "./timing.ts";

const SIZES = [1, 3, 10];

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    commits: { type: "string", default: "5" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos || !(Number(flags.commits) >= 1)) {
  console.error("usage: npm run bench:scale -- --repos DIR [--commits N] [--cli FILE]");
  process.exit(2);
}

/** A tree for each copy of the text files. Each file gains a line, or git would store, and we would read, one blob for all. */
async function writeCopies(dir: string, count: number): Promise<string[]> {
  const source = new Git(dir);
  const { files } = await Snapshot.load(source, await listTree(source, SYMPY.tip));
  const trees: string[] = [];
  for (let copy = 0; copy < count; copy++) {
    const entries = [...files.values()].map(({ path, bytes }) => {
      const text = `${bytes}\n# copy ${copy}\n`;
      return `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
    });
    const header = `commit refs/heads/copy${copy}\ncommitter bench <bench@example.invalid> 0 +0000\ndata 0\n`;
    git(dir, ["fast-import", "--quiet"], header + entries.join(""));
    trees.push(git(dir, ["rev-parse", `copy${copy}^{tree}`]));
  }
  return trees;
}

/** The commit and its parent again, with the copies beside their files and the real history behind them. */
function withCopies(dir: string, commit: string, copies: string[]): string {
  const again = (original: string, parent: string) => {
    const entries = [git(dir, ["ls-tree", original]), ...copies.map((tree, at) => `040000 tree ${tree}\tcopy${at}`)];
    return git(dir, [
      ...IDENTITY,
      "commit-tree",
      "-p",
      parent,
      "-m",
      "change",
      git(dir, ["mktree"], entries.join("\n")),
    ]);
  };
  return again(commit, again(`${commit}~1`, `${commit}~1`));
}

const clone = findClone(flags.repos, SYMPY.name);
await withScratchDir(async (dir) => {
  git(dir, ["init", "--quiet", "--bare"]);
  writeFileSync(join(dir, "objects/info/alternates"), `${join(clone, "objects")}\n`);
  const copies = await writeCopies(dir, Math.max(...SIZES) - 1);
  const runs: { size: number; seconds: number; megabytes: number }[] = [];
  for (const commit of commitsOf(clone, SYMPY, Number(flags.commits))) {
    for (const size of SIZES)
      runs.push({
        size,
        ...(await runCli(resolve(flags.cli), dir, withCopies(dir, commit, copies.slice(0, size - 1)))),
      });
  }
  const figures = SIZES.map((size) => {
    const own = runs.filter((run) => run.size === size);
    return {
      size,
      seconds: medianOf(own, (run) => run.seconds),
      megabytes: Math.max(...own.map((run) => run.megabytes)),
    };
  });
  const [least = { seconds: 1, megabytes: 1 }] = figures;
  const rows = figures.map(({ size, seconds, megabytes }) => [
    `${size} ×`,
    `${seconds.toFixed(2)} s (${(seconds / least.seconds).toFixed(1)} ×)`,
    `${megabytes.toFixed(0)} MB (${(megabytes / least.megabytes).toFixed(1)} ×)`,
  ]);
  console.log(`${flags.commits} commits, on ${machine()}\n\n${table(["Tree", "Median time", "Most memory"], rows)}`);
});
