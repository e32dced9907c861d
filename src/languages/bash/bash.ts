// The rules of Bash and other POSIX shells.

import type { Grammar } from "../../syntax/grammar.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";
import { folderOf, joinPath, pathFinder } from "../paths.ts";

const SCRIPT = /\.(sh|bash|bats)$/;
const SOURCING = /(?:^|[;&|]|\bthen|\bdo)[ \t]*(?:source|\.|load)[ \t]+((?:\$\(.*\)|[^\s;&|])+)/gm;
const SOURCED = "sourced/";

const grammar: Grammar = {
  parser: "bash",
  unoptimised: true,
  queries: ["bash"],
  selfNames: [],
  superNames: [],
  // A `@test "title" {` block becomes a function of the same width, named after its title.
  prepare: (text) =>
    text.replace(/^@test (.*) \{(?=[ \t\r]*$)/gm, (_, title: string) => `test${title.replace(/\W/g, "_")}() {`),
};

export const bash: Language = {
  name: "bash",
  grammars: { ".sh": grammar, ".bash": grammar, ".bats": grammar },
  interpreters: /^((ba|da|k|a)?sh|bats)$/,
  constructorName: "",
  // There are no members, but this keeps a local from hiding the command of its name.
  bareMembers: "methods",
  indexStems: [],
  library: {
    // The environment may set any variable, and any program may be on the path.
    unlistedGlobals: /./,
    members: wordSet(""),
  },
  weights: { structural: 1, lexical: 1 },
  modules: bashModules,
  memberDeclaration: () => /(?!)/,
  topDeclaration: (word) =>
    new RegExp(
      `^\\s*(function\\s+${word}|${word}\\s*\\(\\s*\\)|((export|readonly|declare|typeset)( -\\w+)* +)?${word}=)`,
    ),
  checks: {
    ignoresArity: /./,
    isApproximate: true,
  },
};

/** Sourced files share one shell, so a name not found in a script's own is sought in any file that some script sources. */
function bashModules(project: ProjectView): ModuleResolver {
  const find = pathFinder(project);
  const resolve = (specifier: string, importer: string) => {
    // Only what follows the last expansion is known.
    const tail = specifier.replace(/["']/g, "").replace(/^.*(\$\w+|[)}`])\/?/s, "");
    if (tail === "" || (/^[/~]/.test(tail) && !specifier.includes("$"))) return undefined;
    const names = [tail, `${tail}.bash`];
    const beside = names.map((name) => joinPath(folderOf(importer), name)).find((path) => project.has(path));
    return beside ?? names.map((name) => find(name, importer)).find((path) => path !== undefined);
  };
  const sourcedBy = (path: string) =>
    Array.from((project.text(path) ?? "").matchAll(SOURCING), ([, specifier = ""]) => resolve(specifier, path));
  const isScript = (path: string) =>
    SCRIPT.test(path) || (!/\.[^/]*$/.test(path) && /^#!.*(sh|bats)\b/.test(project.start(path)));
  let sourced: Set<string | undefined> | undefined;
  return {
    resolve,
    expected(specifier, importer, lines) {
      const [, start = "", tail] =
        /^(.*[)}]|\$\w+|\.)?\/?([\w./-]+\.(?:ba)?sh)$/.exec(specifier.replace(/["']/g, "")) ?? [];
      // Only a path from the script's own folder, or from where it is run, is likely to stay in the project.
      const variable = /^\$\{?(\w+)\}?$/.exec(start)?.[1];
      const origin = variable ? (lines.find((line) => line.includes(`${variable}=`)) ?? "") : start;
      const isOwn = /dirname|BASH_SOURCE|^\.$/.test(origin) || /^["']?\w/.test(specifier);
      return tail && isOwn
        ? { path: joinPath(folderOf(importer), tail), unless: "it is there when the script runs" }
        : undefined;
    },
    // The first is searched before the files that the script sources itself, so it is empty.
    ambient: () => ["none/", SOURCED],
    holds(module, path) {
      if (module !== SOURCED) return false;
      sourced ??= new Set(project.paths.filter(isScript).flatMap(sourcedBy));
      return sourced.has(path);
    },
  };
}
