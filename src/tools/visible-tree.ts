// What the tools may see: the text files that git lists in one tree, less those that are ignored, with secrets masked.

import { posix } from "node:path";
import { bestFirst, ensure } from "../collections.ts";
import { DiffhaloError } from "../errors.ts";
import { classify, isProduct } from "../files/classify.ts";
import { splitLines } from "../repo/decode.ts";
import { isWithin, pathFromRoot } from "../repo/written-path.ts";
import { clip } from "../text/wording.ts";
import { visible } from "../visible.ts";
import { Masker } from "../workspace/masker.ts";
import type { OpenChange } from "../workspace/open.ts";
import { SourceFile } from "../workspace/source-file.ts";
import { whyUnread } from "../workspace/unread.ts";
import type { Workspace } from "../workspace/workspace.ts";

const MAX_EXCERPT_LENGTH = 160;
const BEFORE_MATCH = 60;
const MAX_QUOTED_LENGTH = 200;
const MAX_SUGGESTIONS = 3;

export interface Spot {
  path: string;
  line: number;
}

/** Serves one call, so that no answer depends on what an earlier one parsed. */
export class VisibleTree {
  readonly workspace: Workspace;
  readonly masker: Masker;
  private readonly files = new Map<string, SourceFile>();

  constructor(private readonly opened: OpenChange) {
    this.workspace = opened.workspace.afresh();
    this.masker = new Masker(opened.options.redact);
  }

  /** The file or folder as git spells it, and the readable files in it, of which there is at least one. */
  locate(written = ""): { place: string; paths: string[] } {
    const { files } = this.workspace.after;
    const refuse = (why: string, remedy?: string) =>
      new DiffhaloError("bad-path", `${quote(written)} ${why}`, { remedy });
    const place = pathFromRoot(this.opened.git.dir, written);
    if (place === undefined) throw refuse("is outside the repository");
    const paths = [...files.keys()].filter((path) => isWithin(place, path));
    if (paths.length > 0 || place === "") return { place, paths };
    const reason = whyUnread(this.opened, place);
    if (reason) throw refuse(`is not read (${reason})`, "No tool shows it.");
    const namesakes = [...files.keys()].filter((path) => posix.basename(path) === posix.basename(place));
    const suggestions = namesakes.slice(0, MAX_SUGGESTIONS).map(quote).join(" or ");
    throw refuse("is not among the files that git lists", suggestions ? `Try ${suggestions}.` : undefined);
  }

  lineCount(path: string): number {
    return this.file(path).lines.length;
  }

  line({ path, line }: Spot): string {
    return this.masker.line(this.file(path), line);
  }

  isMasked(spot: Spot): boolean {
    return this.line(spot) !== this.file(spot.path).line(spot.line);
  }

  /** The line with its number, cut to the part round the match if it is long. */
  excerpt(spot: Spot, pattern: RegExp): string {
    const text = this.line(spot).trim();
    const from = text.length > MAX_EXCERPT_LENGTH ? Math.max(0, text.search(pattern) - BEFORE_MATCH) : 0;
    const shown = clip(text.slice(from).replace(/^[\udc00-\udfff]/, ""), MAX_EXCERPT_LENGTH);
    return `  ${spot.line}: ${from > 0 ? "…" : ""}${shown}`;
  }

  /** A line counts only if it still matches once masked. Otherwise a secret could be guessed a letter at a time. */
  search(pattern: RegExp, paths: Iterable<string>): Spot[] {
    const holders = [...paths].filter((path) => pattern.test(this.workspace.after.text(path) ?? ""));
    return this.sourceFirst(
      holders.flatMap((path) =>
        this.file(path)
          .lines.flatMap((text, at) => (pattern.test(text) ? { path, line: at + 1 } : []))
          .filter((spot) => pattern.test(this.line(spot))),
      ),
    );
  }

  /** By file and line: source, then tests and examples, then all else, and translations last. */
  sourceFirst<T extends Spot>(spots: T[]): T[] {
    const ranks = new Map<string, number>();
    const rankOf = (path: string) =>
      this.workspace.languageAt(path) ? 1 + Number(isProduct(path)) : -Number(classify(path).isData);
    const sorted = spots.toSorted((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
    return bestFirst(sorted, ({ path }) => ensure(ranks, path, () => rankOf(path)));
  }

  private file(path: string): SourceFile {
    const read = () => new SourceFile(path, "head", splitLines(this.workspace.after.text(path) ?? ""));
    return ensure(this.files, path, read);
  }
}

export function quote(text: string): string {
  return JSON.stringify(clip(text, MAX_QUOTED_LENGTH));
}

/** A file's name may hold a line break, which would pass for a line of the answer. */
export function showPath(path: string): string {
  return visible(path) === path.trim() ? path : visible(JSON.stringify(path));
}
