// Caches each parse's facts on disk between runs. Any entry may be missing or damaged; that only costs a parse.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { versionOfCode, writeCacheFile } from "../cache-files.ts";
import { redactText } from "../text/redact.ts";
import type { Facts } from "./facts.ts";
import { type Grammar, grammarDigest, preparedText } from "./grammar.ts";

export const FACTS_FOLDER = "facts";
/** Entries are spread over 256 folders, so that each write need prune only one small folder to this size. */
const FOLDER_BYTES = 1_000_000;

export class DiskCache {
  private codeVersion?: string;
  private readonly dir: string;

  constructor(cacheDir: string) {
    this.dir = join(cacheDir, FACTS_FOLDER);
  }

  through(text: string, grammar: Grammar, compute: () => Facts): Facts {
    const key = this.keyOf(text, grammar);
    const path = join(this.dir, key.slice(0, 2), `${key.slice(2)}.json`);
    try {
      return JSON.parse(readFileSync(path, "utf8")) as Facts;
    } catch {
      const facts = compute();
      if (!holdsSecret(text, facts)) writeCacheFile(path, JSON.stringify(facts), FOLDER_BYTES);
      return facts;
    }
  }

  /** The settings count as JSON, which drops functions: `prepare` counts by its result, and `bodies` has already run. */
  private keyOf(text: string, grammar: Grammar): string {
    this.codeVersion ??= versionOfCode(import.meta.url);
    const parts = [this.codeVersion, grammarDigest(grammar), JSON.stringify(grammar), text.length, text];
    const hash = createHash("sha256").update(parts.join("\n"));
    return hash.update(preparedText(text, grammar)).digest("hex").slice(0, 32);
  }
}

/** Facts quote names, test titles and imports. Masked, they would change the result, so such a text is parsed each time. */
function holdsSecret(text: string, { definitions }: Facts): boolean {
  // A test's title is also shown by itself, where it may be masked although its line is not.
  const titles = definitions.filter(({ kind }) => kind === "test").map(({ name }) => name);
  return [text, ...titles].some((quoted) => redactText(quoted) !== quoted);
}
