// Tells the files that people keep up to date from those that a tool writes, that are copied in, or that record the past.

import { posix } from "node:path";
import { ensure } from "../collections.ts";
import type { Comparison } from "../repo/comparison.ts";
import type { FileChange } from "../repo/file-change.ts";
import { isGenerated, isMigration, isMinified, noiseByName } from "../repo/file-kinds.ts";
import { classify } from "./classify.ts";
import { pathMatcher } from "./globs.ts";

/** A record is a changelog, a migration that base has, or a test's snapshot. */
export type Origin = "hand" | "generated" | "vendored" | "record";

const VENDORED = /(^|\/)(_vendor|vendored|(third|3rd)[_-]?party|Pods|wwwroot\/lib)\//i;
const VENDOR_FOLDER = /^(.*?\/)?vendors?\//;
/** Signs that a folder named `vendor` is a part of the product, about those who sell things. */
const PRODUCT_FOLDER =
  /(^|\/)(app|controllers?|models|views|templates|pages|components|routes|api|features|modules|services|java|kotlin)\/(?!.*(assets|static)\/)/i;
const PRODUCT_FILE = /^([^/]*vendor[^/]*|(apps|models|views)\.py)$/i;

const BUILT_FOLDER = /^(\w+[-_])?(dist|build|built|compiled)([-_]\w+)?$|^(out|output|lib(-\w+)?|es[m\d]?|cjs|umd)$/;
/** A library's source, joined into one file for its users. */
const JOINED_FOLDER = /^(single[-_](include|header)|amalgamat\w+)$/;
const SOURCE_FOLDERS = ["src", "source", "lib"];
const BUILD_CONFIG = /(^|\/)(package\.json|deno\.jsonc?|[jt]sconfig[\w.]*\.json|\w+\.config\.[cm]?[jt]s|Makefile)$/;
const OUTPUT_SETTING = /(?:\b(?:out(?:put)?-?(?:dir|path)?|dest)|\bbabel .* -d)["']?[\s:=]+["']?(?:\.\/)?([\w./-]+)/gi;
/** How a documentation generator signs its front page. Its other files, such as a search index, have no banner. */
const DOCS_SIGNATURE =
  /(?:name="generator" content="|\b(?:generated|created|built|made)\b[^<>\n]{0,60}\b(?:by|using|with)(?:\s|&#160;|<a [^<>]*>|<img [^<>]*alt=")+)(?:jazzy|doxygen|javadoc|dokka|typedoc|jsdoc|rustdoc|docutils|sphinx|mkdocs|pdoc|yard|rdoc|docfx|phpdocumentor)\b/i;
/** People may keep Markdown or a script beside the generated pages. */
const PART_OF_SITE = /\.(html|json|js|css|xml|svg)$|(^|\/)_sources\/|\.docset\//;
const LEAST_MIRRORED = 0.8;

interface Attribute {
  matches(path: string): boolean;
  origin: Origin;
  isSet: boolean;
}

export class Origins {
  private readonly origins = new Map<string, Origin>();
  private readonly attributes = new Map<string, Attribute[]>();
  private readonly builtFolders = new Map<string, boolean>();
  private readonly docsSites = new Map<string, boolean>();
  private readonly contents = new Map<string, string[]>();
  private readonly changes: Map<string, FileChange>;
  private outputs?: Set<string>;

  constructor(private readonly trees: Pick<Comparison, "after" | "before" | "changes">) {
    this.changes = new Map(trees.changes.map((change) => [change.path, change]));
  }

  of(path: string): Origin {
    return ensure(this.origins, path, () => this.judge(path));
  }

  private judge(path: string): Origin {
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    const stated = ["", ...folders].flatMap((folder) => this.attributesIn(folder)).filter((one) => one.matches(path));
    const says = (origin: Origin) => stated.findLast((one) => one.origin === origin)?.isSet;
    const { isRecord, isSnapshot } = classify(path);
    if (isMigration(path)) return this.changes.get(path)?.status === "added" ? "hand" : "record";
    if (says("vendored") ?? this.isVendored(path)) return "vendored";
    const isMadeIn = (folder: string) => this.isBuilt(folder) || (PART_OF_SITE.test(path) && this.isDocsSite(folder));
    if (says("generated") ?? (this.looksGenerated(path) || folders.some(isMadeIn))) return "generated";
    return isRecord || isSnapshot ? "record" : "hand";
  }

