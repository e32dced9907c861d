// Merged commits mostly build, so nearly every finding on one is a false alarm. Each is printed, to be read.

import { parseArgs } from "node:util";
import { findClone } from "../clones.ts";
import { gitLines } from "../git.ts";
import { projects, sureFindings } from "./projects.ts";

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    only: { type: "string", default: "" },
    each: { type: "string", default: "35" },
    skip: { type: "string", default: "0" },
  },
});
const CODE = ["*.ts", "*.tsx", "*.js", "*.py", "*.go", "*.java", "*.rs"];

const totals = { commits: 0, withFindings: 0, withUnchecked: 0 };
for (const { repo, commit } of projects(flags.only)) {
  const clone = findClone(flags.repos, repo);
  const window = [`--max-count=${flags.each}`, `--skip=${flags.skip}`];
  for (const id of gitLines(clone, "rev-list", "--first-parent", ...window, commit, "--", ...CODE)) {
    const { found, unchecked } = await sureFindings(clone, `${id}^!`);
    totals.commits++;
    totals.withFindings += Number(found.length > 0);
    totals.withUnchecked += Number(unchecked.length > 0);
    for (const { kind, file, line, message } of found)
      console.log(`${repo} ${id.slice(0, 10)} ${kind} ${file.path}:${line} ${message}`);
  }
}
console.log(
  `${totals.commits} commits, ${totals.withFindings} with findings, ${totals.withUnchecked} with something unchecked`,
);
