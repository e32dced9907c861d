// Scores a context selector on real commits. See README.md beside this file.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readCases } from "./cases.ts";
import { RUN_FLAGS, runCases } from "./run.ts";
import { summarise } from "./summary.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...RUN_FLAGS,
    cases: { type: "string", default: join(import.meta.dirname, "cases.jsonl") },
    budget: { type: "string", default: "5000" },
  },
});
const cases = readCases(flags.cases, new RegExp(flags.only), Number(flags.every));
console.log(summarise(await runCases(cases, flags, positionals), flags.budget));