  /** On both sides, so that a change cannot hide its edit to a file by giving it a banner. */
  private looksGenerated(path: string): boolean {
    const { before, after } = this.trees;
    const versions = [after.files.get(path), before.files.get(this.changes.get(path)?.basePath ?? path)];
    const read = versions.filter((file) => file !== undefined);
    if (read.length === 0) return noiseByName(path) !== undefined;
    return read.every((file) => isGenerated(file.path, file.bytes) || isMinified(file.path, file.bytes));
  }

  /** As base has it, for the same reason. */
  private settledText(path: string): string {
    return this.trees[this.changes.has(path) ? "before" : "after"].text(path) ?? "";
  }

  private isDocsSite(folder: string): boolean {
    return ensure(this.docsSites, folder, () => DOCS_SIGNATURE.test(this.settledText(`${folder}/index.html`)));
  }

  /** Of the folder's `.gitattributes`. */
  private attributesIn(folder: string): Attribute[] {
    return ensure(this.attributes, folder, () => {
      const text = this.settledText(posix.join(folder, ".gitattributes"));
      return text.split("\n").flatMap((line) => {
        const [pattern = "#", ...words] = line.trim().split(/\s+/);
        return words.flatMap((word) => {
          const [, unset, origin, value] = /^([-!])?linguist-(generated|vendored)(?:=(\w+))?$/.exec(word) ?? [];
          if (!origin || pattern.startsWith("#")) return [];
          const matches = pathMatcher([pattern]);
          const within = (path: string) => matches(path.slice(folder ? folder.length + 1 : 0));
          return { matches: within, origin: origin as Origin, isSet: !unset && value !== "false" };
        });
      });
    });
  }

  private isVendored(path: string): boolean {
    const [folder] = VENDOR_FOLDER.exec(path) ?? [];
    if (!folder || PRODUCT_FOLDER.test(folder)) return VENDORED.test(path);
    return !this.filesIn(folder.slice(0, -1)).some((name) => PRODUCT_FILE.test(name));
  }

  /** People write code in `lib` and `build` too, so it takes two signs of three: its name, a setting, its contents. */
  private isBuilt(folder: string): boolean {
    return ensure(this.builtFolders, folder, () => {
      if (JOINED_FOLDER.test(posix.basename(folder))) return true;
      const [isNamed, isOutput] = [BUILT_FOLDER.test(posix.basename(folder)), this.outputFolders().has(folder)];
      return isNamed === isOutput ? isNamed : this.mirrorsSource(folder);
    });
  }

  private mirrorsSource(folder: string): boolean {
    const stemOf = (name: string) => name.replace(/^(esm?|cjs|types)\/|\.[^/]*$/g, "");
    const code = this.filesIn(folder).filter((name) => classify(name).format === "code");
    const sources = SOURCE_FOLDERS.map((name) => posix.join(folder, "..", name)).filter((other) => other !== folder);
    return sources.some((source) => {
      const names = this.filesIn(source);
      const stems = new Set(names.map(stemOf));
      const copies = code.filter((name) => stems.has(stemOf(name)));
      // One file of the very same name, such as `index.ts`, is chance.
      const isChance = copies.length < 2 && copies.every((name) => names.includes(name));
      return !isChance && copies.length >= LEAST_MIRRORED * code.length;
    });
  }

  private outputFolders(): Set<string> {
    const { after } = this.trees;
    const namedIn = (config: string) =>
      Array.from(after.text(config)?.matchAll(OUTPUT_SETTING) ?? [], ([, name = ""]) =>
        posix.join(config, "..", name, "."),
      );
    this.outputs ??= new Set([...after.files.keys()].filter((path) => BUILD_CONFIG.test(path)).flatMap(namedIn));
    return this.outputs;
  }

  /** At any depth, by their paths from the folder. */
  private filesIn(folder: string): string[] {
    const start = `${folder}/`;
    return ensure(this.contents, folder, () =>
      [...this.trees.after.files.keys()]
        .filter((path) => path.startsWith(start))
        .map((path) => path.slice(start.length)),
    );
  }
}
