// Prints what `eval` measured, as tables and a plot.

import { groupBy, unique } from "../collections.ts";
import type { Row } from "./evaluate.ts";
import { OURS } from "./methods.ts";
import { mean, pairedTest, SIGNIFICANT } from "./metrics.ts";
import type { Scores } from "./trial.ts";

export const TITLES: Record<Row["task"], string> = {
  deps: "deps",
  "own-deps": "deps (own graph: circular)",
  forgotten: "forgotten",
  fault: "fault",
  task: "task",
  regression: "regression",
  quiet: "quiet",
  ordinary: "ordinary",
};

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function byTask(rows: Row[]): [Row["task"], Row[]][] {
  const order = Object.keys(TITLES);
  const groups = groupBy(
    rows.filter(({ outcomes }) => outcomes[OURS]),
    ({ task }) => task,
  );
  return [...groups].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
}

export function average(rows: Row[], method: string, measure: (outcome: Scores) => number | undefined): number {
  return mean(rows.flatMap(({ outcomes }) => (outcomes[method] && measure(outcomes[method])) ?? []));
}

/** Each method's score, with its paired difference from ours. */
export function scoreTable(rows: Row[], budget: number): string {
  const tasks = byTask(rows);
  const methods = unique(rows.flatMap(({ outcomes }) => Object.keys(outcomes)));
  const cell = (own: Row[], method: string) => {
    const pairs = own.flatMap(({ outcomes }) =>
      outcomes[method] ? [[outcomes[method].scores[budget] ?? 0, outcomes[OURS]?.scores[budget] ?? 0]] : [],
    );
    if (pairs.length === 0) return "";
    const score = mean(pairs.map(([theirs = 0]) => theirs)).toFixed(2);
    const { p, effect } = pairedTest(
      pairs.map(([theirs = 0, ours = 0]) => theirs - ours),
      methods.length - 1,
    );
    return method === OURS
      ? `**${score}**`
      : `${score} (${Math.abs(effect) > 99 ? "all" : effect.toFixed(1)}${p < SIGNIFICANT ? "*" : ""})`;
  };
  return [
    table(
      [`At ${budget} tokens`, ...tasks.map(([task, own]) => `${TITLES[task]}, ${own.length}`)],
      methods.map((method) => [method, ...tasks.map(([, own]) => cell(own, method))]),
    ),
    `In brackets: Cohen's d against ${OURS}; \`*\` for p < ${SIGNIFICANT} in a paired t-test, after Bonferroni's correction.`,
  ].join("\n\n");
}

/** What our own selection asks of a reader. */
export function attentionTable(rows: Row[], budget: number): string {
  const figures = [
    ["halo", 0],
    ["aim", 2],
    ["leads", 2],
    ["led", 2],
  ] as const;
  return table(
    [`${OURS} at ${budget} tokens`, "Halo, tokens", "Share of it on a need", "Leads", "Cases led to a need"],
    byTask(rows).map(([task, own]) => [
      TITLES[task],
      ...figures.map(([name, digits]) =>
        average(own, OURS, ({ attention }) => attention[budget]?.[name]).toFixed(digits),
      ),
    ]),
  );
}

/** How high the fixed lines rank, budget aside. */
export function localisationTable(rows: Row[], methods: string[]): string {
  const tasks = byTask(rows).filter(([task]) => task === "fault" || task === "task");
  const measures = ["reciprocalRank", "precisionAt5", "recallAt10"] as const;
  const lines = tasks.flatMap(([task, own]) =>
    methods.map((method) => [
      task,
      method,
      ...measures.map((name) => average(own, method, (outcome) => outcome[name]).toFixed(2)),
    ]),
  );
  return lines.length > 0 ? table(["Fault localisation", "Method", "MRR", "P@5", "Recall@10"], lines) : "";
}

const HEIGHT = 10;
const COLUMN = 9;
const MARKS = "#o+x";

/** Recall against budget, in text. */
export function textPlot(title: string, rows: Row[], methods: string[], budgets: number[]): string {
  const level = (method: string, budget: number) =>
    Math.round(HEIGHT * average(rows, method, ({ scores }) => scores[budget]));
  const lines = Array.from({ length: HEIGHT + 1 }, (_, step) => {
    const height = HEIGHT - step;
    const cells = budgets.map((budget) =>
      methods
        .map((method, at) => (level(method, budget) === height ? MARKS[at] : " "))
        .join("")
        .padStart(COLUMN),
    );
    return `${(height / HEIGHT).toFixed(1)} |${cells.join("")}`.trimEnd();
  });
  return [
    `${title}: ${methods.map((method, at) => `${MARKS[at]} ${method}`).join("  ")}`,
    ...lines,
    `    +${"-".repeat(COLUMN * budgets.length)}`,
    `     ${budgets.map((budget) => `${budget}`.padStart(COLUMN)).join("")} tokens`,
  ].join("\n");
}
