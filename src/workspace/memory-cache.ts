// What several requests in one process can share. All of it is keyed by content or commit, so none goes stale.

import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { ensure, sum } from "../collections.ts";
import { BlobCache } from "../repo/blob-cache.ts";
import { type Past, readHistory } from "../repo/history.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { NameIndex } from "../search/name-index.ts";
import { NameStore } from "../search/name-store.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { TextCache } from "./text-cache.ts";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_HISTORIES = 4;
const DECODED_SHARE = 1 / 8;
/** Facts take many times the memory of the text that they were parsed from. */
const PARSED_SHARE = 1 / 24;

export class MemoryCache {
  /** @internal */
  blobs: BlobCache;
  /** @internal */
  textCache: TextCache;
  private names = new NameStore();
  private largestTree = 0;
  private readonly histories = new LRUCache<string, Past>({ max: MOST_HISTORIES });
  private readonly facts: LRUCache<string, Facts>;
  private readonly grammars = new Map<Grammar, number>();

  /** `mostBytes` bounds the source that is held, and with it the names and facts that are drawn from it. */
  constructor(private readonly mostBytes = MOST_BYTES) {
    this.blobs = new BlobCache(mostBytes);
    this.textCache = new TextCache(mostBytes * DECODED_SHARE);
    this.facts = new LRUCache({ maxSize: Math.ceil(mostBytes * PARSED_SHARE) });
  }

  /** @internal */
  indexOf(files: TextFile[]): NameIndex {
    const tree = sum(files, ({ bytes }) => bytes.length);
    if (tree > this.mostBytes) return NameIndex.of(files);
    const index = NameIndex.of(files, this.names);
    // The fixed limits suit a large project, and a small one would fill them with past versions.
    this.largestTree = Math.max(this.largestTree, tree);
    if (this.names.scanned.bytes > this.mostBytes || this.names.isMostlyStale(this.largestTree)) this.forgetFiles();
    return index;
  }

  private forgetFiles(): void {
    this.blobs = new BlobCache(this.mostBytes);
    this.textCache = new TextCache(this.mostBytes * DECODED_SHARE);
    this.names = new NameStore();
    this.facts.clear();
  }

  /** @internal */
  factsOf(text: string, grammar: Grammar, file: string, load: () => Facts, isPassing = false): Facts {
    const number = ensure(this.grammars, grammar, () => this.grammars.size);
    // Two files with one text must not share facts: the resolver knows a term by its identity.
    const key = `${number} ${createHash("sha256").update(text).digest("base64")} ${file}`;
    const facts = this.facts.get(key) ?? load();
    if (!isPassing) this.facts.set(key, facts, { size: 1 + text.length });
    return facts;
  }

  /** @internal */
  readonly readHistory: typeof readHistory = async (git, base, count) => {
    const key = `${base} ${count} ${git.dir}`;
    const past = this.histories.get(key) ?? (await readHistory(git, base, count));
    // A shallow clone may be deepened, and a cancelled read finds no commits.
    if (!past.isShallow && past.commits.length > 0) this.histories.set(key, past);
    return past;
  };
}
