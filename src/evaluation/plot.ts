import type { Row } from "./evaluate.ts";
import { average } from "./report.ts";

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
