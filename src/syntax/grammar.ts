// What a language must say for one kind of its files to be parsed.

import { createHash } from "node:crypto";
import { ensure } from "../collections.ts";
import { readShipped } from "../shipped-files.ts";
import type { BodyFinder } from "./bodies.ts";
import type { Captures } from "./captures.ts";
import type { Facts } from "./facts.ts";
import type { Role } from "./roles.ts";
import type { ScopeTree } from "./scope-tree.ts";
import type { Terms } from "./terms.ts";

export const RUNTIME_PATH = "grammars/web-tree-sitter.wasm";

export interface Grammar {
  /** Names `grammars/<parser>.wasm.gz`. */
  parser: string;
  /** Name `grammars/<query>.scm`; their patterns are joined. */
  queries: string[];
  /** Names for the enclosing class or its instance. */
  selfNames: string[];
  superNames: string[];
  /** V8 takes gigabytes and seconds to optimise this parser, so it runs as first compiled. */
  unoptimised?: boolean;
  /** Unset: files are always parsed whole. */
  bodies?: BodyFinder;
  /** For the names of nodes that mean something else here than `roles.ts` says. */
  roles?: Record<string, Role>;
  /** A string that stands alone as a statement is a comment. */
  hasDocstrings?: boolean;
  /** The semicolon at a statement's end is layout. */
  hasOptionalSemicolons?: boolean;
  /** Signs that start a new statement after a line break, although the parser reads on. */
  startsStatement?: string[];
  /** Rewrites what the parser cannot read. It must keep every line and column where it is. */
  prepare?(text: string): string;
  /** Adds what a framework or a dialect means by the code, where no query can say it. */
  refine?(facts: Facts, reading: Reading): void;
}

/** What a file's facts were made from. */
export interface Reading {
  text: string;
  captures: Captures;
  scopes: ScopeTree;
  terms: Terms;
}

export function querySource(grammar: Grammar): string {
  return grammar.queries.map((name) => readShipped(`grammars/${name}.scm`).toString()).join("\n");
}

export function parserPath({ parser }: Grammar): string {
  return `grammars/${parser}.wasm.gz`;
}

const digestCache = new Map<Grammar, string>();

/** A hash of every shipped file that parsing with this grammar reads: the runtime, the parser and the queries. */
export function grammarDigest(grammar: Grammar): string {
  return ensure(digestCache, grammar, () => {
    const hash = createHash("sha256")
      .update(readShipped(RUNTIME_PATH))
      .update(readShipped(parserPath(grammar)));
    return hash.update(querySource(grammar)).digest("hex");
  });
}

let preparedCache: { text: string; grammar: Grammar; prepared: string } | undefined;

/** What the parser is given. The last result is cached, since the parser asks right after the disk cache has. */
export function preparedText(text: string, grammar: Grammar): string {
  if (preparedCache?.text !== text || preparedCache.grammar !== grammar)
    preparedCache = { text, grammar, prepared: grammar.prepare?.(text) ?? text };
  return preparedCache.prepared;
}
