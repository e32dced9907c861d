// Writes the explored graph as JSON or as a Mermaid picture.

import type { Neighbourhood } from "../report/neighbourhood.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { visible, visibleJson } from "../visible.ts";

export const GRAPH_FORMATS = ["json", "mermaid"] as const;

// A larger picture cannot be read, and GitHub draws at most 500 edges.
const MAX_DRAWN_NODES = 40;
const MAX_DRAWN_EDGES = 200;

export function formatGraph(graph: Neighbourhood, format: (typeof GRAPH_FORMATS)[number]): string {
  return format === "json" ? visibleJson(graph) : mermaid(graph);
}

function mermaid({ nodes }: Neighbourhood): string {
  const drawn = nodes.slice(0, MAX_DRAWN_NODES);
  const ids = new Set(drawn.map(({ id }) => id));
  const boxes = drawn.map(({ id, symbol, path, line, changed }) => {
    const label = [symbol, `${path}:${line}`].flatMap((part) => (part ? escapeLabel(part) : [])).join("<br>");
    return `${id}["${label}"]${changed ? ":::changed" : ""}`;
  });
  const arrows = drawn.flatMap(({ id, edges }) =>
    edges
      .filter(({ to }) => ids.has(to))
      .map(({ to, kind, confidence }) => `${id} ${confidence < CONFIDENT ? "-.->" : "-->"}|${kind}| ${to}`),
  );
  const hidden = nodes.length - drawn.length + Math.max(0, arrows.length - MAX_DRAWN_EDGES);
  const note = hidden > 0 ? ["%% The JSON form has the nodes and edges left out here."] : [];
  const body = [...boxes, ...arrows.slice(0, MAX_DRAWN_EDGES), "classDef changed stroke-width:3px", ...note];
  return `flowchart LR\n${body.map((line) => `  ${line}\n`).join("")}`;
}

function escapeLabel(text: string): string {
  return visible(text).replace(/[^\p{L}\p{N} ./:_-]/gu, (character) => `#${character.codePointAt(0)};`);
}
