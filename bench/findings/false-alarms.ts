// Merged commits mostly build, so nearly every finding on one is a false alarm. Each is printed, to be read.

import { parseArgs } from "node:util";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { findClone } from "../clones.ts";
import { GROWING_PROJECTS, MERGED_PROJECTS, sureFindings } from "./projects.ts";
import { riskyCommits } from "./risky-commits.ts";

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    only: { type: "string", default: "" },
    each: { type: "string", default: "55" },
    "new-code": { type: "boolean", default: false },
    skip: { type: "string", default: "0" },
  },
});
const [first, last] = [Number(flags.skip), Number(flags.skip) + Number(flags.each)];

const totals = { commits: 0, "with findings": 0, "with possible breaks": 0, "with something unchecked": 0 };
for (const { repo, language, commit } of flags["new-code"] ? GROWING_PROJECTS : MERGED_PROJECTS) {
  if (!new RegExp(flags.only).test(`${repo} ${language}`)) continue;
  const clone = findClone(flags.repos, repo);
  const memory = new MemoryCache();
  let seen = 0;
  for await (const id of riskyCommits(clone, commit, flags["new-code"])) {
    if (seen++ < first) continue;
    const { found, doubted, unchecked } = await sureFindings(clone, `${id}^!`, memory);
    totals.commits++;
    totals["with findings"] += Number(found.length > 0);
    totals["with possible breaks"] += Number(doubted.length > 0);
    totals["with something unchecked"] += Number(unchecked.length > 0);
    for (const { kind, file, line, message, doubt } of [...found, ...doubted]) {
      const verdict = doubt ? `lead (unless ${doubt.unless})` : kind;
      console.log(`${repo} ${id.slice(0, 10)} ${verdict} ${file.path}:${line} ${message}`);
    }
    if (seen === last) break;
  }
}
console.log(
  Object.entries(totals)
    .map(([what, count]) => `${count} ${what}`)
    .join(", "),
);
