// What a language must say for one kind of its files to be parsed.

import { readShipped } from "../shipped-files.ts";
import type { BodyFinder } from "./bodies.ts";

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
  /** Rewrites what the parser cannot read. It must keep every line and column where it is. */
  prepare?(text: string): string;
}

export function querySource(grammar: Grammar): string {
  return grammar.queries.map((name) => readShipped(`grammars/${name}.scm`).toString()).join("\n");
}
