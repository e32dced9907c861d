// One worker of the study: measures the project named on its command line.
import { join } from "node:path";
import { resolveOptions } from "../../src/config/options.ts";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { OURS } from "../../src/evaluation/methods.ts";
import { Git } from "../../src/repo/git.ts";
import { findClone } from "../clones.ts";
import { splitOf } from "../split.ts";
import { NEW_PROJECTS, studyCases } from "./cases.ts";

const [repos = "", out = "", repo = ""] = process.argv.slice(2);
const cases = await studyCases(repos, (name) => name === repo);
const journal = join(out, `${repo.replace("/", "+")}.jsonl`);
const rows = await evaluate(new Git(findClone(repos, repo)), cases, {
  options: resolveOptions(),
  budget: 5000,
  curve: [2000, 10_000],
  journal,
  // Comparisons on the commits that were fitted on would prove little.
  skips: ({ head, task }, method) =>
    !(repo in NEW_PROJECTS) &&
    splitOf(head) === "train" &&
    method !== OURS &&
    !(task === "deps" && method === "no stopping"),
});
for (const { id, failure } of rows) if (failure) console.error(`${id}: ${failure}`);
console.error(`${repo}: ${rows.length} cases`);
