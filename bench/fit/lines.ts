// Fits the line models in data/models on projects outside the yardstick. See ../README.md.
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { pythonWith } from "../python.ts";
import { TRAINING_PROJECTS } from "./projects.ts";

const JOBS = 2;
const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string" },
    keep: { type: "string", default: ".scratch/fit" },
    faults: { type: "boolean" },
    check: { type: "boolean" },
  },
});
const { repos, keep } = flags;
if (!repos) {
  console.error("usage: npm run bench:fit-lines -- --repos DIR [--keep DIR] [--faults] [--check]");
  process.exit(2);
}

const [sort, script] = flags.faults ? (["faults", "grow_faults.py"] as const) : (["hidden", "grow.py"] as const);
const tables = join(keep, sort);
const queue = Object.keys(TRAINING_PROJECTS[sort]).filter(
  (name) => !existsSync(join(tables, `${name.replace("/", "+")}.json`)),
);
const work = async () => {
  for (let project = queue.shift(); project; project = queue.shift()) {
    console.error(`reading ${project}`);
    await promisify(execFile)(process.execPath, [
      ...process.execArgv,
      beside("tables.ts"),
      repos,
      sort,
      project,
      tables,
    ]);
  }
};
await Promise.all(Array.from({ length: JOBS }, work));
const python = join(pythonWith(keep, ["lightgbm==4.7.0", "numpy==2.4.6"]), "python");
execFileSync(python, [beside(script), tables, beside("../../data/models"), ...(flags.check ? ["--check"] : [])], {
  stdio: "inherit",
});
