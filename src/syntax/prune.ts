import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = ".pruned";
const DAY_MS = 86_400_000;

/** Removes the oldest files beyond `mostBytes`. Listing a large folder is slow, so it is done once a day at most. */
export function pruneDaily(dir: string, mostBytes: number, now = Date.now()): void {
  const statOf = (name: string) => statSync(join(dir, name), { throwIfNoEntry: false });
  if (now - (statOf(STAMP)?.mtimeMs ?? 0) < DAY_MS) return;
  writeFileSync(join(dir, STAMP), "");
  const entries = readdirSync(dir).map((name) => ({ name, stats: statOf(name) }));
  let total = 0;
  for (const { name, stats } of entries.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
    total += stats?.size ?? 0;
    if (total > mostBytes) rmSync(join(dir, name), { force: true });
  }
}
