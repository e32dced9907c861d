import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Facts } from "./facts.ts";
import { type Grammar, querySource } from "./grammar.ts";
import { prune } from "./prune.ts";

/** Entries are spread over 256 folders, each small enough to be held to this at every write. */
const FOLDER_BYTES = 1_000_000;

/** Facts on disk, by text and extractor. Any entry may be missing or damaged; that only costs a parse. */
export class DiskCache {
  private readonly versions = new Map<Grammar, string>();
  private readonly dir: string;

  constructor(cacheDir: string) {
    this.dir = join(cacheDir, "facts");
  }

  through(text: string, grammar: Grammar, compute: () => Facts): Facts {
    const key = createHash("sha256").update(this.versionOf(grammar)).update(text).digest("hex").slice(0, 32);
    const path = join(this.dir, key.slice(0, 2), `${key.slice(2)}.json`);
    try {
      return JSON.parse(readFileSync(path, "utf8")) as Facts;
    } catch {
      const facts = compute();
      this.store(path, facts);
      return facts;
    }
  }

  private store(path: string, facts: Facts): void {
    const json = JSON.stringify(facts);
    if (json.length > FOLDER_BYTES) return;
    // Renaming is atomic, so another run never reads half an entry.
    const draft = `${path}.${randomUUID()}`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, json);
      renameSync(draft, path);
      prune(dirname(path), FOLDER_BYTES);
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
