// Fits the weights in src/rank/models.json on the yardstick's training commits. See ../README.md.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { groupBy } from "../../src/collections.ts";
import { splitOf } from "../split.ts";
import { readCases } from "../yardstick/cases.ts";
import { mean } from "../yardstick/measure.ts";
import { type Example, exampleOf } from "./examples.ts";
import { fitSoftmax, recallOf } from "./softmax.ts";

const MODELS = new URL("../../src/rank/models.json", import.meta.url);
const LEAST_WEIGHT = 0.15;

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    keep: { type: "string" },
    "leave-one-out": { type: "boolean" },
    only: { type: "string", default: "^(forgotten|fault|task)" },
  },
});
if (!flags.repos) {
  console.error("usage: npm run bench:fit -- --repos DIR [--keep DIR] [--only REGEX] [--leave-one-out]");
  process.exit(2);
}

const cases = readCases(fileURLToPath(new URL("../yardstick/cases.jsonl", import.meta.url)), new RegExp(flags.only), 1);
const examples: Example[] = [];
for (const item of cases.filter(
  ({ head, task }) => splitOf(head) !== "test" && task !== "regression" && task !== "quiet",
))
  examples.push(await exampleOf(item, flags.repos, flags.keep));

const models: Record<string, Record<string, number>> = {};
for (const [name, all] of groupBy(examples, ({ model }) => model)) {
  const [train = [], validation = []] = ["train", "validation"].map((split) =>
    all.filter(({ head }) => splitOf(head) === split),
  );
  const usable = train.filter(({ rows }) => rows.length > 0);
  const weights = fitSoftmax(usable).map((weight) => (Math.abs(weight) < LEAST_WEIGHT ? 0 : Number(weight.toFixed(1))));
  models[name] = Object.fromEntries(
    (usable[0]?.names ?? []).flatMap((feature, at) => (weights[at] ? [[feature, weights[at]]] : [])),
  );
  const recall = (some: Example[]) =>
    `${mean(some.map((example) => recallOf(example, weights))).toFixed(2)} of ${some.length}`;
  const reached = mean(all.map(({ credits }) => credits.reduce((a, b) => a + b, 0)));
  console.log(`${name}: reached ${reached.toFixed(2)}, training ${recall(train)}, validation ${recall(validation)}`);
  if (!flags["leave-one-out"]) continue;
  const leftOut = [...groupBy(all, ({ repo }) => repo)].flatMap(([repo, own]) => {
    const others = fitSoftmax(usable.filter((example) => example.repo !== repo));
    return own.map((example) => recallOf(example, others));
  });
  console.log(`${name}: ${mean(leftOut).toFixed(2)} leaving one project out`);
}
// Read again, so that runs for different tasks can go side by side.
const current = JSON.parse(readFileSync(MODELS, "utf8"));
writeFileSync(MODELS, `${JSON.stringify({ ...current, ...models }, null, 2)}\n`);
