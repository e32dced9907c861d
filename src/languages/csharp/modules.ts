// Resolves C#'s namespaces and `using` lines.

import { ensure, unique } from "../../collections.ts";
import type { ModuleResolver, ProjectView } from "../language.ts";
import { namespaceModules } from "../namespaces.ts";
import { folderOf } from "../paths.ts";

const GLOBAL_USING = /^\uFEFF?global\s+using\s+(?:global::)?([\w.]+)\s*;|<Using\s+Include="([\w.]+)"\s*\/>/gm;

export function csharpModules(project: ProjectView): ModuleResolver {
  const namespaces = namespaceModules(project, { files: /\.cs$/, declared: declaredNamespaces, seesOuter: true });
  const roots = new Set(project.paths.filter((path) => path.endsWith(".csproj")).map(folderOf));
  const rootOf = (path: string): string => {
    const folder = folderOf(path);
    return roots.has(folder) || folder === folderOf(folder) ? folder : rootOf(folder);
  };
  const byRoot = new Map<string, string[]>();
  const globalUsings = (root: string) =>
    ensure(byRoot, root, () =>
      project.paths
        .filter((path) => /\.cs(proj)?$/.test(path) && rootOf(path) === root)
        .flatMap((path) =>
          Array.from(project.start(path).matchAll(GLOBAL_USING), (match) => match[1] ?? match[2] ?? ""),
        )
        .flatMap((name) => namespaces.resolve(name, root) ?? []),
    );
  const around = (path: string) => namespaces.ambient?.(path) ?? [];
  return {
    ...namespaces,
    resolve(specifier, importer) {
      // The query's name for where the other parts of a partial type lie.
      if (specifier === "partial") return around(importer)[0];
      // A `using` inside a namespace may be relative to it.
      const name = specifier.replace(/^global::/, "");
      return ["", ...around(importer)].map((outer) => namespaces.submodule?.(outer, name)).find(Boolean);
    },
    expected(specifier, importer) {
      const isOurs =
        around(importer).includes(specifier.split(".")[0] ?? "") && !/^(System|Microsoft)\./.test(specifier);
      return isOurs
        ? { path: specifier, unless: "a library or a generator declares it", isNamespace: true }
        : undefined;
    },
    ambient: (path) => unique([...around(path), ...globalUsings(rootOf(path))]),
  };
}

/** A namespace that is indented further than the one before lies inside it. */
function declaredNamespaces(start: string): string[] {
  const open: { indent: number; name: string }[] = [];
  const names = Array.from(start.matchAll(/^\uFEFF?([ \t]*)namespace\s+([\w.]+)/gm), ([, space = "", name = ""]) => {
    while ((open.at(-1)?.indent ?? -1) >= space.length) open.pop();
    open.push({ indent: space.length, name });
    return open.map((part) => part.name).join(".");
  });
  // An unindented type after the end of a block lies in no namespace.
  const hasRoot =
    /^namespace [^;\n]*$/m.test(start) && /^\}\s+(\w+ )*(class|struct|interface|record|enum) /m.test(start);
  return hasRoot ? [...names.reverse(), ""] : names.reverse();
}
