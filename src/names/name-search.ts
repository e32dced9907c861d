// Finds the ends of names, for any family. A family's declarations are few, and are all read when one is first wanted.
// Uses are many, so only the files that have a name's words are read.

import { bestFirst, ensure, firstOfEachKey, groupBy, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { closeness } from "../languages/paths.ts";
import { splitLines } from "../repo/decode.ts";
import { SCHEMA_DUMP } from "../repo/file-kinds.ts";
import { NAMES_ALLOWANCE } from "../workspace/allowances.ts";
import type { Side, Trees } from "../workspace/trees.ts";
import { type End, type Family, keyOf, type Match, type Names, type Reader, type Site } from "./family.ts";
import { Text } from "./text.ts";

const MAX_FILE_BYTES = 400_000;
const MAX_USING_FILES = 60;
const LEAST_FIT = 0.4;

export class NameSearch implements Names {
  private left = NAMES_ALLOWANCE;
  private readonly texts = new Map<string, Text>();
  private readonly sites = new Map<string, Site[]>();
  private readonly listed = new Map<string, Site[]>();
  private readonly keyed = new Map<Site[], Map<string, Site[]>>();
  private readonly files = new Map<object, string[]>();
  private readonly meanings = new Map<Site, Match[]>();

  constructor(private readonly trees: Trees) {}

  /** Once the allowance is spent, a name that seems to have no declaration may only be unread. */
  get isExhausted(): boolean {
    return this.left < 0;
  }

  /** Base is head wherever the change does not reach. Generated and borrowed files are empty. */
  text(path: string, wanted: Side = "head"): Text {
    const side = this.sideOf(path, wanted);
    return ensure(this.texts, `${side} ${path}`, () => {
      const snapshot = this.trees.snapshot(side);
      const bytes = snapshot.files.get(path)?.bytes;
      if (!bytes || this.isExhausted || bytes.length > MAX_FILE_BYTES) return new Text(path, []);
      this.left -= bytes.length;
      const isWritten = ["hand", "record"].includes(this.trees.origins.of(path)) || SCHEMA_DUMP.test(path);
      return new Text(path, isWritten ? splitLines(snapshot.text(path) ?? "") : []);
    });
  }

  exists(path: string, side: Side): boolean {
    return this.trees.snapshot(side).files.has(path);
  }

  isAdded(path: string): boolean {
    return this.trees.changes.some((change) => change.path === path && change.basePath !== path);
  }

  /** What tests and examples declare is their own. */
  mayDeclare(path: string): boolean {
    const { kind, isSample } = classify(path);
    return kind !== "test" && (!isSample || /(^|\/)(app|templates|views|pages)\//.test(path));
  }

  mentions(word: string): ReadonlyMap<string, number> {
    return this.trees.mentions(word);
  }

  filesWith(word: string): string[] {
    return [...this.mentions(word).keys()];
  }

  filesOf(reader: Pick<Reader, "files" | "needs">): string[] {
    return ensure(this.files, reader, () => {
      const paths = reader.needs?.flatMap((word) => this.filesWith(word)) ?? this.trees.after.files.keys();
      return unique([...paths]).filter((path) => reader.files.test(path) && this.mayDeclare(path));
    });
  }

  /** Whether the repository has anything of this family. It reads no file. */
  has(family: Family): boolean {
    const declares = (reader: Reader) =>
      this.filesOf(reader).length > 0 ||
      this.trees.changes.some(({ status, path }) => status === "deleted" && reader.files.test(path) && !reader.needs);
    return (
      family.reach?.exists(this) ?? family.readers.some((reader) => reader.end === "declaration" && declares(reader))
    );
  }

  sitesIn(path: string, family: Family, end: End, wanted: Side = "head"): Site[] {
    const side = this.sideOf(path, wanted);
    return ensure(this.sites, `${family.noun} ${end} ${side} ${path}`, () => {
      const has = (word: string) =>
        side === "head" ? this.mentions(word).has(path) : this.text(path, side).whole.includes(word);
      const readers = family.readers.filter(
        (reader) => reader.end === end && reader.files.test(path) && (reader.needs?.some(has) ?? true),
      );
      const found =
        end === "use" || this.mayDeclare(path) ? readers.flatMap((reader) => this.read(reader, path, side)) : [];
      const distinct = firstOfEachKey(found, ({ line, name, within }) => `${line} ${name} ${within}`);
      return distinct.map((one) => ({ ...one, family, end, path, side }));
    });
  }

  declarations(family: Family, side: Side = "head"): Site[] {
    return ensure(this.listed, `${family.noun} ${side}`, () => {
      const inHead = family.readers.flatMap((reader) => (reader.end === "declaration" ? this.filesOf(reader) : []));
      const added = new Set(this.trees.changes.flatMap(({ path, basePath }) => (path === basePath ? [] : path)));
      const paths =
        side === "head" ? inHead : [...inHead.filter((path) => !added.has(path)), ...this.trees.before.files.keys()];
      const sites = unique(paths)
        .sort()
        .flatMap((path) => this.sitesIn(path, family, "declaration", side));
      return family.complete?.(sites, this, side) ?? sites;
    });
  }

  /** The declarations that fit best, the nearest first. */
  declarationsOf(use: Site): Match[] {
    return ensure(this.meanings, use, () => {
      const { family } = use;
      const key = keyOf(use);
      const candidates = family.reach
        ? family.reach
            .filesFor(use, this)
            .flatMap((path) => this.sitesIn(path, family, "declaration"))
            .filter((site) => keyOf(site) === key)
        : (this.byKey(family).get(key) ?? []);
      const fits = candidates.map((site) => ({ site, confidence: this.fit(site, use) }));
      const best = fits.reduce((most, { confidence }) => Math.max(most, confidence), LEAST_FIT);
      return bestFirst(
        fits.filter(({ confidence }) => confidence === best),
        ({ site }) => closeness(site.path, use.path) - Number(site.isHistory ?? false),
      );
    });
  }

  usesOf(declaration: Site): Match[] {
    return this.candidatesFor(declaration).flatMap((use) => {
      const match = this.declarationsOf(use).find(({ site }) => site === declaration);
      return match ? { site: use, confidence: match.confidence } : [];
    });
  }

  /** The uses in head that would fit a declaration of either side, whatever else they fit. */
  candidatesFor(declaration: Site): Site[] {
    const { family, name, path } = declaration;
    const key = keyOf(declaration);
    const words = family.searchWords?.(declaration, this) ?? [name];
    const paths = family.reach?.filesFor(declaration, this) ?? words.flatMap((word) => this.filesWith(word));
    const mayUse = (other: string) => family.readers.some(({ end, files }) => end === "use" && files.test(other));
    return bestFirst(unique(paths).filter(mayUse), (other) => closeness(other, path))
      .slice(0, MAX_USING_FILES)
      .flatMap((other) => this.sitesIn(other, family, "use"))
      .filter((use) => keyOf(use) === key && this.fit(declaration, use) >= LEAST_FIT);
  }

  fit(declaration: Site, use: Site): number {
    const isItself = declaration.path === use.path && declaration.line === use.line && declaration.name === use.name;
    return isItself ? 0 : (use.family.fit?.(declaration, use, this) ?? 1);
  }

  private byKey(family: Family): Map<string, Site[]> {
    const all = this.declarations(family);
    return ensure(this.keyed, all, () => groupBy(all, keyOf));
  }

  private read(reader: Reader, path: string, side: Side) {
    return reader.byPath?.(path) ?? reader.read?.(this.text(path, side)) ?? [];
  }

  private sideOf(path: string, wanted: Side): Side {
    return wanted === "base" && this.trees.before.files.has(path) ? "base" : "head";
  }
}
