import { createHash } from "node:crypto";
import { ensure, sum } from "../collections.ts";
import { Readings } from "../graph/readings.ts";
import { type Past, readHistory } from "../repo/history.ts";
import { KeptBlobs } from "../repo/kept-blobs.ts";
import { Recent } from "../repo/recent.ts";
import type { TextFile } from "../repo/snapshot.ts";
import { NameIndex } from "../signals/name-index.ts";
import { NameStore } from "../signals/name-store.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_HISTORIES = 4;
const DECODED_SHARE = 1 / 8;
/** Facts weigh many times their text. */
const PARSED_SHARE = 1 / 24;

/** What several requests can share. All of it is keyed by content or commit, so none of it goes stale. */
export class Memory {
  /** @internal */
  readonly blobs: KeptBlobs;
  /** @internal */
  readonly readings: Readings;
  private names = new NameStore(true);
  private readonly histories = new Recent<string, Past>(MOST_HISTORIES);
  private readonly facts: Recent<string, Facts>;
  private readonly grammars = new Map<Grammar, number>();

  /** `mostBytes` bounds the source that is held, and with it the names and facts that are drawn from it. */
  constructor(private readonly mostBytes = MOST_BYTES) {
    this.blobs = new KeptBlobs(mostBytes);
    this.readings = new Readings(mostBytes * DECODED_SHARE);
    this.facts = new Recent(mostBytes * PARSED_SHARE);
  }

  /** @internal */
  indexOf(files: TextFile[]): NameIndex {
    if (sum(files, ({ bytes }) => bytes.length) > this.mostBytes) return new NameIndex(files);
    const index = new NameIndex(files, this.names);
    if (this.names.scannedBytes > this.mostBytes) this.names = new NameStore(true);
    return index;
  }

  /** @internal */
  factsOf(text: string, grammar: Grammar, load: () => Facts): Facts {
    const number = ensure(this.grammars, grammar, () => this.grammars.size);
    const key = `${number} ${createHash("sha256").update(text).digest("base64")}`;
    return this.facts.get(key) ?? this.facts.set(key, load(), text.length);
  }

  /** @internal */
  readonly readHistory: typeof readHistory = async (git, base, count) => {
    const key = `${base} ${count} ${git.dir}`;
    const past = this.histories.get(key) ?? (await readHistory(git, base, count));
    // A shallow clone may be deepened, and a cancelled read finds no commits.
    return past.isShallow || past.commits.length === 0 ? past : this.histories.set(key, past);
  };
}
