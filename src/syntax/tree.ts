// A small syntax tree, of one shape for every language. It has no comments and no layout, so two texts that differ only
// in those have the same tree.

import type { Role } from "./roles.ts";

export interface Tree {
  /** The grammar's name for it. A sign or a keyword has none. */
  kind: string;
  role?: Role;
  /** The grammar's name for its place in its parent, such as `condition`. */
  field?: string;
  /** Empty unless it is a leaf. */
  text: string;
  children: Tree[];
  parent?: Tree;
  /** Equal for trees that are the same. */
  hash: number;
  /** How many leaves it has. */
  size: number;
  /** The text that was parsed, and where in it this lies. */
  source: string;
  start: number;
  end: number;
  line: number;
  lastLine: number;
}

export type Span = Pick<Tree, "source" | "start" | "end" | "line" | "lastLine">;

export function makeTree(span: Span, kind: string, content: string | Tree[], role?: Role, field?: string): Tree {
  const [text, children] = typeof content === "string" ? [content, []] : ["", content];
  const { source, start, end, line, lastLine } = span;
  const size = children.length === 0 ? 1 : 0;
  const hash = hashOf(text, hashOf(kind, 0));
  const tree: Tree = {
    kind,
    role,
    field,
    text,
    children,
    parent: undefined,
    hash,
    size,
    source,
    start,
    end,
    line,
    lastLine,
  };
  for (const child of children) {
    child.parent = tree;
    tree.hash = mix(tree.hash, child.hash);
    tree.size += child.size;
  }
  return tree;
}

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function mix(hash: number, more: number): number {
  return Math.imul((hash << 5) ^ (hash >>> 25) ^ more, 0x9e3779b1) >> 2;
}

export function areSame(a: Tree | undefined, b: Tree | undefined): boolean {
  if (!a || !b || a.hash !== b.hash || a.kind !== b.kind || a.text !== b.text) return false;
  return a.children.length === b.children.length && a.children.every((child, at) => areSame(child, b.children[at]));
}

/** The trees and all below them, in the order of the text. `enters` may keep the walk out of a node's children. */
export function nodesOf(trees: Tree | Tree[], enters: (node: Tree) => boolean = () => true): Tree[] {
  const nodes: Tree[] = [];
  const visit = (node: Tree) => {
    nodes.push(node);
    if (enters(node)) node.children.forEach(visit);
  };
  [trees].flat().forEach(visit);
  return nodes;
}

export function leavesOf(trees: Tree | Tree[]): Tree[] {
  return nodesOf(trees).filter(({ children }) => children.length === 0);
}

/** The node, then each one round it. */
export function ancestry(node: Tree | undefined): Tree[] {
  const chain: Tree[] = [];
  for (let next = node; next; next = next.parent) chain.push(next);
  return chain;
}

/** The functions that it is or lies in, the innermost first. */
export function functionsRound(node: Tree | undefined): Tree[] {
  return ancestry(node).filter(({ role }) => role === "function");
}

/** The child of the same parent that is `step` places on. */
export function siblingOf(node: Tree, step: number): Tree | undefined {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + step];
}

/** Its children, less the signs and keywords. */
export function partsOf(node: Tree | undefined): Tree[] {
  return node?.children.filter(({ kind }) => kind) ?? [];
}

export function childAt(node: Tree | undefined, ...fields: string[]): Tree | undefined {
  return node?.children.find(({ field = "" }) => fields.includes(field));
}

export function isStatement({ kind, parent }: Tree): boolean {
  return kind !== "" && parent?.role === "block";
}

/** As written, from the first node to the last, with the comments and the layout between. */
export function sourceOf(first: Tree, last = first): string {
  return first.source.slice(first.start, last.end);
}
