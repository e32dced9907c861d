// Finds the grammars and data files that are installed with diffhalo.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Where a file of `grammars/` or `data/` lies, if this installation has it. */
export function findShipped(path: string): string | undefined {
  // The package's root is one or two levels up, depending on whether this runs from source, an entry or a chunk.
  for (let dir = dirname(fileURLToPath(import.meta.url)); dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, "grammars"))) return existsSync(join(dir, path)) ? join(dir, path) : undefined;
  }
  return undefined;
}

export function readShipped(path: string): Buffer<ArrayBuffer> {
  const found = findShipped(path);
  if (!found) throw new Error(`This installation of diffhalo lacks ${path}`);
  return readFileSync(found);
}
