import type { Verdict } from "./judge.ts";
import { mean } from "./measure.ts";

const DIGITS = { score: 3, halo: 0, aim: 3, leads: 2, led: 3 };

export interface Row extends Verdict {
  id: string;
  task: string;
  language: string;
  why?: string;
  failed?: true;
  ms: number;
}

/** Two lines for each task, then one line of totals for scripts to read. */
export function summarise(rows: Row[], budget: string): string {
  const tasks = groupsOf(rows, ({ task }) => task);
  const scores = tasks.flatMap(([task, own]) =>
    Object.entries(DIGITS).map(([name, digits]) => {
      const figure = mean(own.map((row) => row[name as keyof typeof DIGITS])).toFixed(digits);
      return `${task}${name === "score" ? "" : `.${name}`}=${figure}`;
    }),
  );
  const totals = `budget=${budget} ${scores.join(" ")} failed=${rows.filter(({ failed }) => failed).length}`;
  return [...tasks.map(([task, own]) => describeTask(task, own)), totals].join("\n");
}

function describeTask(task: string, rows: Row[]): string {
  const average = (field: "score" | "file" | "diff" | "tokens" | "ms") => mean(rows.map((row) => row[field]));
  const figures = [
    `${rows.length} cases`,
    `score ${average("score").toFixed(3)}`,
    `right file ${average("file").toFixed(2)}`,
    `diff shown ${average("diff").toFixed(2)}`,
    `${Math.round(average("tokens"))} tokens`,
    `${Math.round(average("ms"))} ms`,
  ];
  const byLanguage = breakdown(rows.map(({ language, score }) => [language, score]));
  const byKind = breakdown(rows.flatMap(({ needs }) => needs).map(({ kind, credit }) => [kind, credit]));
  const byCause = breakdown(rows.map(({ why = "", score }) => [why, score]));
  const more = { deps: `; ${byKind}`, regression: `; ${byCause}` }[task] ?? "";
  return `${task}: ${figures.join(", ")}\n  ${byLanguage}${more}`;
}

function breakdown(values: [key: string, value: number][]): string {
  return groupsOf(values, ([key]) => key)
    .map(([key, own]) => `${key} ${mean(own.map(([, value]) => value)).toFixed(2)}`)
    .join(", ");
}

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(keyOf))].sort().map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}
