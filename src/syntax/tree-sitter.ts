// Starts tree-sitter's WebAssembly runtime, once per process, and loads parsers and queries into it.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language, Parser, Query } from "web-tree-sitter";
import { findShipped, readShipped } from "../shipped-files.ts";
import { type Grammar, querySource } from "./grammar.ts";
import { queryFromImage, type Runtime } from "./query-image.ts";

export const IMAGES_FOLDER = "data/queries";

let started: Promise<TreeSitter> | undefined;

export class TreeSitter {
  private readonly languages = new Map<string, Language>();

  private constructor(
    readonly runtime: Runtime,
    private readonly wasm: Buffer,
  ) {}

  static start(): Promise<TreeSitter> {
    started ??= (async () => {
      // Emscripten makes the options object into the module.
      const runtime = { wasmBinary: readShipped("grammars/web-tree-sitter.wasm") };
      await Parser.init(runtime);
      return new TreeSitter(runtime as unknown as Runtime, runtime.wasmBinary);
    })();
    return started;
  }

  language({ parser, unoptimised }: Grammar): Language {
    const known = this.languages.get(parser);
    if (known) return known;
    // The flags must stay set: V8 compiles each function at its first call, and reads them again then.
    if (unoptimised) setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
    const language = Language.loadSync(new WebAssembly.Module(gunzipSync(readShipped(parserPath(parser)))));
    this.languages.set(parser, language);
    return language;
  }

  /** A query that was edited since `npm run generate` has no image, and is compiled. */
  query(grammar: Grammar): Query {
    const [language, source] = [this.language(grammar), querySource(grammar)];
    const image = findShipped(this.imagePath(grammar));
    return image ? queryFromImage(readFileSync(image), language, source, this.runtime) : new Query(language, source);
  }

  /** Named after all that an image depends on, so that a stale one is never found. */
  imagePath(grammar: Grammar): string {
    const inputs = [this.wasm, readShipped(parserPath(grammar.parser)), querySource(grammar)];
    const hash = inputs.reduce((digest, input) => digest.update(input), createHash("sha256")).digest("hex");
    return `${IMAGES_FOLDER}/${grammar.parser}-${hash.slice(0, 12)}.bin`;
  }
}

function parserPath(parser: string): string {
  return `grammars/${parser}.wasm.gz`;
}
