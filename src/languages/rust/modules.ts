// Finds the file behind a Rust module path (`crate`, `super`, a submodule, another crate of the workspace), from the
// layout of the folders and each Cargo.toml.

import { parse, type TomlTable } from "smol-toml";
import { ensure } from "../../collections.ts";
import type { ModuleResolver, ProjectView } from "../language.ts";
import { folderOf, foldersAbove, joinPath, stemOf } from "../paths.ts";

/** An imaginary module that every file sees: its submodules are the workspace's crates, and its names their macros. */
const WORKSPACE = "::";
const TARGET_FOLDER = /(^|\/)(tests|examples|benches|src\/bin)$/;
const DEEPEST_TOML = 100;

export function crateModules(project: ProjectView): ModuleResolver {
  const libraries = new Map<string, string>();
  const roots = new Set<string>();
  for (const path of project.paths.filter((path) => /(^|\/)Cargo\.toml$/.test(path))) {
    const manifest = readManifest(project.text(path) ?? "");
    const folder = folderOf(path);
    const library = joinPath(folder, setting(manifest, "lib", "path") ?? "src/lib.rs");
    const name = setting(manifest, "lib", "name") ?? setting(manifest, "package", "name");
    if (name && project.has(library)) libraries.set(name.replaceAll("-", "_"), library);
    for (const root of rootsIn(manifest)) roots.add(joinPath(folder, root));
  }

  const isRoot = (path: string) =>
    roots.has(path) || /(^|\/)(lib|main|build)\.rs$/.test(path) || TARGET_FOLDER.test(folderOf(path));
  const ownsFolder = (path: string) => stemOf(path) === "mod" || isRoot(path);
  const existing = (paths: string[]) => paths.find((path) => project.has(path));

  const parents = new Map<string, string | undefined>();
  const parentOf = (path: string) =>
    ensure(parents, path, () => {
      if (roots.has(path) || /(^|\/)(lib|main)\.rs$/.test(path)) return undefined;
      const folder = stemOf(path) === "mod" ? folderOf(folderOf(path)) : folderOf(path);
      const named = [...roots].filter((root) => folderOf(root) === folder);
      const usual = ["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(folder, name));
      const beside = folder ? [`${folder}.rs`] : [];
      return existing([...usual, ...beside, ...named].filter((candidate) => candidate !== path));
    });
  const rootOf = (path: string): string => {
    const parent = parentOf(path);
    return parent ? rootOf(parent) : path;
  };
  const childOf = (path: string, name: string) => {
    const folder = ownsFolder(path) ? folderOf(path) : path.replace(/\.rs$/, "");
    return existing([joinPath(folder, `${name}.rs`), joinPath(folder, name, "mod.rs")]);
  };
  const crates = new Map<string, string | undefined>();
  const crateOf = (path: string) =>
    ensure(crates, path, () => foldersAbove(path).find((folder) => project.has(joinPath(folder, "Cargo.toml"))));

  return {
    resolve(specifier, importer) {
      if (specifier === "self") return importer;
      if (specifier === "super") return parentOf(importer);
      if (specifier === "crate") return rootOf(importer);
      return specifier.endsWith(".rs")
        ? existing([joinPath(folderOf(importer), specifier)])
        : childOf(importer, specifier);
    },
    expected(specifier, importer, lines) {
      const at = lines.findIndex((line) => /^(pub(\(.*\))? )?mod (\w+);/.exec(line)?.[3] === specifier);
      // A file that `#[path]` loads keeps its modules beside it.
      const beside = joinPath(folderOf(importer), specifier);
      const attributes = lines
        .slice(lines.slice(0, at).findLastIndex((line) => !/^(#\[|[\s)\]]|\/\/)/.test(line)) + 1, at)
        .join();
      if (at < 0 || /\bpath\b/.test(attributes) || existing([`${beside}.rs`, `${beside}/mod.rs`])) return undefined;
      const path = ownsFolder(importer) ? beside : joinPath(importer.replace(/\.rs$/, ""), specifier);
      return { path, unless: attributes.includes("#[") ? "its attribute leaves it out of the build" : undefined };
    },
    submodule: (parent, name) =>
      parent === WORKSPACE ? libraries.get(name) : name === "super" ? parentOf(parent) : childOf(parent, name),
    ambient: (path) => [`${WORKSPACE}${crateOf(path)}`, WORKSPACE],
    holds: (module, path) => module === WORKSPACE || module === `${WORKSPACE}${crateOf(path)}`,
  };
}

/** A manifest that Cargo would refuse counts as empty, so the crate's usual layout still applies. */
function readManifest(text: string): TomlTable {
  try {
    return parse(text, { maxDepth: DEEPEST_TOML, integersAsBigInt: true });
  } catch {
    return {};
  }
}

function setting(manifest: TomlTable, table: string, key: string): string | undefined {
  const value = (manifest[table] as TomlTable | undefined)?.[key];
  return typeof value === "string" && value ? value : undefined;
}

/** Every `path = "x.rs"`, in any table. Dotted keys can nest past the parser's own limit. */
function rootsIn(table: unknown, depth = 0): string[] {
  if (!table || typeof table !== "object" || depth > DEEPEST_TOML) return [];
  return Object.entries(table).flatMap(([key, value]) =>
    key === "path" && typeof value === "string" && value.endsWith(".rs") ? value : rootsIn(value, depth + 1),
  );
}
