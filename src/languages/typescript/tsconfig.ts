// Resolves an import through the aliases of a tsconfig.

import type { ProjectView } from "../language.ts";
import { folderOf, foldersAbove, joinPath } from "../paths.ts";
import { asManifest, type Manifest, matchPatterns, readManifest, stringsIn } from "./manifests.ts";
import type { Packages } from "./packages.ts";

const MAX_EXTENDS = 100;

interface Mapping {
  baseUrl?: string;
  /** With the folder of the file that set them, which anchors them when there is no `baseUrl`. */
  paths?: { table: Manifest; folder: string };
}

/** The `paths` and `baseUrl` of the tsconfig or jsconfig that governs each file. */
export class PathMappings {
  private readonly mappings = new Map<string, Mapping>();

  constructor(
    private readonly project: ProjectView,
    private readonly packages: Packages,
  ) {}

  candidates(specifier: string, importer: string): string[] {
    const configs = foldersAbove(importer).flatMap((folder) =>
      ["tsconfig.json", "jsconfig.json"].map((name) => joinPath(folder, name)),
    );
    const config = configs.find((path) => this.project.has(path));
    if (!config) return [];
    const { baseUrl, paths } = this.read(config);
    const mapped = (paths ? matchPatterns(paths.table, specifier) : []).map((target) =>
      target.startsWith(CONFIG_DIR)
        ? joinPath(folderOf(config), target.slice(CONFIG_DIR.length))
        : joinPath(baseUrl ?? paths?.folder ?? "", target),
    );
    return baseUrl === undefined ? mapped : [...mapped, joinPath(baseUrl, specifier)];
  }

  private read(path: string, depth = 0): Mapping {
    const known = this.mappings.get(path);
    if (known) return known;
    const mapping: Mapping = {};
    // Stored before it is filled, so that configs which extend each other end.
    this.mappings.set(path, mapping);
    const config = readManifest(this.project, path);
    // A config that only lists references leaves its settings to them.
    const referenced =
      stringsIn(config.files).length === 0 && Array.isArray(config.files) ? stringsIn(config.references).reverse() : [];
    for (const parent of [...referenced.map((target) => `./${target}`), ...stringsIn(config.extends)]) {
      const found = this.locate(parent, path);
      if (found && depth < MAX_EXTENDS) Object.assign(mapping, this.read(found, depth + 1));
    }
    const { baseUrl, paths } = asManifest(config.compilerOptions);
    if (typeof baseUrl === "string") mapping.baseUrl = joinPath(folderOf(path), baseUrl);
    if (paths) mapping.paths = { table: asManifest(paths), folder: folderOf(path) };
    return mapping;
  }

  private locate(specifier: string, from: string): string | undefined {
    const bases = specifier.startsWith(".")
      ? [joinPath(folderOf(from), specifier)]
      : [specifier, `${specifier}/tsconfig.json`].flatMap((name) => this.packages.candidates(name, from));
    return bases
      .flatMap((base) => [base, `${base}.json`, joinPath(base, "tsconfig.json")])
      .find((path) => path.endsWith(".json") && this.project.has(path));
  }
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is tsconfig's own placeholder
const CONFIG_DIR = "${configDir}";
