import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BodyFinder } from "./bodies.ts";

/** How to read one kind of file. */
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

export function readGrammarFile(name: string): Buffer<ArrayBuffer> {
  // The folder is one or two levels up, depending on whether this runs from source, an entry or a chunk.
  for (let dir = fileURLToPath(import.meta.url); dir !== dirname(dir); dir = dirname(dir)) {
    const path = join(dirname(dir), "grammars", name);
    if (existsSync(path)) return readFileSync(path);
  }
  throw new Error(`This installation of diffhalo lacks grammars/${name}`);
}

export function querySource(grammar: Grammar): string {
  return grammar.queries.map((name) => readGrammarFile(`${name}.scm`).toString()).join("\n");
}
