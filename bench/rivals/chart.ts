// Draws score against the halo's tokens as SVG: a panel for each task, and a line for each method.
import { groupBy, unique } from "../../src/collections.ts";

const PANEL = { width: 280, height: 270, left: 40, top: 56, inner: 220, tall: 170 };
const COLOURS = ["#0969da", "#9a6700", "#1a7f37", "#bf3989", "#8250df"];
const INK = "#777";
const TOKENS = [0, 3000, 6000, 9000];

export interface Point {
  panel: string;
  method: string;
  score: number;
  halo: number;
}

export function chart(points: Point[]): string {
  const text = (x: number, y: number, words: string | number, fill = INK, anchor = "middle") =>
    `<text x="${x}" y="${y}" fill="${fill}" text-anchor="${anchor}">${words}</text>`;
  const methods = unique(points.map(({ method }) => method));
  const panels = [...groupBy(points, ({ panel }) => panel)].map(([title, own], index) => {
    const left = index * PANEL.width + PANEL.left;
    const x = (tokens: number) => Math.round(left + (PANEL.inner * tokens) / Math.max(...TOKENS));
    const y = (score: number) => Math.round(PANEL.top + PANEL.tall * (1 - score));
    const lines = methods.flatMap((method, at) => {
      const spots = own.filter((one) => one.method === method).map(({ halo, score }) => [x(halo), y(score)]);
      return [
        `<polyline points="${spots.join(" ")}" fill="none" stroke="${COLOURS[at]}" stroke-width="2"/>`,
        ...spots.map(([across, down]) => `<circle cx="${across}" cy="${down}" r="3" fill="${COLOURS[at]}"/>`),
      ];
    });
    const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((score) => [
      `<path d="M${left} ${y(score)}h${PANEL.inner}" stroke="${INK}" opacity=".3"/>`,
      text(left - 6, y(score) + 4, score, INK, "end"),
    ]);
    const middle = left + PANEL.inner / 2;
    const ticks = TOKENS.map((tokens) => text(x(tokens), y(0) + 16, tokens));
    return [text(middle, 44, title), ...grid, ...ticks, text(middle, y(0) + 34, "tokens of halo"), ...lines];
  });
  const legend = methods.map((method, at) => text(PANEL.left + 100 * at, 16, method, COLOURS[at], "start"));
  const size = `width="${panels.length * PANEL.width}" height="${PANEL.height}"`;
  const body = ["<title>Score against tokens</title>", ...legend, ...panels.flat()].join("\n");
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">\n${body}\n</svg>\n`;
}
