import { ensure } from "../../collections.ts";
import type { ModuleResolver, ProjectView } from "../language.ts";
import { folderOf, foldersAbove, joinPath, stemOf } from "../paths.ts";

/** Its submodules are the workspace's crates, and its names are their macros. */
const WORKSPACE = "::";
const TARGET_FOLDER = /(^|\/)(tests|examples|benches|src\/bin)$/;

export function crateModules(project: ProjectView): ModuleResolver {
  const libraries = new Map<string, string>();
  const roots = new Set<string>();
  for (const manifest of project.paths.filter((path) => /(^|\/)Cargo\.toml$/.test(path))) {
    const text = project.text(manifest) ?? "";
    const folder = folderOf(manifest);
    const library = joinPath(folder, setting(text, "lib", "path") ?? "src/lib.rs");
    const name = setting(text, "lib", "name") ?? setting(text, "package", "name");
    if (name && project.has(library)) libraries.set(name.replaceAll("-", "_"), library);
    for (const [, path = ""] of text.matchAll(/^path\s*=\s*["'](.+\.rs)["']/gm)) roots.add(joinPath(folder, path));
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
    submodule: (parent, name) =>
      parent === WORKSPACE ? libraries.get(name) : name === "super" ? parentOf(parent) : childOf(parent, name),
    ambient: (path) => [`${WORKSPACE}${crateOf(path)}`, WORKSPACE],
    holds: (module, path) => module === WORKSPACE || module === `${WORKSPACE}${crateOf(path)}`,
  };
}

function setting(manifest: string, table: string, key: string): string | undefined {
  const body = manifest.split(/^\[/m).find((section) => section.startsWith(`${table}]`));
  return new RegExp(`^${key}\\s*=\\s*["'](.+?)["']`, "m").exec(body ?? "")?.[1];
}
