// Parses a text into facts or a tree with tree-sitter, and gives up on one that would take too much work.

import { Parser, type Query, type Tree as SitterTree } from "web-tree-sitter";
import { ensure } from "../collections.ts";
import { Captures, firstLine, lastLine, type Node } from "./captures.ts";
import { hasConflict } from "./conflicts.ts";
import { extractFacts } from "./extract.ts";
import { type Facts, noFacts } from "./facts.ts";
import { type Grammar, preparedText } from "./grammar.ts";
import type { Tree } from "./tree.ts";
import { TreeReader } from "./tree-reader.ts";
import { TreeSitter } from "./tree-sitter.ts";

export interface ParsedTree {
  root: Tree;
  hasError: boolean;
}

export interface Reader {
  facts(text: string, grammar: Grammar): Facts;
  /** Undefined when the parser gives up. */
  tree(text: string, grammar: Grammar): ParsedTree | undefined;
}

// Past these limits a file is read as plain text. They count work, not time, so every machine agrees.
const MAX_DEPTH = 400;
const MAX_ERRORS = 100;
const MAX_PROGRESS_REPORTS_PER_KILOBYTE = 200;

let reader: Promise<Reader> | undefined;

/** Starts tree-sitter, once per process. Each grammar is then loaded when a file first needs it. */
export function loadReader(): Promise<Reader> {
  reader ??= start();
  return reader;
}

async function start(): Promise<Reader> {
  const treeSitter = await TreeSitter.start();
  const parser = new Parser();
  const queries = new Map<Grammar, Query>();

  /** Tree-sitter's own tree is freed once `read` returns. */
  function parse<T>(source: string, grammar: Grammar, read: (tree: SitterTree, text: string) => T): T | undefined {
    if (nestsTooDeep(source)) return undefined;
    const text = preparedText(source, grammar);
    parser.setLanguage(treeSitter.language(grammar));
    let reportsLeft = (10 + text.length / 1000) * MAX_PROGRESS_REPORTS_PER_KILOBYTE;
    const tree = parser.parse(text, null, { progressCallback: () => --reportsLeft < 0 });
    if (!tree) parser.reset();
    try {
      return tree ? read(tree, text) : undefined;
    } finally {
      tree?.delete();
    }
  }

  return {
    facts: (source, grammar) =>
      parse(source, grammar, ({ rootNode }, text): Facts => {
        const query = ensure(queries, grammar, () => treeSitter.query(grammar));
        const matches = query.matches(rootNode, { maxStartDepth: MAX_DEPTH });
        const facts = extractFacts(new Captures(matches, text), grammar, errorLines(rootNode));
        return hasConflict(source, rootNode) ? { ...facts, hasConflict: true } : facts;
      }) ?? { ...noFacts(), isAbandoned: true },
    tree: (source, grammar) =>
      parse(source, grammar, (tree, text) => {
        const cursor = tree.walk();
        const root = new TreeReader(source, text, grammar).read(cursor);
        cursor.delete();
        return { root, hasError: tree.rootNode.hasError };
      }),
  };
}

function errorLines(root: Node): number[] {
  const lines: number[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node && lines.length < MAX_ERRORS; node = pending.pop()) {
    if (node.isError || node.isMissing) lines.push(firstLine(node), lastLine(node));
    else for (const child of node.children) if (child.hasError) pending.push(child);
  }
  return lines;
}

/** Brackets in strings count too, so the bound is generous. */
function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length && depth < 5 * MAX_DEPTH; at++) {
    const code = text.charCodeAt(at);
    if (code === 40 || code === 91 || code === 123) depth++;
    else if (code === 41 || code === 93 || code === 125) depth--;
  }
  return depth >= 5 * MAX_DEPTH;
}
