// Adds the candidates that a reader confirmed to the stored pairs, and records the rest so that nobody is asked again.
import { parseArgs } from "node:util";
import * as z from "zod";
import { readAllRows, readRows, writeRows } from "../json-lines.ts";
import { needsOf } from "./candidates.ts";
import type { Candidate } from "./mine.ts";
import { FILES, LINKS, type Pair, RULES } from "./pairs.ts";

/** Of each file, so that no project's habits decide the score. */
const MOST_OF_A_PROJECT = { outside: 15, inside: 5 };

const answerSchema = z.union([
  z.object({ id: z.string(), reject: z.string() }),
  z.object({
    id: z.string(),
    keep: z.array(z.int()).min(1),
    why: z.enum(LINKS),
    rule: z.enum(RULES),
    note: z.string(),
  }),
]);

const { values: flags } = parseArgs({ options: { out: { type: "string", default: ".scratch/pairs" } } });
const stored = { outside: readRows<Pair>(FILES.outside), inside: readRows<Pair>(FILES.inside) };
const rejected = readRows<{ id: string; reject: string }>(FILES.rejected);
const known = new Set([...stored.outside, ...stored.inside, ...rejected].map(({ id }) => id));
const answers = readAllRows(flags.out, ".answers.jsonl").map((row) => answerSchema.parse(row));

for (const { repairs, ...candidate } of readAllRows<Candidate>(flags.out, ".candidates.jsonl")) {
  const answer = answers.find(({ id }) => id === candidate.id);
  if (!answer || known.has(answer.id)) continue;
  if ("reject" in answer) {
    rejected.push(answer);
    continue;
  }
  const { keep, why, rule, note } = answer;
  const kept = repairs.filter((_, at) => keep.includes(at + 1));
  const outside = kept.filter(({ isInside }) => !isInside);
  const side = outside.length > 0 ? "outside" : "inside";
  if (kept.length < keep.length || (why === "inside") !== (side === "inside")) {
    console.error(`${answer.id}: \`keep\` does not fit its edits, or \`why\` does not fit \`keep\``);
    continue;
  }
  if (stored[side].filter(({ repo }) => repo === candidate.repo).length >= MOST_OF_A_PROJECT[side]) continue;
  const needs = needsOf(side === "outside" ? outside : kept);
  stored[side].push({ ...candidate, why, rule, note, needs });
}

for (const [name, rows] of Object.entries({ ...stored, rejected })) {
  writeRows(FILES[name as keyof typeof FILES], rows);
  console.log(`${name}: ${rows.length}`);
}
