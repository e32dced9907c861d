// Resolves an import of one of the repository's own packages.

import picomatch from "picomatch";
import { isScalar, isSeq, parseDocument } from "yaml";
import { MAX_GLOB_LENGTH } from "../../config/values.ts";
import { whereYamlNestsTooDeep } from "../../config/yaml-depth.ts";
import type { ProjectView } from "../language.ts";
import { folderOf, foldersAbove, joinPath } from "../paths.ts";
import { asManifest, type Manifest, matchPatterns, readManifest, stringsIn } from "./manifests.ts";

interface Package {
  folder: string;
  manifest: Manifest;
}

const BUILD_FOLDER = /^(\.\/)?(dist|build|lib|out)\/((esm|cjs|es|types|src)\/)?/;

/** The repository's own packages: their workspaces, `exports` and `imports`. */
export class Packages {
  private readonly byFolder = new Map<string, Package>();
  private readonly workspaces = new Map<string, Package[]>();

  constructor(private readonly project: ProjectView) {
    for (const path of project.paths) {
      if (/(^|\/)package\.json$/.test(path)) {
        this.byFolder.set(folderOf(path), { folder: folderOf(path), manifest: readManifest(project, path) });
      }
    }
  }

  /** Paths that a bare or `#` specifier may mean, best first and without their endings settled. */
  candidates(specifier: string, importer: string): string[] {
    if (specifier.startsWith("#")) {
      const own = foldersAbove(importer)
        .map((folder) => this.byFolder.get(folder))
        .find(Boolean);
      if (!own) return [];
      const targets = matchPatterns(asManifest(own.manifest.imports), specifier);
      const packages = targets.filter((target) => !/^[.#]/.test(target));
      return [...packages.flatMap((name) => this.candidates(name, importer)), ...withSources(own, targets)];
    }
    const [, name, rest = ""] = /^((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(specifier) ?? [];
    const found = foldersAbove(importer)
      .flatMap((folder) => this.visibleFrom(folder))
      .find(({ manifest }) => manifest.name === name);
    return found ? withSources(found, entryPoints(found.manifest, rest)) : [];
  }

  /** A package may import itself by name, and the members of its workspace. */
  private visibleFrom(folder: string): Package[] {
    const known = this.workspaces.get(folder);
    if (known) return known;
    const root = this.byFolder.get(folder);
    const globs = [
      ...stringsIn(root?.manifest.workspaces),
      ...this.pnpmPackages(folder),
      ...stringsIn(readManifest(this.project, joinPath(folder, "lerna.json")).packages),
      ...stringsIn([root?.manifest.dependencies, root?.manifest.devDependencies]).flatMap(
        (range) => /^(?:file|link):(.+)/.exec(range)?.[1] ?? [],
      ),
    ].filter(({ length }) => length <= MAX_GLOB_LENGTH);
    const matcher = (list: string[]) => picomatch(list.map((glob) => joinPath(folder, glob)).filter(Boolean));
    const isListed = matcher(globs.filter((glob) => !glob.startsWith("!")));
    const isExcluded = matcher(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
    const visible = [...this.byFolder.values()].filter(
      (found) => found === root || (isListed(found.folder) && !isExcluded(found.folder)),
    );
    this.workspaces.set(folder, visible);
    return visible;
  }

  private pnpmPackages(folder: string): string[] {
    const text = this.project.text(joinPath(folder, "pnpm-workspace.yaml"));
    if (!text || whereYamlNestsTooDeep(text) !== undefined) return [];
    const list = parseDocument(text).get("packages");
    return isSeq(list) ? list.items.flatMap((item) => (isScalar(item) ? String(item.value) : [])) : [];
  }
}

function entryPoints(manifest: Manifest, subpath: string): string[] {
  const { exports, source, types, module, main } = manifest;
  const hasSubpaths = Object.keys(asManifest(exports)).some((key) => key.startsWith("."));
  const exported = matchPatterns(hasSubpaths ? asManifest(exports) : { ".": exports }, `.${subpath}`);
  if (subpath) return [...exported, `.${subpath}`, `src${subpath}`];
  return [...exported, ...stringsIn([source, types, module]), "src/index", ...stringsIn(main), "index"];
}

/** Manifests name build output, which is rarely committed, so the source it is built from comes first. */
function withSources({ folder }: Package, targets: string[]): string[] {
  const sources = targets
    .filter((target) => BUILD_FOLDER.test(target))
    .map((target) => target.replace(BUILD_FOLDER, "src/"));
  return [...sources, ...targets].map((target) => joinPath(folder, target));
}
