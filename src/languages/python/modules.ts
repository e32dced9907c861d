// Resolves Python's imports to files.

import type { ModuleResolver, ProjectView } from "../language.ts";
import { closeness, folderOf, foldersAbove, joinPath } from "../paths.ts";

const PACKAGE_FILE = /(^|\/)__init__\.pyi?$/;
const PROJECT_FILE = /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg)$/;

export function pythonModules(project: ProjectView): ModuleResolver {
  const packages = new Set(project.paths.filter((path) => PACKAGE_FILE.test(path)).map(folderOf));
  const folders = new Set(project.paths.filter((path) => /\.pyi?$/.test(path)).flatMap(foldersAbove));
  const projects = ["", ...project.paths.filter((path) => PROJECT_FILE.test(path)).map(folderOf)];
  const installRoots = [
    ...new Set(projects.flatMap((folder) => [folder, joinPath(folder, "src"), joinPath(folder, "lib")])),
  ];
  const topPackages = [...packages].filter((folder) => !packages.has(folderOf(folder)));

  const fileAt = (path: string) =>
    [joinPath(path, "__init__.py"), `${path}.py`, joinPath(path, "__init__.pyi"), `${path}.pyi`].find((file) =>
      project.has(file),
    );
  // A folder with no `__init__` is a namespace package.
  const folderAt = (path: string) => (folders.has(path) ? path : undefined);

  /** Where `sys.path` is likely to point. Python does not look inside the importer's own package. */
  const rootsFor = (top: string, importer: string) => {
    const holders = topPackages.filter((folder) => folder === top || folder.endsWith(`/${top}`)).map(folderOf);
    const elsewhere = [...installRoots, ...holders].sort(
      (a, b) => closeness(`${b}/`, importer) - closeness(`${a}/`, importer),
    );
    return [...foldersAbove(importer).filter((folder) => folder === "" || !packages.has(folder)), ...elsewhere];
  };

  const modules: ModuleResolver = {
    expected(specifier, importer) {
      const [, dots = "", outer = "", name = ""] = /^(\.*)(?:(.*)\.)?(\w+)$/.exec(specifier) ?? [];
      if (!dots && !outer) return undefined;
      const parent = modules.resolve(dots + outer, importer);
      if (parent === undefined) return modules.expected?.(dots + outer, importer, []);
      const isPackage = PACKAGE_FILE.test(parent);
      // A plain module has no files below it, and a package may extend its own path.
      if (isPackage ? /__path__|\bsys\.modules\b/.test(project.text(parent) ?? "") : project.has(parent))
        return undefined;
      const path = joinPath(isPackage ? folderOf(parent) : parent, name);
      const isInstalled =
        isPackage && installRoots.some((root) => path.startsWith(`${joinPath(root, outer.replaceAll(".", "/"))}/`));
      return { path, unless: dots || isInstalled ? undefined : "the search path has it elsewhere" };
    },
    resolve(specifier, importer) {
      const [, dots = "", dotted = ""] = /^(\.*)(.*)$/s.exec(specifier.replace(/\s/g, "")) ?? [];
      const parts = dotted.split(".");
      const roots = dots
        ? foldersAbove(importer).slice(dots.length - 1, dots.length)
        : rootsFor(parts[0] ?? "", importer);
      const paths = roots.map((root) => joinPath(root, ...parts));
      return paths.map(fileAt).find(Boolean) ?? paths.map(folderAt).find((folder) => folder !== undefined);
    },
    submodule(parent, name) {
      const folder = PACKAGE_FILE.test(parent) ? folderOf(parent) : folderAt(parent);
      return folder === undefined ? undefined : (fileAt(joinPath(folder, name)) ?? folderAt(joinPath(folder, name)));
    },
  };
  return modules;
}
