import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { groupBy, unique } from "../../../src/collections.ts";
import { readJournal } from "../../../src/evaluation/evaluate.ts";
import { OURS } from "../../../src/evaluation/methods.ts";
import { mean, pairedTest } from "../../../src/evaluation/metrics.ts";
import { table } from "../../../src/evaluation/report.ts";
import { splitOf } from "../../split.ts";
import { type RivalRow, readRows } from "./journal.ts";
import { BUDGET } from "./measure.ts";

const TASKS = ["deps", "forgotten", "fault"];

export async function report(out: string): Promise<string> {
  const [rows, ours] = [readRows(out), await ourScores(out)];
  const heldOut = rows.filter(({ head }) => splitOf(head) !== "train");
  const failures = rows.flatMap(({ rival, id, failure }) =>
    failure ? [`- ${rival}, ${id}: ${failure.split("\n").at(-1)}`] : [],
  );
  return [
    `Held-out cases at ${BUDGET} tokens, paired with ${OURS}.\n\n${pairedTable(heldOut, ours)}`,
    ...(heldOut.length < rows.length ? [`With the training split.\n\n${pairedTable(rows, ours)}`] : []),
    `Cohen's d is the rival's against ${OURS}; p is from a paired t-test, times the table's rows (Bonferroni).`,
    `Every case that each rival ran. Failures count in no score.\n\n${runTable(rows)}`,
    ...(failures.length > 0 ? [failures.join("\n")] : []),
  ].join("\n\n");
}

/** By case, from the study's journals. The last row measured stands. */
async function ourScores(out: string): Promise<Map<string, number>> {
  const names = existsSync(out) ? readdirSync(out).filter((name) => name.endsWith(".jsonl")) : [];
  const journals = await Promise.all(names.map((name) => readJournal(join(out, name))));
  const scores = new Map<string, number>();
  for (const { id, outcomes } of journals.flatMap((journal) => [...journal.values()])) {
    const score = outcomes[OURS]?.scores[BUDGET];
    if (score !== undefined) scores.set(id, score);
  }
  return scores;
}

function byRivalAndTask(rows: RivalRow[]) {
  return [...groupBy(rows, ({ rival }) => rival)]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([rival, all]) => TASKS.map((task) => ({ rival, task, own: all.filter((row) => row.task === task) })))
    .filter(({ own }) => own.length > 0);
}

function pairedTable(rows: RivalRow[], ours: Map<string, number>): string {
  const groups = byRivalAndTask(rows.filter(({ id, failure }) => !failure && ours.has(id)));
  if (groups.length === 0) return "The study has measured none of these cases yet: run `npm run bench:study`.";
  const ourScore = ({ id }: RivalRow) => ours.get(id) ?? 0;
  const lines = groups.map(({ rival, task, own }) => {
    const differences = own.map((row) => row.score - ourScore(row));
    const { p, effect } = pairedTest(differences, groups.length);
    return [
      rival,
      task,
      String(own.length),
      mean(own.map(({ score }) => score)).toFixed(2),
      mean(own.map(ourScore)).toFixed(2),
      `${differences.filter((by) => by > 1e-9).length} / ${differences.filter((by) => by < -1e-9).length}`,
      Math.abs(effect) > 99 ? "all" : effect.toFixed(1),
      p < 0.001 ? "< 0.001" : p.toFixed(3),
    ];
  });
  return table(["Rival", "Task", "n", "Its score", OURS, "Cases it won / lost", "d", "p"], lines);
}

function runTable(rows: RivalRow[]): string {
  const lines = byRivalAndTask(rows).map(({ rival, task, own }) => {
    const ran = own.filter(({ failure }) => !failure);
    const average = (name: "score" | "credit" | "tokens", digits: number) =>
      ran.length > 0 ? mean(ran.map((row) => row[name])).toFixed(digits) : "";
    const counts = [own.length, unique(own.map(({ repo }) => repo)).length, own.length - ran.length];
    return [rival, task, ...counts.map(String), average("score", 2), average("credit", 2), average("tokens", 0)];
  });
  return table(["Rival", "Task", "Cases", "Projects", "Failed", "Score", "Needs alone", "Tokens of code"], lines);
}
