import type { Row } from "../../src/evaluation/evaluate.ts";
import { average, byTask } from "../../src/evaluation/report.ts";

const PANEL = { width: 230, height: 220, left: 40, top: 50, inner: 170, tall: 130 };
const COLOURS = ["#0969da", "#bf3989", "#9a6700"];
const INK = "#777";

/** Recall against budget as SVG, a panel for each task. The budget's axis is logarithmic. */
export function chart(rows: Row[], methods: string[], budgets: number[]): string {
  const text = (x: number, y: number, words: string | number, fill = INK, anchor = "middle") =>
    `<text x="${x}" y="${y}" fill="${fill}" text-anchor="${anchor}">${words}</text>`;
  const [least = 1, most = 2] = [budgets[0], budgets.at(-1)];
  const panels = byTask(rows).map(([task, own], index) => {
    const left = index * PANEL.width + PANEL.left;
    const x = (budget: number) => Math.round(left + (PANEL.inner * Math.log(budget / least)) / Math.log(most / least));
    const y = (score: number) => Math.round(PANEL.top + PANEL.tall * (1 - score));
    const lines = methods.map((method, at) => {
      const points = budgets.map((budget) => `${x(budget)},${y(average(own, method, ({ scores }) => scores[budget]))}`);
      return `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[at]}" stroke-width="2"/>`;
    });
    const grid = [0, 0.5, 1].map(
      (score) =>
        `<path d="M${left} ${y(score)}h${PANEL.inner}" stroke="${INK}" opacity=".3"/>${text(left - 6, y(score) + 4, score, INK, "end")}`,
    );
    return [
      text(left + PANEL.inner / 2, 40, task),
      ...grid,
      ...budgets.map((budget) => text(x(budget), y(0) + 18, `${budget / 1000}k`)),
      ...lines,
    ];
  });
  const legend = methods.map((method, at) => text(PANEL.left + 90 * at, 16, method, COLOURS[at], "start"));
  const size = `width="${panels.length * PANEL.width}" height="${PANEL.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">\n${["<title>Recall against budget</title>", ...legend, ...panels.flat()].join("\n")}\n</svg>\n`;
}
