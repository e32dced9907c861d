// Both sides of the repository as text, and which files mention a name. Nothing here parses, so all of it is cheap.

import { classify, isReadable } from "../files/classify.ts";
import { Origins } from "../files/origins.ts";
import type { Language } from "../languages/language.ts";
import { areKin } from "../languages/language.ts";
import { languageOf } from "../languages/registry.ts";
import type { Comparison } from "../repo/comparison.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { NameIndex } from "../search/name-index.ts";

export type Side = "head" | "base";

export class Trees {
  readonly after: Snapshot;
  /** The changed files only. */
  readonly before: Snapshot;
  readonly changes: FileChange[];
  /** Of both sides, read or not. */
  readonly paths: string[];
  readonly origins: Origins;

  constructor(
    trees: Pick<Comparison, "after" | "before" | "changes" | "paths"> & { origins?: Origins },
    readonly index: NameIndex,
  ) {
    this.after = trees.after;
    this.before = trees.before;
    this.changes = trees.changes;
    this.paths = trees.paths;
    this.origins = trees.origins ?? new Origins(trees);
    for (const change of this.changes) change.generated = this.origins.of(change.path) === "generated";
  }

  /** False for what is generated, built or vendored, for a migration that base has, and for a changelog. */
  isKeptByHand(path: string): boolean {
    return this.origins.of(path) === "hand";
  }

  /** Whether an unchanged part of it may help a reader. Bulk never does: translations, and what is copied in or built. */
  isWorthShowing(path: string): boolean {
    const isOwn = ["hand", "record"].includes(this.origins.of(path));
    return isOwn && !classify(path).isData && isReadable(path, this.bytesOf(path));
  }

  snapshot(side: Side): Snapshot {
    return side === "head" ? this.after : this.before;
  }

  bytesOf(path: string, side: Side = "head"): Buffer {
    return this.snapshot(side).files.get(path)?.bytes ?? Buffer.alloc(0);
  }

  /** The files of head that hold the name, with how often each does. */
  mentions(name: string): ReadonlyMap<string, number> {
    return this.index.mentions(name);
  }

  /** Those of them that code in this language could use, or be used by. */
  kinMentioning(name: string, language: Language | undefined): string[] {
    return [...this.mentions(name).keys()].filter((path) => areKin(this.languageAt(path), language));
  }

  languageAt(path: string, side: Side = "head"): Language | undefined {
    return languageOf(path, this.snapshot(side).files.get(path)?.bytes)?.language;
  }
}
