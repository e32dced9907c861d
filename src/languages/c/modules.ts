// Resolves the includes and namespaces of C and C++.

import { ensure, unique } from "../../collections.ts";
import type { ModuleResolver, ProjectView } from "../language.ts";
import { folderOf, joinPath, pathFinder } from "../paths.ts";

const CPP_FILE = /\.(cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp|tcc)$/;
const NAMESPACE = /(?<!using\s+)\bnamespace\s+([\w:]+)\s*\{/g;
const SYSTEM_HEADER =
  /^(std\w+|assert|ctype|errno|fcntl|float|inttypes|limits|math|signal|string|time|unistd|windows)\.h$/;
// These end in `::`, so that no file has the same name.
const GLOBAL = "::";
const EVERYWHERE = "*::";

/** An include names a file. A namespace is the files that open it, and goes by its last name. */
export function cModules(project: ProjectView): ModuleResolver {
  const namespacesIn = (text: string) =>
    Array.from(text.matchAll(NAMESPACE), ([, name = ""]) => name.split("::"))
      .flat()
      .filter((name) => name !== "std")
      .map((name) => `${name}::`);
  const byPath = new Map<string, string[]>();
  const openedBy = (path: string) =>
    ensure(byPath, path, () => {
      const names = CPP_FILE.test(path) ? namespacesIn(project.text(path) ?? "") : [];
      return names.length > 0 ? unique(names).reverse() : [GLOBAL];
    });
  let known: Set<string> | undefined;
  const find = pathFinder(project);
  return {
    resolve(specifier, importer) {
      const name = specifier.replace(/^<|>$/g, "");
      const beside = joinPath(folderOf(importer), name);
      if (name === specifier && project.has(beside)) return beside;
      // A bare `<time.h>` is the system's, unless it lies where public headers do.
      const isSystem = (path: string) =>
        name !== specifier && !name.includes("/") && !/(^|\/)(include|inc|src)$|^$/.test(folderOf(path));
      const path = find(name, importer);
      return path === undefined || isSystem(path) ? undefined : path;
    },
    expected(specifier, importer) {
      if (!/^[\w./-]+\.\w+$/.test(specifier) || SYSTEM_HEADER.test(specifier)) return undefined;
      const path = joinPath(folderOf(importer), specifier);
      // Quotes are also used for a library's headers, which lie in folders that the project does not have.
      const folder = `/${folderOf(specifier)}/`;
      const isOurs = /^(\.|[^/]*$)/.test(specifier) || project.paths.some((other) => `/${other}`.includes(folder));
      return isOurs ? { path, unless: "the include path has it" } : undefined;
    },
    submodule(_, name) {
      known ??= new Set(
        project.paths.filter((path) => CPP_FILE.test(path)).flatMap((path) => namespacesIn(project.start(path))),
      );
      return known.has(`${name}::`) ? `${name}::` : undefined;
    },
    ambient: (path) => [...openedBy(path), EVERYWHERE],
    holds: (module, path) => module === EVERYWHERE || openedBy(path).includes(module),
  };
}
