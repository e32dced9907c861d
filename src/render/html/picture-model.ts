// Chooses the few nodes and edges of the explored graph that the HTML report draws.

import type { NeighbourhoodNode } from "../../report/neighbourhood.ts";
import type { Result, ResultFragment } from "../../report/result.ts";
import { fragmentAt } from "./fragments.ts";

// More cannot be read at the page's width.
const MAX_NODES = 20;
const MAX_SEEDS = 8;
const MAX_CALLERS = 6;
const MAX_ARROWS = 32;
/** Tests of one thing all have the same links, so a few stand for the rest. */
const MAX_TESTS = 3;
/** A picture with fewer boxes is filled out with code that the page does not show. */
const FEW_NODES = 10;
/** Nearly everything has these, so they tangle the picture and say little. */
const WEAK_KINDS = ["containment", "import", "lexical", "co-change"];

export type ResultWithGraph = { result: Result; graph: NeighbourhoodNode[] };

export interface Box {
  node: NeighbourhoodNode;
  fragment?: ResultFragment;
}

export interface Arrow {
  from: string;
  to: string;
  kind: string;
  confidence: number;
}

/** The best-ranked seeds, then what is linked to them, favouring code that the page shows. */
export function choosePicture({ graph, result }: ResultWithGraph): { boxes: Box[]; arrows: Arrow[] } {
  const links = graph
    .flatMap(({ id, edges }) => edges.map((edge) => ({ from: id, ...edge })))
    .filter(({ from, to, kind }) => from !== to && !WEAK_KINDS.includes(kind))
    .sort((a, b) => b.confidence - a.confidence);
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const every = graph.filter(({ id }) => linked.has(id)).map((node) => ({ node, fragment: fragmentOf(result, node) }));
  const changedTests = every.filter(
    ({ node }) =>
      node.changed &&
      result.symbols.some(({ kind, path, line }) => kind === "test" && path === node.path && line === node.line),
  );
  const shownTests = every.filter(({ fragment }) => fragment?.role === "test");
  const surplus = new Set([changedTests, shownTests].flatMap((tests) => tests.slice(MAX_TESTS)));
  const all = every.filter((box) => !surplus.has(box));
  const changed = all.filter(({ node }) => node.changed);
  const boxes = (changed.length > 0 ? changed : all.filter(({ fragment }) => fragment)).slice(0, MAX_SEEDS);
  const ids = new Set(boxes.map(({ node }) => node.id));
  const growBy = (limit: number, isWanted: (box: Box) => boolean) => {
    const near = new Set(links.flatMap(({ from, to }) => (ids.has(from) ? [to] : ids.has(to) ? [from] : [])));
    const added = all.filter((box) => near.has(box.node.id) && !ids.has(box.node.id) && isWanted(box));
    for (const box of added.slice(0, Math.max(0, limit - boxes.length))) {
      boxes.push(box);
      ids.add(box.node.id);
    }
  };
  // Definitions outrank callers, but callers are what a change can break.
  growBy(boxes.length + MAX_CALLERS, ({ fragment }) => fragment?.role === "caller");
  growBy(MAX_NODES, ({ fragment }) => fragment !== undefined && fragment.role !== "changed");
  growBy(MAX_NODES, ({ fragment }) => fragment !== undefined);
  growBy(FEW_NODES, () => true);

  const pairs = new Map<string, Arrow>();
  for (const link of links) {
    const pair = [link.from, link.to].sort().join();
    if (ids.has(link.from) && ids.has(link.to) && !pairs.has(pair)) pairs.set(pair, link);
  }
  const seeds = new Set(changed.map(({ node }) => node.id));
  const isDirect = ({ from, to }: Arrow) => Number(seeds.has(from) || seeds.has(to));
  const arrows = [...pairs.values()].sort((a, b) => isDirect(b) - isDirect(a)).slice(0, MAX_ARROWS);
  return {
    boxes: boxes.filter(({ node }) => arrows.some(({ from, to }) => from === node.id || to === node.id)),
    arrows,
  };
}

function fragmentOf(result: Result, node: NeighbourhoodNode): ResultFragment | undefined {
  const named = result.fragments.find(({ path, symbol }) => path === node.path && symbol && symbol === node.symbol);
  return fragmentAt(result, node) ?? named ?? (node.side === "base" ? removalOf(result, node) : undefined);
}

/** Removed lines among head's have no numbers, so the definition is sought by its name. */
function removalOf({ fragments }: Result, { path, symbol }: NeighbourhoodNode): ResultFragment | undefined {
  const name = symbol?.split(".").at(-1);
  const removes = (line: string) => name !== undefined && line.startsWith("-") && line.includes(name);
  return fragments.find((it) => it.path === path && it.patch?.split("\n").some(removes));
}
