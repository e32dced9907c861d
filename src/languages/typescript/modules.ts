// Resolves the imports of TypeScript and JavaScript to files.

import type { ModuleResolver, ProjectView } from "../language.ts";
import { folderOf, foldersAbove, joinPath } from "../paths.ts";
import { AutoImports } from "./auto-imports.ts";
import { Bundlers } from "./bundlers.ts";
import { readManifest, stringsIn } from "./manifests.ts";
import { Packages } from "./packages.ts";
import { PathMappings } from "./tsconfig.ts";

/** What declaration files that export nothing declare for everyone. */
const GLOBALS = "/";
const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".json", ".vue"];
const SOURCE_ENDINGS = new Map([
  ["js", [".ts", ".tsx"]],
  ["jsx", [".tsx"]],
  ["mjs", [".mts"]],
  ["cjs", [".cts"]],
]);
const RELATIVE = /^\.\.?(\/|$)/;
/** A loader's prefix, a glob, or the types that a framework writes for a route. */
const SERVED_BY_TOOL = /[!*]|.#|\/[$+]\w+(\/|\.js$|$)/;
const COMPILED_ENDING = /(\.d)?\.[cm]?[jt]sx?$/;

export function scriptModules(project: ProjectView): ModuleResolver {
  const packages = new Packages(project);
  const mappings = new PathMappings(project, packages);
  const bundlers = new Bundlers(project);
  const autoImports = new AutoImports(project, bundlers);
  const hasVue = project.paths.some((path) => path.endsWith(".vue"));

  const asFile = (path: string): string | undefined => {
    const stem = path.replace(COMPILED_ENDING, "");
    // `./a.js` is how TypeScript spells an import of `a.ts`.
    const sources = (SOURCE_ENDINGS.get(path.slice(path.lastIndexOf(".") + 1)) ?? []).map((ending) => stem + ending);
    return [...sources, path, ...ENDINGS.map((ending) => stem + ending)].find((candidate) => project.has(candidate));
  };
  const asFolder = (path: string): string | undefined => {
    const mains = stringsIn(readManifest(project, joinPath(path, "package.json")).main);
    return [...mains, "index"].map((entry) => asFile(joinPath(path, entry))).find(Boolean);
  };
  const candidatesOf = (specifier: string, importer: string) =>
    RELATIVE.test(specifier)
      ? [joinPath(folderOf(importer), specifier)]
      : [
          ...mappings.candidates(specifier, importer),
          ...packages.candidates(specifier, importer),
          ...bundlers.candidates(specifier, importer),
          ...svelteKitPaths(specifier, importer),
        ];

  return {
    expected(written, importer) {
      const specifier = written.replace(/\?.*$/, "");
      if (SERVED_BY_TOOL.test(specifier)) return undefined;
      const candidates = candidatesOf(specifier, importer);
      if (RELATIVE.test(specifier)) return { path: joinPath(folderOf(importer), specifier) };
      // With a `baseUrl`, every library's name is a candidate too.
      const isAlias = (path: string) =>
        /^[@~]\/|^#/.test(specifier) ||
        (specifier.includes("/") && project.paths.some((other) => other.startsWith(`${folderOf(path)}/`)));
      const path = candidates.find(isAlias);
      return path === undefined ? undefined : { path, unless: "the alias leads elsewhere" };
    },
    ambient: () => [GLOBALS],
    holds: (module, path) => module === GLOBALS && path.endsWith(".d.ts"),
    autoImported: (name, user) => autoImports.sourcesOf(name, user),
    namesOfDefault: (path) => autoImports.namesOfDefault(path),
    spellings: (name) => (hasVue && /[a-z\d][A-Z]/.test(name) ? [name.replace(/\B[A-Z]/g, "-$&").toLowerCase()] : []),
    resolve(written, importer) {
      // Bundlers allow a query after the path.
      const specifier = written.replace(/\?.*$/, "");
      if (/^\.\.?$|^\..*\/$/.test(specifier)) return asFolder(joinPath(folderOf(importer), specifier));
      for (const candidate of candidatesOf(specifier, importer)) {
        const found = asFile(candidate) ?? asFolder(candidate);
        if (found) return found;
      }
      return undefined;
    },
  };
}

/** SvelteKit declares `$lib` in a generated tsconfig, which is never committed. */
function svelteKitPaths(specifier: string, importer: string): string[] {
  if (!/^\$lib(\/|$)/.test(specifier)) return [];
  return foldersAbove(importer).map((folder) => joinPath(folder, "src", specifier.slice(1)));
}
