import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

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
