import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Facts } from "./facts.ts";
import { type Grammar, querySource } from "./grammar.ts";
import { pruneDaily } from "./prune.ts";

const MOST_BYTES = 256_000_000;

/** Facts on disk, by text and extractor. Any entry may be missing or damaged; that only costs a parse. */
export class FactCache {
  private readonly versions = new Map<Grammar, string>();
  private readonly dir: string;
  private isPruned = false;

  constructor(cacheDir: string) {
    this.dir = join(cacheDir, "facts");
  }

  through(text: string, grammar: Grammar, compute: () => Facts): Facts {
    const key = createHash("sha256").update(this.versionOf(grammar)).update(text).digest("hex").slice(0, 32);
    const path = join(this.dir, `${key}.json`);
    try {
      return JSON.parse(readFileSync(path, "utf8")) as Facts;
    } catch {
      const facts = compute();
      this.store(path, facts);
      return facts;
    }
  }

  private store(path: string, facts: Facts): void {
    // Renaming is atomic, so another run never reads half an entry.
    const draft = `${path}.${randomUUID()}`;
    try {
      mkdirSync(this.dir, { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(facts));
      renameSync(draft, path);
      if (!this.isPruned) pruneDaily(this.dir, MOST_BYTES);
      this.isPruned = true;
    } catch {
      discard(draft);
    }
  }

  /** In the bundle, this module's file holds the whole extractor, so any change to it gives a new version. */
  private versionOf(grammar: Grammar): string {
    const version =
      this.versions.get(grammar) ??
      createHash("sha256")
        .update(readFileSync(new URL(import.meta.url)))
        .update(JSON.stringify(grammar))
        .update(querySource(grammar))
        .digest("hex")
        .slice(0, 12);
    this.versions.set(grammar, version);
    return version;
  }
}

function discard(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // A cache that cannot be written is no cache, and the run goes on without it.
  }
}
