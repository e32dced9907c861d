// Times changes that strain the tree diff and the rules, at two sizes. Ten times the edits should cost at most as much more.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/evaluation/report.ts";
import { withScratchDir } from "../../src/repo/scratch.ts";
import { commitEach } from "../git.ts";
import { machine, runCli } from "./timing.ts";

type Files = Record<string, string>;

const SIZES = [200, 2000];

const times = (count: number, write: (at: number) => string) => Array.from({ length: count }, (_, at) => write(at));
const fetcher = (at: number, isEdited: boolean) =>
  `def load_${at}(url):\n    reply = requests.get(url${isEdited ? ", timeout=5" : ""})\n    return reply.json()["k${at}"]\n\n`;

/** Each gives the files of one side. */
const SHAPES: Record<string, (size: number, isHead: boolean) => Files> = {
  "edited functions in one file": (size, isHead) => ({
    "a.py": times(size, (at) => `def f${at}(x):\n    return x + ${isHead ? 2 : 1}\n`).join(""),
  }),
  "statements of one function, each edited in its own way": (size, isHead) => ({
    "a.py": `def run(x):\n${times(size, (at) => `    x = ${isHead ? "new" : "old"}_step_${at}(x)\n`).join("")}`,
  }),
  "uses of one edit, and as many places that lack it": (size, isHead) =>
    Object.fromEntries(
      times(size / 10, (file) => times(20, (at) => fetcher(20 * file + at, isHead && file % 2 === 0)).join("")).map(
        (text, file) => [`m${file}.py`, `import requests\n\n${text}`],
      ),
    ),
};

const { values: flags } = parseArgs({ options: { cli: { type: "string", default: "dist/cli.js" } } });

function measure(sides: Files[]) {
  return withScratchDir((dir) => {
    commitEach(dir, sides);
    return runCli(resolve(flags.cli), dir, "HEAD");
  });
}

const rows: string[][] = [];
for (const [name, make] of Object.entries(SHAPES)) {
  let first: Awaited<ReturnType<typeof measure>> | undefined;
  for (const size of SIZES) {
    const run = await measure([make(size, false), make(size, true)]);
    const growth = (figure: "seconds" | "megabytes") => (first ? `${(run[figure] / first[figure]).toFixed(1)} ×` : "");
    const [time, memory] = [`${run.seconds.toFixed(1)} s`, `${run.megabytes.toFixed(0)} MB`];
    rows.push([`${size} ${name}`, time, growth("seconds"), memory, growth("megabytes")]);
    first ??= run;
  }
}
console.log(`On ${machine()}\n\n${table(["Change", "Time", "Growth", "Most memory", "Growth"], rows)}`);
