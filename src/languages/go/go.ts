// The rules of Go.

import { bracedBodies } from "../../syntax/bodies.ts";
import { listAfter } from "../../text/lexemes.ts";
import { goMod } from "../ecosystems.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";
import { folderOf, joinPath } from "../paths.ts";

export const go: Language = {
  name: "go",
  grammars: { ".go": { parser: "go", queries: ["go"], selfNames: [], superNames: [], bodies: bracedBodies } },
  constructorName: "",
  binding: {
    // `T.m` and `(*T).m` take their object as an argument, and `T{}.m` and `x.(T).m` do not.
    passesReceiver: ({ isThroughType, text, word }) =>
      isThroughType && new RegExp(`[\\w\\]](?<!\\.\\([^()]*)\\)?\\.${word}`).test(text),
  },
  undeclaredResult: "nothing",
  bareMembers: "nowhere",
  implicitInterfaces: {
    text: "interface {",
    handsOver: /^\s*(return|(var )?_) /,
    makes: (word) => new RegExp(`(return|=) (&|\\(\\*|new\\()?(\\w+\\.)?${word}[{)]`),
  },
  indexStems: [],
  library: {
    wrappers: wordSet("any Pointer"),
    itemMethods: wordSet("Load"),
    passingMethods: wordSet("Load"),
    globals: wordSet("any clear comparable max min"),
    members: wordSet(`
      Add Body Bytes Close Context Do Done Err Error Errorf Fatal Fatalf Get Header Helper Kind Len Load Lock Log Logf Name Path
      Read Reset Run Set Store String Type URL Unlock Value Wait Write WriteString`),
  },
  modules: goModules,
  memberDeclaration: (word) => new RegExp(`^func \\(.*\\) ${word}[[(]|^\\t(\\w+, )*${word}(\\(|(, \\w+)* +[^ :=])`),
  topDeclaration: (word) => new RegExp(`^(func|type|var|const) (\\w+, )*${word}|^\\t(\\w+, )*${word}(,| +[^ :]|$)`),
  extensionDeclaration: (word) => new RegExp(`^func \\((\\w+ )?\\*?${word}`),
  checks: {
    refusesUnusedImports: true,
    ecosystem: goMod,
    exports: { isFolder: true },
    bareNames: { isUse: (code, name) => code.includes(`${name}.`) },
    testFiles: /_test\.go$/,
    generators: [{ mark: /^\/\/go:generate /m, isFileWide: true }],
    results: { given: resultsGiven, taken: resultsTaken },
    manifests: /(^|\/)(go\.(mod|work))$/,
  },
};

/** A package is named by its folder, with a final slash so that no file has the same name. */
function goModules(project: ProjectView): ModuleResolver {
  const packageOf = (path: string) => `${folderOf(path)}/`;
  const packages = new Set(project.paths.filter((path) => path.endsWith(".go")).map(packageOf));
  const modules = project.paths
    .filter((path) => /(^|\/)go\.mod$/.test(path))
    .flatMap((path) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(project.start(path))?.[1];
      return name ? { name, folder: folderOf(path) } : [];
    })
    .sort((a, b) => b.name.length - a.name.length);
  return {
    resolve(specifier) {
      const candidates = modules
        .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
        .map(({ name, folder }) => `${joinPath(folder, specifier.slice(name.length + 1))}/`);
      return candidates.find((candidate) => packages.has(candidate));
    },
    expected(specifier) {
      const own = modules.find(({ name }) => specifier.startsWith(`${name}/`));
      // A module whose name starts with ours may be published apart.
      const isRequired = (word: string) =>
        word !== own?.name && word.includes("/") && `${specifier}/`.startsWith(`${word}/`);
      if (!own || modules.some(({ folder }) => project.text(joinPath(folder, "go.mod"))?.split(/\s+/).some(isRequired)))
        return undefined;
      return { path: joinPath(own.folder, specifier.slice(own.name.length + 1)) };
    },
    ambient: (path) => [packageOf(path)],
    holds: (module, path) => packageOf(path) === module,
  };
}

function resultsGiven(declared: string[]): number {
  return declared[0] === "(" ? (listAfter("", declared)?.items.length ?? 0) : Math.min(1, declared.length);
}

function resultsTaken(before: string[], [next = ""]: string[]): number | undefined {
  const start = before
    .join(" ")
    .replace(/(?:[\w$]+ \. )*[\w$]* ?\. ?$/, "")
    .trim();
  const targets = /^(?:(?:\} else )?if |switch |for |var )?([^(){};]*?) (?:: )?=$/.exec(start)?.[1];
  if (targets !== undefined && next !== ",") return /^[.[]$/.test(next) ? 1 : targets.split(",").length;
  // As a statement, a lone argument or a lone result, a call may give any number.
  return /^([.[+*<>]|[=!<>]=|&&|\|\|)$/.test(next) || /(^if|[!+]|[=!<>]=|&&|\|\|)$/.test(start) ? 1 : undefined;
}
