// A blind trial of whether diffhalo's context makes a review name the fault. README.md beside this file has the steps.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../../src/collections.ts";
import { table } from "../../src/evaluation/report.ts";
import { modelSettingsFrom } from "../../src/review/settings.ts";
import { estimate, withError } from "../estimate.ts";
import { readAllRows, readRows, writeRows } from "../json-lines.ts";
import { readPairs } from "../pairs/pairs.ts";
import { defectsIn } from "./model.ts";
import { ARMS, type Entry, writeTexts } from "./texts.ts";

const MOST_DEFECTS = 2;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    out: { type: "string", default: ".scratch/trial" },
    sealed: { type: "boolean", default: false },
    inside: { type: "boolean", default: false },
    every: { type: "string", default: "1" },
  },
});
const [step = "", ...command] = positionals;
const keyFile = `${flags.out}-key.jsonl`;

function write(): void {
  const pairs = readPairs(flags.inside ? "inside" : "outside", flags.sealed).filter(
    (_, at) => at % Number(flags.every) === 0,
  );
  mkdirSync(flags.out, { recursive: true });
  writeRows(keyFile, writeTexts(pairs, flags.repos, flags.out, command.length > 0 ? command : ["node", "dist/cli.js"]));
  console.log(`${pairs.length} cases are in ${flags.out}. Show ${keyFile} to no reader or grader.`);
}

function readReviews(): Map<string, string[]> {
  const rows = readAllRows<{ name: string; defects: string[] }>(flags.out, ".reviews.jsonl");
  return new Map(rows.map(({ name, defects }) => [name, defects.slice(0, MOST_DEFECTS)]));
}

/** It resumes, and so pays for no text twice. */
async function ask(): Promise<void> {
  const settings = modelSettingsFrom(process.env);
  if (!settings) throw new Error("DIFFHALO_MODEL names no model");
  const reviews = readReviews();
  for (const { name, folder } of readRows<Entry>(keyFile).filter(({ name }) => !reviews.has(name))) {
    const defects = await defectsIn(readFileSync(join(flags.out, folder, `${name}.txt`), "utf8"), settings);
    appendFileSync(join(flags.out, "model.reviews.jsonl"), `${JSON.stringify({ name, defects })}\n`);
  }
}

/** A case's reviews stand in the order of their names, which says nothing of their arms. */
function sheet(): void {
  const reviews = readReviews();
  const entries = readRows<Entry>(keyFile).toSorted((a, b) => a.name.localeCompare(b.name));
  const unread = entries.filter(({ name }) => !reviews.has(name));
  if (unread.length > 0) throw new Error(`${unread.length} texts have no review, such as ${unread[0]?.name}`);
  const cases = Array.from(groupBy(entries, ({ id }) => id).values(), (own) => {
    const answers = own.map(({ name }) => [`REVIEW ${name}`, ...(reviews.get(name) ?? []).map((one) => `- ${one}`)]);
    return [`======== FAULT: ${own[0]?.note}`, ...answers.flat()].join("\n");
  });
  writeFileSync(join(flags.out, "grading.txt"), `${cases.join("\n\n")}\n`);
}

function score(): void {
  const grades = new Map(
    readAllRows<{ name: string; named: boolean }>(flags.out, ".grades.jsonl").map(({ name, named }) => [name, named]),
  );
  const entries = readRows<Entry>(keyFile);
  const ungraded = entries.filter(({ name }) => !grades.has(name));
  if (ungraded.length > 0) throw new Error(`${ungraded.length} reviews have no grade, such as ${ungraded[0]?.name}`);
  const named = ({ name }: Entry) => Number(grades.get(name));
  const ours = new Map(entries.filter(({ arm }) => arm === "context").map((entry) => [entry.id, named(entry)]));
  const rows = ARMS.map((arm) => {
    const own = entries.filter((entry) => entry.arm === arm);
    const { mean: gain, interval, p } = estimate(own, (entry) => 100 * ((ours.get(entry.id) ?? 0) - named(entry)));
    const paired = `${gain.toFixed(1)} (${interval.map((end) => end.toFixed(1)).join(" to ")}), p = ${p.toPrecision(2)}`;
    const count = `${own.filter(named).length} of ${own.length}`;
    const tokens = `${own.map(({ tokens }) => tokens).sort((a, b) => a - b)[own.length >> 1]}`;
    return [arm, tokens, count, withError(estimate(own, named)), arm === "context" ? "" : paired];
  });
  console.log(table(["Text", "Median tokens", "Fault named", "Share", "The context's gain in points (95%)"], rows));
}

const run = { write, ask, sheet, score }[step];
if (!run) throw new Error("name a step: write, ask, sheet or score");
await run();
