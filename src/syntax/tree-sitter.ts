// Starts tree-sitter's WebAssembly runtime, once per process, and loads parsers and queries into it.

import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language, Parser, Query } from "web-tree-sitter";
import { findShipped, readShipped } from "../shipped-files.ts";
import { type Grammar, grammarDigest, parserPath, querySource, RUNTIME_PATH } from "./grammar.ts";
import { queryFromImage, type Runtime } from "./query-image.ts";

export const IMAGES_FOLDER = "data/queries";

let started: Promise<TreeSitter> | undefined;

export class TreeSitter {
  private readonly languages = new Map<string, Language>();

  private constructor(readonly runtime: Runtime) {}

  static start(): Promise<TreeSitter> {
    started ??= (async () => {
      // Emscripten makes the options object into the module.
      const runtime = { wasmBinary: readShipped(RUNTIME_PATH) };
      await Parser.init(runtime);
      return new TreeSitter(runtime as unknown as Runtime);
    })();
    return started;
  }

  language(grammar: Grammar): Language {
    const { parser, unoptimised } = grammar;
    const known = this.languages.get(parser);
    if (known) return known;
    // The flags must stay set: V8 compiles each function at its first call, and reads them again then.
    if (unoptimised) setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
    const language = Language.loadSync(new WebAssembly.Module(gunzipSync(readShipped(parserPath(grammar)))));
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
    return `${IMAGES_FOLDER}/${grammar.parser}-${grammarDigest(grammar).slice(0, 12)}.bin`;
  }
}
