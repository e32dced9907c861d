// Writes the files of the cache, which any run may be reading, and keeps their folders within a size.

import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { unlink } from "node:fs/promises";
import { dirname, join } from "node:path";

export function writeCacheFile(path: string, content: string | Buffer, folderBytes: number): void {
  if (content.length > folderBytes) return;
  // Renaming is atomic, so another run never reads half a file.
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content);
    renameSync(draft, path);
    prune(dirname(path), folderBytes);
  } catch {
    // The run goes on without a cache that cannot be written.
    unlink(draft).catch(() => {});
  }
}

/**
 * Changes with any code beside the module at this URL. From source, that is the files of its folder. In the bundle, the
 * folder holds every chunk, and a chunk's name has the hash of its content.
 */
export function versionOfCode(moduleUrl: string): string {
  const hash = createHash("sha256").update(readFileSync(new URL(moduleUrl)));
  for (const name of readdirSync(new URL(".", moduleUrl)).sort())
    hash.update(name.endsWith(".ts") ? readFileSync(new URL(name, moduleUrl)) : name);
  return hash.digest("hex");
}

/** Removes a folder's oldest files, until the rest take at most `mostBytes`. */
export function prune(dir: string, mostBytes: number): void {
  const entries = readdirSync(dir).map((name) => ({
    path: join(dir, name),
    stats: statSync(join(dir, name), { throwIfNoEntry: false }),
  }));
  let total = 0;
  for (const { path, stats } of entries.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
    total += stats?.size ?? 0;
    if (total > mostBytes) rmSync(path, { force: true });
  }
}
