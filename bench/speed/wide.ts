// Times the required check on changes whose break is hard to reach. Ten times the work should cost at most as much more.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/evaluation/report.ts";
import { withScratchDir } from "../../src/repo/scratch.ts";
import type { Result } from "../../src/report/result.ts";
import { commitEach } from "../git.ts";
import { machine, REPORT_PEAK, timed } from "./timing.ts";
import { manyCallers, manyCalls, manyEdits, type WideChange } from "./wide-changes.ts";

const SHAPES = [
  { name: "edited files of 13 KB", make: manyEdits, sizes: [100, 1000] },
  { name: "calling files of 13 KB", make: manyCallers, sizes: [100, 1000] },
  { name: "stale calls in one function", make: manyCalls, sizes: [3000, 30_000] },
];

const { values: flags } = parseArgs({ options: { cli: { type: "string", default: "dist/cli.js" } } });

function measure({ before, after, broken }: WideChange) {
  return withScratchDir(async (dir) => {
    commitEach(dir, [before, after]);
    const cli = [process.execPath, "--import", REPORT_PEAK, resolve(flags.cli)];
    const { seconds, report } = await timed([...cli, "diff", "HEAD^!", "--no-cache", "-o", "out.json"], { cwd: dir });
    const { findings, unchecked }: Result = JSON.parse(readFileSync(join(dir, "out.json"), "utf8"));
    const isFound = findings.some(({ path, line }) => `${path}:${line}` === broken);
    return { seconds, megabytes: (Number(report) * 1024) / 1e6, isFound, unchecked: unchecked.length };
  });
}

const rows: string[][] = [];
for (const { name, make, sizes } of SHAPES) {
  let first: Awaited<ReturnType<typeof measure>> | undefined;
  for (const size of sizes) {
    const run = await measure(make(size));
    const ratio = (figure: "seconds" | "megabytes") => (first ? `${(run[figure] / first[figure]).toFixed(1)} ×` : "");
    const cost = [
      `${run.seconds.toFixed(1)} s`,
      ratio("seconds"),
      `${run.megabytes.toFixed(0)} MB`,
      ratio("megabytes"),
    ];
    rows.push([`${size} ${name}`, run.isFound ? "found" : "missed", `${run.unchecked}`, ...cost]);
    first ??= run;
    if (!run.isFound || run.unchecked > 0) process.exitCode = 1;
  }
}
const HEADINGS = ["Change", "The break", "Unchecked", "Time", "Growth", "Most memory", "Growth"];
console.log(`On ${machine()}\n\n${table(HEADINGS, rows)}`);
