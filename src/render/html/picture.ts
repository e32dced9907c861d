// Lays out the chosen nodes and edges, and draws them as SVG.

import { posix } from "node:path";
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import { unique } from "../../collections.ts";
import type { Result } from "../../report/result.ts";
import { CONFIDENT } from "../../resolve/links.ts";
import { clip } from "../../text/wording.ts";
import { badge, htmlIdOf, roleClass } from "./fragments.ts";
import { type Html, html } from "./html.ts";
import { type Box, choosePicture, type ResultWithGraph } from "./picture-model.ts";

const LABEL_LENGTH = 26;
/** One character of the 12px monospace font. Text is not measured, as there is no browser here. */
const CHARACTER_WIDTH = 7.3;
const BOX_HEIGHT = 38;
const PADDING = 9;
const PAGE_WIDTH = 1100;
/** A wider picture scrolls, so that its text stays readable. */
const LEAST_SCALE = 0.75;

/** The best-ranked part of the explored graph as inline SVG, or nothing if it has no links. */
export function picture(context: ResultWithGraph): Html | undefined {
  const { boxes, arrows } = choosePicture(context);
  if (arrows.length === 0) return undefined;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: 10, edgesep: 8, ranksep: 56, marginx: 8, marginy: 8 });
  // One width for all keeps the gaps between columns clear for the arrows.
  const length = Math.max(...boxes.flatMap(labelsOf).map((label) => label.length));
  const boxWidth = Math.ceil(length * CHARACTER_WIDTH) + 2 * PADDING;
  for (const { node } of boxes) graph.setNode(node.id, { width: boxWidth, height: BOX_HEIGHT });
  for (const { from, to } of arrows) graph.setEdge(from, to, {});
  layout(graph);

  const [width = 0, height = 0] = [graph.graph().width, graph.graph().height].map((size = 0) => Math.ceil(size));
  const lines = arrows.map(
    ({ from, to, kind, confidence }) =>
      html`<path class="arrow${confidence < CONFIDENT && " guess"}" marker-end="url(#tip)"
d="${curve(graph.node(from), graph.node(to), graph.edge(from, to).points ?? [])}"><title>${kind}</title></path>\n`,
  );
  const roles = unique(boxes.flatMap((box) => roleOf(box) ?? []));
  const scale = Math.max(LEAST_SCALE, Math.min(1, PAGE_WIDTH / width));
  return html`<figure class="card"><div class="scroll">
<svg viewBox="0 0 ${width} ${height}" width="${Math.round(width * scale)}" role="group" aria-label="Links between the fragments">
<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
${lines}${boxes.map((box) => drawBox(context.result, box, graph.node(box.node.id)))}</svg></div>
<figcaption class="muted">${roles.map((role) => html`${badge(role)} `)}
${boxes.length} of ${context.graph.length} explored fragments. An arrow points at what is used; a dashed one is a guess.
A filled box links to its code; an empty one is not shown.</figcaption></figure>`;
}

function roleOf({ node, fragment }: Box): string | undefined {
  // A diff's context lines may hold a definition that did not change.
  return fragment?.role === "changed" && !node.changed ? "related" : fragment?.role;
}

function labelsOf({ node: { symbol, path, line, side } }: Box): [string, string] {
  const place = `${clip(posix.basename(path), LABEL_LENGTH - 5)}:${line}`;
  return [clip(symbol ?? "top level", LABEL_LENGTH), side === "base" ? `was ${place}` : place];
}

function drawBox(result: Result, box: Box, { x = 0, y = 0, width, height }: NodeLabel): Html {
  const { node, fragment } = box;
  const [name, place] = labelsOf(box);
  const title = [node.symbol, `${node.path}:${node.line}`, fragment?.reason].filter(Boolean).join("\n");
  const shape = html`<g class="box ${fragment ? roleClass(roleOf(box)) : "unshown"}"
transform="translate(${Math.round(x - width / 2)} ${Math.round(y - height / 2)})"><title>${title}</title>
<rect width="${width}" height="${height}" rx="6"/>
<text x="${PADDING}" y="16">${name}</text><text class="place" x="${PADDING}" y="30">${place}</text></g>`;
  return fragment ? html`<a href="#${htmlIdOf(result, fragment)}">${shape}</a>\n` : shape;
}

/** Leaves and enters boxes by their sides: the layout's own ends cut through neighbours in the same column. */
function curve(from: NodeLabel, to: NodeLabel, points: Point[]): string {
  const direction = Math.sign((to.x ?? 0) - (from.x ?? 0));
  const side = ({ x = 0, y = 0, width }: NodeLabel, sign: number) => ({ x: x + (sign * width) / 2, y });
  const at = (x: number, y: number) => `${Math.round(x)} ${Math.round(y)}`;
  // The layout adds a point in each gap between columns. Only those within columns steer round boxes.
  const bends = points.slice(1, -1).filter((_, index) => index % 2 === 1);
  const across = bends.flatMap((bend) => [-direction, direction].map((sign) => side({ ...from, ...bend }, sign)));
  const path = [side(from, direction), ...across, side(to, -direction)];
  const steps = path.map(({ x, y }, index) => {
    const last = path[index - 1];
    if (!last) return `M${at(x, y)}`;
    const middle = (last.x + x) / 2;
    return `C${at(middle, last.y)} ${at(middle, y)} ${at(x, y)}`;
  });
  return steps.join("");
}
